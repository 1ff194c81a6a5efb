"""`aspect_extractor` and `opinion_extractor`: find what a text talks about, and what it says."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import IS_SPACE
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from ..given import has_given_spans
from ..layers.losses import Gold
from ..models.encoder import get_shim, split_rows
from ..models.head import HeadInput
from ..models.words import text_numbers
from ..results import ASPECTS, OPINIONS
from .base import DEFAULT_TOK2VEC, Head, Scorer
from .gold import aligned_spans, is_complete
from .probabilities import check_threshold, sigmoid
from .span_choice import choose_spans


@Language.factory(
    "opinion_extractor",
    assigns=["doc.spans"],
    default_config={
        "model": {"@architectures": "spacy_absa.SpanScorer.v1", "tok2vec": DEFAULT_TOK2VEC},
        "spans_key": OPINIONS,
        "threshold": 0.4,
        "pool_overlaps": False,
        "scorer": {"@scorers": "spacy_absa.TermScorer.v1", "name": "opinion"},
    },
    default_score_weights={"opinion_f": 1.0, "opinion_p": 0.0, "opinion_r": 0.0},
)
@Language.factory(
    "aspect_extractor",
    assigns=["doc.spans"],
    default_config={
        "model": {"@architectures": "spacy_absa.SpanScorer.v1", "tok2vec": DEFAULT_TOK2VEC},
        "spans_key": ASPECTS,
        "threshold": 0.4,
        "pool_overlaps": False,
        "scorer": {"@scorers": "spacy_absa.TermScorer.v1"},
    },
    default_score_weights={"term_f": 1.0, "term_p": 0.0, "term_r": 0.0},
)
class SpanExtractor(Head):
    """Scores every short span, and keeps the likeliest that pass a threshold and don't overlap."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        scorer: Scorer | None,
        spans_key: str,
        threshold: float,
        pool_overlaps: bool,
    ) -> None:
        super().__init__(nlp, name, model, scorer)
        self.spans_key, self.threshold = spans_key, check_threshold(threshold)
        self.pool_overlaps = pool_overlaps

    def predict_pass(self, docs: list[Doc]) -> list[list[tuple[int, int]]]:
        found: list[list[tuple[int, int]]] = [[] for _ in docs]
        wanted = [i for i, d in enumerate(docs) if d and not has_given_spans(d, self.spans_key)]
        if wanted:
            docs = [docs[i] for i in wanted]
            logits = self.run_nearby(HeadInput(docs, {"texts": text_numbers(docs)})).logits
            for i, doc, part in zip(wanted, docs, split_rows(sigmoid(logits), docs), strict=True):
                found[i] = self._decode(doc, part)
        return found

    def _decode(self, doc: Doc, chances: np.ndarray) -> list[tuple[int, int]]:
        for space in np.flatnonzero(doc.to_array(IS_SPACE)):  # No span starts or ends there.
            extras = np.arange(min(space + 1, chances.shape[1]))
            chances[space] = chances[space - extras, extras] = 0
        return [c[:2] for c in choose_spans(chances, self.threshold, pool=self.pool_overlaps)]

    def set_annotations(self, docs: Iterable[Doc], found: Sequence[list[tuple[int, int]]]) -> None:
        for doc, spans in zip(docs, found, strict=True):
            if not has_given_spans(doc, self.spans_key):
                doc.spans[self.spans_key] = [doc[start:end] for start, end in spans]

    def prepare_update(self, examples: list[Example]) -> HeadInput:
        docs = [example.predicted for example in examples]
        shape = sum(map(len, docs)), get_shim(self.model).settings["max_length"]
        gold = Gold(np.zeros(shape, dtype=np.float32), np.zeros(shape, dtype=bool))
        for example, truth, known in zip(
            examples, *(split_rows(a, docs) for a in gold), strict=True
        ):
            if is_complete(example, self.spans_key):
                known[:] = True
                self.mark_spans(example, truth, known)
        return HeadInput(docs, {"texts": text_numbers(docs)}, gold={"logits": gold})

    def score(self, examples: Sequence[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self.spans_key) if self.scorer else {}

    def mark_spans(self, example: Example, truth: Any, known: Any) -> None:
        group = example.reference.spans.get(self.spans_key)
        if group is not None and "chances" in group.attrs:
            for start, end, chance in group.attrs["chances"]:
                if (span := example.predicted.char_span(start, end)) and len(span) <= truth.shape[
                    1
                ]:
                    truth[span.start, len(span) - 1] += chance  # An edit can make two spans one.
            truth.clip(max=1, out=truth)
            return
        for gold, span in aligned_spans(example, self.spans_key):
            if span.text == gold.text and len(span) <= truth.shape[1]:
                truth[span.start, len(span) - 1] = 1
            else:  # Our tokens cannot express this term, so no span inside it counts as wrong.
                for start in range(span.start, span.end):
                    known[start, : span.end - start] = False
