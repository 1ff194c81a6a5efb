"""`absa_parser`: spaCy's dependency parser, whose memory stays flat on a very long text."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD
from spacy.language import Language
from spacy.pipeline import DependencyParser
from spacy.tokens import Doc, Span
from thinc.api import Model

from ..models.stretches import STRETCH
from .base import Scorer
from .stretches import SENTENCE_END, number_stretches


class StretchParser(DependencyParser):
    """spaCy's own takes some kilobytes for each token of a Doc, all at once."""

    def predict(self, docs: Sequence[Doc]) -> Any:
        """The states of the short Docs, and the tree of each long one."""
        states = super().predict([doc for doc in docs if len(doc) <= STRETCH])
        return states, [self._tree(doc) for doc in docs if len(doc) > STRETCH]

    def set_annotations(self, docs: Sequence[Doc], found: Any) -> None:
        states, trees = found
        super().set_annotations([doc for doc in docs if len(doc) <= STRETCH], states)
        for doc, tree in zip((doc for doc in docs if len(doc) > STRETCH), trees, strict=True):
            doc.from_array([HEAD, DEP], tree)

    def _tree(self, doc: Doc) -> np.ndarray:
        return np.concatenate([self(span.as_doc()).to_array([HEAD, DEP]) for span in _cut(doc)])


def _cut(doc: Doc) -> Iterator[Span]:
    """Each stretch ends with a sentence, unless one sentence fills it."""
    sentences, start = number_stretches([doc], SENTENCE_END), 0
    while start + STRETCH < len(doc):
        last_start = int(sentences.searchsorted(sentences[start + STRETCH]))
        end = last_start if last_start > start else start + STRETCH
        yield doc[start:end]
        start = end
    yield doc[start:]


@Language.factory(
    "absa_parser",
    assigns=["token.dep", "token.head", "token.is_sent_start", "doc.sents"],
    default_config={"min_action_freq": 30, "scorer": {"@scorers": "spacy.parser_scorer.v1"}},
    default_score_weights={"dep_uas": 0.5, "dep_las": 0.5, "dep_las_per_type": None, "sents_f": 0},
)
def make_parser(
    nlp: Language, name: str, model: Model, min_action_freq: int, scorer: Scorer | None
) -> StretchParser:
    return StretchParser(nlp.vocab, model, name, min_action_freq=min_action_freq, scorer=scorer)
