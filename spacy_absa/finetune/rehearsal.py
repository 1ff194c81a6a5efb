"""Texts of many fields and every mood, on which a pipeline is taught to answer as it did.

Corrections are mostly of one kind. With nothing else to read, a head learns that all texts are so.
The texts are model-written, and are a sample of assets/feedback/written.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..models.per_script import script_of

LEAST_REHEARSED = 100


def rehearsed(nlp: Language, golds: Sequence[Doc], ratio: float) -> list[Doc]:
    """In each script, `ratio` texts for each that is labelled, as far as there are any."""
    if not ratio:
        return []
    texts = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    docs, chosen = [*map(nlp.make_doc, texts)], []
    for script, count in sorted(Counter(map(script_of, golds)).items()):
        size = max(round(ratio * count), LEAST_REHEARSED)
        chosen += [doc for doc in docs if script_of(doc) == script][:size]
    return chosen
