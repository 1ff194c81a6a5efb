"""`aspect_extractor`: finds the terms that a text talks about."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from ..given import has_given_spans
from ..models.heads import HeadInput
from ..results import ASPECTS
from .base import DEFAULT_TOK2VEC, Floats, Head, Loss, Scorer, first_rows
from .gold import aligned_spans, is_complete


class AspectExtractor(Head):
    """Scores every short span, and keeps the likeliest that pass a threshold and don't overlap."""

    def __init__(self, *args: Any, threshold: float, **kwargs: Any) -> None:
        if not 0 < threshold < 1:
            raise ValueError(f"The threshold must lie between 0 and 1, but got {threshold}.")
        super().__init__(*args, **kwargs)
        self.threshold = threshold

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.initialize_model(get_examples)

    def predict_pass(self, docs: list[Doc]) -> list[list[tuple[int, int]]]:
        found: list[list[tuple[int, int]]] = [[] for _ in docs]
        wanted = [i for i, d in enumerate(docs) if d and not has_given_spans(d, self.spans_key)]
        if wanted:
            docs = [docs[i] for i in wanted]
            logits = self.logits(HeadInput(docs))
            for i, doc, row in zip(wanted, docs, first_rows(docs), strict=True):
                found[i] = self._decode(doc, logits[row : row + len(doc)])
        return found

    def _decode(self, doc: Doc, logits: Floats) -> list[tuple[int, int]]:
        starts, extras = np.nonzero(logits > np.log(self.threshold / (1 - self.threshold)))
        ranked = zip(
            (-logits[starts, extras]).tolist(), starts.tolist(), extras.tolist(), strict=True
        )
        taken: set[int] = set()
        spans = []
        for _, start, extra in sorted(ranked):
            tokens = range(start, start + extra + 1)
            if taken.isdisjoint(tokens) and not (doc[start].is_space or doc[tokens[-1]].is_space):
                taken.update(tokens)
                spans.append((tokens.start, tokens.stop))
        return sorted(spans)

    def set_annotations(self, docs: Iterable[Doc], found: Sequence[list[tuple[int, int]]]) -> None:
        for doc, spans in zip(docs, found, strict=True):
            if not has_given_spans(doc, self.spans_key):
                doc.spans[self.spans_key] = [doc[start:end] for start, end in spans]

    def prepare_update(self, examples: list[Example]) -> tuple[HeadInput, Loss] | None:
        if not any(eg.predicted and is_complete(eg, self.spans_key) for eg in examples):
            return None
        docs = [example.predicted for example in examples]

        def get_loss(logits: Floats) -> tuple[float, Floats]:
            truth, known = np.zeros_like(logits), np.isfinite(logits)
            for example, row in zip(examples, first_rows(docs), strict=True):
                rows = slice(row, row + len(example.predicted))
                self._mark(example, truth[rows], known[rows])
            logits = np.where(known, logits, 0)
            softplus = np.logaddexp(0, logits)
            loss = float(((softplus - truth * logits) * known).sum())
            return loss, (np.exp(logits - softplus) - truth) * known

        return HeadInput(docs), get_loss

    def _mark(self, example: Example, truth: Floats, known: Any) -> None:
        if not is_complete(example, self.spans_key):
            known[:] = False
            return
        for gold, span in aligned_spans(example, self.spans_key):
            if span.text == gold.text and len(span) <= truth.shape[1]:
                truth[span.start, len(span) - 1] = 1
            else:  # Our tokens cannot express this term, so no span inside it counts as wrong.
                for start in range(span.start, span.end):
                    known[start, : span.end - start] = False


@Language.factory(
    "aspect_extractor",
    assigns=["doc.spans"],
    default_config={
        "model": {"@architectures": "spacy_absa.SpanScorer.v1", "tok2vec": DEFAULT_TOK2VEC},
        "spans_key": ASPECTS,
        "threshold": 0.4,
        "scorer": {"@scorers": "spacy_absa.TermScorer.v1"},
    },
    default_score_weights={"term_f": 1.0, "term_p": 0.0, "term_r": 0.0},
)
def make_aspect_extractor(
    nlp: Language, name: str, model: Model, spans_key: str, threshold: float, scorer: Scorer | None
) -> AspectExtractor:
    return AspectExtractor(
        nlp.vocab, model, name, spans_key=spans_key, threshold=threshold, scorer=scorer
    )
