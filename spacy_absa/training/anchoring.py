"""What fine-tuning registers with spaCy, so that a pipeline keeps what its new labels don't teach.

The encoder is frozen. Each head is anchored: wherever nothing is labelled, it is taught to answer
as it did at the start. It also gets weights for each language, which learn only from that language.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from tqdm import tqdm

from ..corpora.docs import read_docs
from ..lang.scripts import fold
from ..lang.word_lists import read_word_list
from ..models.encoder import get_shim
from ..pipeline import AspectMatrix
from ..pipeline.aspect_matrix import category_of
from ..pipeline.base import Head
from ..pipeline.classifier import TextClassifier
from ..pipeline.release import releasers
from ..results import ASPECTS, MENTIONS
from .corpus import Reader, from_text

_WORDS_PER_CATEGORY = 8


@registry.readers("spacy_absa.Annotated.v1")
def create_annotated(path: str) -> Reader:
    """Each text comes with the pipeline's answers and token vectors, which are worked out once."""

    def read(nlp: Language) -> Iterator[Example]:
        golds = [*read_docs(nlp, Path(path))]
        unused = [n for n, c in nlp.pipeline if isinstance(c, TextClassifier)] + releasers(nlp)
        docs = nlp.pipe((from_text(nlp, gold).predicted for gold in golds), disable=unused)
        return map(Example, docs, golds)

    return read


@registry.callbacks("spacy_absa.StartTuning.v1")
def create_start_tuning(
    base: str, train: str, user_dictionary: str | None = None
) -> Callable[[Language], Language]:
    def start(nlp: Language) -> Language:
        tokenizer: Any = nlp.tokenizer  # spaCy sources components, but no tokenizer.
        saved: Any = spacy.load(base, exclude=nlp.component_names).tokenizer
        tokenizer.from_bytes(saved.to_bytes())
        if user_dictionary:
            tokenizer.add_words(read_word_list(Path(user_dictionary)))
        for name, head in nlp.components:  # spaCy disables sourced ones while it initialises.
            if isinstance(head, Head) and name not in nlp.config["training"]["frozen_components"]:
                if isinstance(head, AspectMatrix):
                    _add_categories(head, [*read_docs(nlp, Path(train))])
                get_shim(head.model).set_anchor()
        return nlp

    return start


def _add_categories(matrix: AspectMatrix, docs: Sequence[Doc]) -> None:
    """A new category's words are its name and the commonest terms that are labelled with it."""
    keys = {key.removeprefix(matrix.prefix) for doc in docs for key in doc.cats}
    names = {category_of(key) for key in keys} - {*matrix.categories}
    said: dict[str, Counter[str]] = {name: Counter() for name in sorted(names)}
    for doc in docs:
        terms = {(term.start, term.end) for term in doc.spans[ASPECTS]}
        for span in doc.spans.get(MENTIONS, ()):
            if span.label_ in said and (span.start, span.end) in terms:
                said[span.label_][fold(span.text)] += 1
    new = {
        name: [name, *(word for word, _ in words.most_common(_WORDS_PER_CATEGORY - 1))]
        for name, words in said.items()
    }
    matrix.set_categories(matrix.category_words | new, trained=True)


@registry.loggers("spacy_absa.ProgressLogger.v1")
def create_progress_logger() -> Callable[..., Any]:
    def set_up(nlp: Language, *_: IO[str]) -> tuple[Callable[[Any], None], Callable[[], None]]:
        total, seconds = nlp.config["training"]["max_steps"] + 1, 0.2 if sys.stderr.isatty() else 30
        bar = tqdm(desc="Training", total=total, unit=" steps", mininterval=seconds)

        def log_step(info: Any) -> None:
            if info:
                bar.set_postfix_str(f"held-out score {info['score']:.2f}", refresh=False)
            bar.update()

        return log_step, bar.close

    return set_up
