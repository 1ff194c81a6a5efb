"""`mwgat_aspect`: judges each span of a group."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Model

from ..models.heads import HeadInput
from ..results import ASPECTS, best_label, set_aspect_sentiments
from .base import DEFAULT_TOK2VEC, Floats, Head, Loss, Scorer, first_rows
from .gold import aligned_spans

Scores = dict[str, float]


class MWGATAspect(Head):
    """Learns from the labels of gold spans; a span with no label is left out of the loss."""

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg.get("labels", ()))

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def add_label(self, label: str) -> int:
        if label in self.labels:
            return 0
        self._allow_extra_label()
        self.cfg["labels"] = [*self.labels, label]
        self.vocab.strings.add(label)
        return 1

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        if labels is None:
            groups = (eg.reference.spans.get(self.spans_key, ()) for eg in get_examples())
            labels = sorted({span.label_ for group in groups for span in group} - {""})
        for label in labels:
            self.add_label(label)
        if not self.labels:
            raise ValueError(
                f"'{self.name}' found no labelled span in doc.spans[{self.spans_key!r}] of the "
                "training data. Give each gold span its polarity as its label."
            )
        self.model.set_dim("nO", len(self.labels))
        self.initialize_model(get_examples)

    def predict_pass(self, docs: list[Doc]) -> list[list[Scores]]:
        self._require_parse(docs)
        groups = [self._spans(doc) for doc in docs]
        judged = [(doc, spans) for doc, spans in zip(docs, groups, strict=True) if spans]
        rows: Iterable[list[float]] = []
        if judged:
            logits = self.logits(_batch(*zip(*judged, strict=True)))
            rows = np.exp(_log_softmax(logits.astype(np.float64))).tolist()
        labels = self.labels
        scores = (dict(zip(labels, row, strict=True)) for row in rows)
        return [list(islice(scores, len(spans))) for spans in groups]

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[list[Scores]]) -> None:
        for doc, all_scores in zip(docs, predictions, strict=True):
            judged = list(zip(self._spans(doc), all_scores, strict=True))
            set_aspect_sentiments(doc, judged)
            for i, (span, scores) in enumerate(judged):
                if not span.label or span.label_ in scores:  # A label like PRODUCT stays.
                    span.label_ = best_label(scores)
                    doc.spans[self.spans_key][i] = span

    def prepare_update(self, examples: list[Example]) -> tuple[HeadInput, Loss] | None:
        groups = [
            [pair for pair in aligned_spans(eg, self.spans_key) if pair[0].label] for eg in examples
        ]
        truth = [self._label_index(gold) for group in groups for gold, _ in group]
        if not truth:
            return None
        docs = [example.predicted for example in examples]
        self._require_parse(docs)

        def get_loss(logits: Floats) -> tuple[float, Floats]:
            log_probs = _log_softmax(logits)
            one_hot = np.eye(len(self.labels), dtype=np.float32)[truth]
            return -float((one_hot * log_probs).sum()), np.exp(log_probs) - one_hot

        return _batch(docs, [[span for _, span in group] for group in groups]), get_loss

    def _label_index(self, gold: Span) -> int:
        if gold.label_ not in self.labels:
            raise ValueError(
                f"The span {gold.text!r} in {gold.doc.text[:200]!r} has the label "
                f"{gold.label_!r}. Expected one of {self.labels}, or no label."
            )
        return self.labels.index(gold.label_)

    def _spans(self, doc: Doc) -> list[Span]:
        if self.spans_key not in doc.spans:
            raise ValueError(
                f"'{self.name}' judges doc.spans[{self.spans_key!r}], which is not set. Add an "
                "aspect_extractor or a span_ruler before it, or use spacy_absa.make_doc."
            )
        spans = list(doc.spans[self.spans_key])
        if not all(spans):
            raise ValueError(f"doc.spans[{self.spans_key!r}] holds a span with no tokens.")
        return spans

    def _require_parse(self, docs: Iterable[Doc]) -> None:
        if not all(doc.has_annotation("DEP") for doc in docs):
            raise ValueError(
                f"'{self.name}' needs a dependency parse. Add a 'parser' before it; to train, also "
                "list the parser, and any tok2vec or transformer that it listens to, in "
                "[training] annotating_components."
            )


def _batch(docs: Sequence[Doc], groups: Sequence[Sequence[Span]]) -> HeadInput:
    pairs = zip(first_rows(docs), groups, strict=True)
    return HeadInput([*docs], [(row + s.start, row + s.end) for row, spans in pairs for s in spans])


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


@Language.factory(
    "mwgat_aspect",
    requires=["token.dep", "token.head", "doc.spans"],
    assigns=["doc._.aspect_sentiments"],
    default_config={
        "model": {"@architectures": "spacy_absa.MWGAT.v1", "tok2vec": DEFAULT_TOK2VEC},
        "spans_key": ASPECTS,
        "scorer": {"@scorers": "spacy_absa.PolarityScorer.v1"},
    },
    default_score_weights={"aspect_f": 0.5, "polarity_acc": 0.5, "polarity_macro_f": 0.0},
)
def make_mwgat_aspect(
    nlp: Language, name: str, model: Model, spans_key: str, scorer: Scorer | None
) -> MWGATAspect:
    return MWGATAspect(nlp.vocab, model, name, spans_key=spans_key, scorer=scorer)
