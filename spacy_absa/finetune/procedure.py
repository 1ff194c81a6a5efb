"""From checked labels to a tuned pipeline, scored on the texts that were held out."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import InputError
from ..files.cells import listing
from ..gold.examples import from_text
from ..gold.labelled import CATEGORY, Labelled, leak_key
from ..gold.points import point_labels
from ..jobs.workers import Model, set_up
from ..labels.loading import gold_docs
from ..lang.word_lists import read_word_list
from ..models.encoder import get_shim
from ..pipeline import MWGATAspect
from ..pipeline.aspect_matrix import category_of
from ..pipeline.gold import aligned_spans
from ..results import ASPECTS, NOT_MENTIONED, OPINIONS
from .blending import blend
from .names import some_of, with_known_names
from .registered import learning_heads
from .scoring import Assessment, aspect_finders
from .training import Tuning, run_training, save_calibrated, write_config

LEAST_TEXTS, MAX_CHARACTERS = 20, 4_000_000
HELD_OUT_SHARE, LEAST_HELD_OUT, MOST_HELD_OUT = 0.15, 5, 500


class Tuned(NamedTuple):
    """`learned` is the share of its training labels that the pipeline gets right."""

    path: Path
    ended: bool
    before: Assessment
    after: Assessment
    learned: float


def finetune(records: Sequence[Labelled], tuning: Tuning, tell: Callable[[str], None]) -> Tuned:
    if (size := sum(len(record.text) for record in records)) > MAX_CHARACTERS:
        raise InputError(
            f"The texts have {size:,} characters, and fine-tuning takes {MAX_CHARACTERS:,}, as it "
            "keeps their vectors in memory. Use `absa convert` and `spacy train` for more."
        )
    base, (output, work) = set_up(Model(tuning.base)), tuning.folders
    if not any(isinstance(head, MWGATAspect) for _, head in base.pipeline):
        raise InputError(f"The pipeline has no mwgat_aspect to fine-tune: {base.pipe_names}.")
    records = with_known_names(base, records, "are added", tell)
    docs, held = hold_out([*gold_docs(base, records, tuning.complete)], tuning.seed)
    before = Assessment(base, held)
    if unseen := {*chain(*map(_names, held))} - {*chain(*map(_names, docs))}:
        names = sorted(name.removeprefix(CATEGORY) for name in unseen)
        tell(f"Only held-out texts have these names, so they are not taught: {some_of(names)}")
    if tuning.user_dictionary:
        tokenizer: Any = base.tokenizer
        tokenizer.add_words(read_word_list(tuning.user_dictionary))
    if unfindable := unfindable_terms(base, docs):
        tell(
            f"{len(unfindable):,} terms are part of a token or too long, so they teach only their "
            f"polarity: {listing(unfindable[:20])}. --user-dictionary changes how Chinese is cut."
        )
    tell(f"Training on {len(docs):,} texts, and holding out {len(held):,}.")

    tuning.folders.start()
    nlp, ended = run_training(write_config(base, tuning, docs, held), work)
    for head in learning_heads(nlp):
        first: Any = base.get_pipe(head.name)
        blend(head, first)
    save_calibrated(nlp, held, work / "new", output.name)
    tuned = spacy.load(path := tuning.folders.place(work / "new", ended))
    learned = Assessment(tuned, docs[:300]).estimates["Term + polarity recall"].value
    return Tuned(path, ended, before, Assessment(tuned, held), learned)


def hold_out(docs: Sequence[Doc], seed: int) -> tuple[list[Doc], list[Doc]]:
    """Texts that differ only in case, spaces or punctuation stay on one side."""
    keys = [leak_key(doc.text) for doc in docs]
    distinct = sorted({*keys})
    if len(distinct) < LEAST_TEXTS:
        raise InputError(f"Fine-tuning needs {LEAST_TEXTS} texts or more, but got {len(distinct)}.")
    size = min(max(round(HELD_OUT_SHARE * len(distinct)), LEAST_HELD_OUT), MOST_HELD_OUT)
    pairs = [*zip(docs, keys, strict=True)]
    # One text of each category and theme is trained on, unless too few others are left.
    kept = {name: key for doc, key in pairs for name in _names(doc)}
    Random(seed).shuffle(distinct)
    held = {*sorted(distinct, key={*kept.values()}.__contains__)[:size]}
    if not any(doc.spans[ASPECTS] or doc.spans.get(OPINIONS) for doc, key in pairs if key in held):
        raise InputError("No held-out text has a label. Label more, or try another --seed.")
    return [doc for doc, key in pairs if key not in held], [
        doc for doc, key in pairs if key in held
    ]


def _names(doc: Doc) -> set[str]:
    themes = {labels["theme"] for labels in point_labels(doc)} - {""}
    return themes | {category_of(key) for key in doc.cats if NOT_MENTIONED not in key}


def unfindable_terms(nlp: Language, docs: Sequence[Doc]) -> list[str]:
    return [
        gold.text
        for finder in aspect_finders(nlp)
        for doc in docs
        for gold, span in aligned_spans(from_text(nlp, doc), ASPECTS)
        if span.text != gold.text or len(span) > get_shim(finder.model).settings["max_length"]
    ]
