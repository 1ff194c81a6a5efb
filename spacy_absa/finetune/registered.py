"""The functions that finetune.cfg names."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.training import Example

from ..given import aspects_key
from ..gold.docs import read_docs
from ..gold.examples import Reader, from_text
from ..lang.word_lists import read_word_list
from ..models.encoder import get_shim
from ..models.head import FROZEN
from ..models.per_script import script_of
from ..pipeline import AspectMatrix, OpinionLinker, ThemeClassifier
from ..pipeline.base import Head
from ..pipeline.classifier import TextClassifier
from ..pipeline.release import releasers
from ..results import OPINIONS
from .anchoring import anchor
from .growth import grow_matrix, grow_themes
from .rehearsal import rehearsed


def create_annotated(path: str, rehearsal: float = 0.0) -> Reader:
    """Each text comes with its token vectors and soft labels, which are worked out once."""

    def read(nlp: Language) -> Iterator[Example]:
        golds = [*read_docs(nlp, Path(path))]
        golds += rehearsed(nlp, golds, rehearsal)
        unused = [n for n, c in nlp.pipeline if isinstance(c, TextClassifier)] + releasers(nlp)
        docs = nlp.pipe((from_text(nlp, gold).predicted for gold in golds), disable=unused)
        heads, keys = learning_heads(nlp), [aspects_key(nlp), OPINIONS]
        linker = next((c for _, c in nlp.pipeline if isinstance(c, OpinionLinker)), None)
        return (anchor(example, heads, keys, linker) for example in map(Example, docs, golds))

    return read


def learning_heads(nlp: Language) -> list[Head]:
    frozen = nlp.config["training"]["frozen_components"]
    # Not `pipeline`, since spaCy disables sourced components while it initialises.
    return [c for name, c in nlp.components if isinstance(c, Head) and name not in frozen]


def create_batcher(size: int) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """A batch has texts of one script, so that it teaches only one copy of each head."""

    def batches(examples: Iterable[Example]) -> Iterator[list[Example]]:
        waiting: dict[int, list[Example]] = {}
        for example in examples:
            waiting.setdefault(script := script_of(example.predicted), []).append(example)
            if len(waiting[script]) == size:
                yield waiting.pop(script)
        yield from waiting.values()

    return batches


def create_start_tuning(
    base: str, train: str, user_dictionary: str | None = None
) -> Callable[[Language], Language]:
    def start(nlp: Language) -> Language:
        tokenizer: Any = nlp.tokenizer  # spaCy sources components, but no tokenizer.
        saved: Any = spacy.load(base, exclude=nlp.component_names)
        tokenizer.from_bytes(saved.tokenizer.to_bytes())
        nlp.meta["license"] = saved.meta["license"]  # Its weights are still in this one.
        if user_dictionary:
            tokenizer.add_words(read_word_list(Path(user_dictionary)))
        docs = [*read_docs(nlp, Path(train))]
        for head in learning_heads(nlp):
            if isinstance(head, AspectMatrix):
                grow_matrix(head, docs)
            elif isinstance(head, ThemeClassifier):
                grow_themes(head, docs)
            get_shim(head.model).split_by_script()
            if not isinstance(features := head.model.get_ref("tok2vec"), Tok2VecListener):
                features.attrs[FROZEN] = True  # Both scripts read them.
        return nlp

    return start
