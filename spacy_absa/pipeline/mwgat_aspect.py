"""`mwgat_aspect`: judges each aspect, and each opinion."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from spacy.attrs import HEAD
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Model

from ..given import realign_given_spans
from ..layers.losses import Gold
from ..models.head import READS_ASPECTS, HeadInput
from ..models.words import span_rows, text_numbers
from ..results import (
    ASPECTS,
    OPINIONS,
    best_label,
    has_own_label,
    set_aspect_sentiments,
    set_opinions,
)
from .base import DEFAULT_TOK2VEC, GetExamples, LabelledHead, Scorer
from .gold import aligned_spans
from .probabilities import softmax

Chances = dict[str, float]


@Language.factory(
    "mwgat_aspect",
    requires=["token.dep", "token.head", "doc.spans"],
    assigns=["doc._.aspect_sentiments", "doc._.opinions"],
    default_config={
        "model": {"@architectures": "spacy_absa.MWGAT.v1", "tok2vec": DEFAULT_TOK2VEC},
        "spans_key": ASPECTS,
        "gold_terms": False,
        "scorer": {"@scorers": "spacy_absa.PolarityScorer.v1"},
    },
    default_score_weights={"aspect_f": 0.5, "polarity_acc": 0.5, "polarity_macro_f": 0.0},
)
class MWGATAspect(LabelledHead):
    """Learns from the labels of gold spans; a span with no label is left out of the loss."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        scorer: Scorer | None,
        spans_key: str,
        gold_terms: bool,
    ) -> None:
        super().__init__(nlp, name, model, scorer)
        self.spans_key, self.gold_terms = spans_key, gold_terms

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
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
        self.initialize_model(get_examples, n_out=len(self.labels))

    def predict_pass(self, docs: list[Doc]) -> list[list[Chances]]:
        self.check_docs(docs)
        groups = [[*self._spans(doc), *doc.spans.get(OPINIONS, ())] for doc in docs]
        return self._judge(docs, groups)

    def _judge(self, docs: list[Doc], groups: list[list[Span]]) -> list[list[Chances]]:
        judged = [(doc, spans) for doc, spans in zip(docs, groups, strict=True) if spans]
        rows: Iterable[list[float]] = []
        if judged:
            batch = self._head_input(*zip(*judged, strict=True))
            rows = softmax(self.run_nearby(batch).logits).tolist()
        labels = self.labels
        scores = (dict(zip(labels, row, strict=True)) for row in rows)
        return [list(islice(scores, len(spans))) for spans in groups]

    def _head_input(
        self, docs: Sequence[Doc], groups: Sequence[Sequence[Span]], *, explain: bool = False
    ) -> HeadInput:
        aspects = None
        if self.model.get_ref("tok2vec").attrs.get(READS_ASPECTS):
            aspects = [span for spans in groups for span in spans]
            docs, groups = [span.doc for span in aspects], [[span] for span in aspects]
        starts, ends = np.ascontiguousarray(span_rows(docs, groups).T)
        offsets = np.concatenate([np.zeros(0, np.uint64), *(doc.to_array(HEAD) for doc in docs)])
        tree = {
            "texts": text_numbers(docs),
            "parents": np.arange(len(offsets)) + offsets.view(np.int64),
        }
        spans = {"starts": starts, "ends": ends, "explain": explain}
        return HeadInput([*docs], tree | spans, aspects=aspects)

    def attention(self, doc: Doc) -> dict[str, list[float]]:
        self.check_docs([doc])
        spans = self._spans(doc)
        if not spans:
            return {}
        attention = self.run(self._head_input([doc], [spans], explain=True)).attention
        # Where the Doc is read once for each aspect, only that aspect's own copy has weights.
        merged = {k: w.reshape(-1, len(doc), len(spans)).sum(axis=0) for k, w in attention.items()}
        return {
            f"{span.text} ({span.start_char}, {span.end_char}): {name}": weights[:, i].tolist()
            for i, span in enumerate(spans)
            for name, weights in merged.items()
        }

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[list[Chances]]) -> None:
        for doc, all_scores in zip(docs, predictions, strict=True):
            remaining = iter(all_scores)
            for key, store in (self.spans_key, set_aspect_sentiments), (OPINIONS, set_opinions):
                if key not in doc.spans:
                    continue
                judged = list(zip(doc.spans[key], remaining, strict=False))
                store(doc, judged)
                for i, (span, scores) in enumerate(judged):
                    if not has_own_label(span, scores):
                        span.label_ = best_label(scores)
                        doc.spans[key][i] = span

    def prepare_update(self, examples: list[Example]) -> HeadInput:
        keys = self.spans_key, OPINIONS
        docs, groups, labels = [example.predicted for example in examples], [], []
        for example in examples:
            pairs = [pair for key in keys for pair in aligned_spans(example, key)]
            groups.append([span for _, span in pairs])
            labels += [self._label_index(gold) if gold.label else -1 for gold, _ in pairs]
        truth = np.array(labels)[:, None] == np.arange(len(self.labels))
        return replace(self._head_input(docs, groups), gold={"logits": Gold(truth)})

    def score(self, examples: Sequence[Example], **kwargs: Any) -> dict[str, Any]:
        """With `gold_terms`, first judge the gold spans of each Doc that was given none."""
        waiting = [
            e for e in examples if self.gold_terms and self.spans_key not in e.predicted.spans
        ]
        for some in minibatch(waiting, 64):
            pairs = [list(aligned_spans(example, self.spans_key)) for example in some]
            docs = [example.predicted for example in some]
            found = self._judge(docs, [[span for _, span in group] for group in pairs])
            for doc, group, scores in zip(docs, pairs, found, strict=True):
                set_aspect_sentiments(doc, zip((gold for gold, _ in group), scores, strict=True))
                doc.spans[self.spans_key] = SpanGroup(
                    doc, spans=[span for _, span in group], attrs={"given": True}
                )
        return self.scorer(examples, spans_key=self.spans_key) if self.scorer else {}

    def _label_index(self, gold: Span) -> int:
        if gold.label_ not in self.labels:
            raise ValueError(
                f"The span {gold.text!r} in {gold.doc.text[:200]!r} has the label "
                f"{gold.label_!r}. Expected one of {self.labels}, or no label."
            )
        return self.labels.index(gold.label_)

    def _spans(self, doc: Doc) -> list[Span]:
        if self.spans_key not in doc.spans and not self.gold_terms:
            raise ValueError(
                f"'{self.name}' judges doc.spans[{self.spans_key!r}], which is not set. Add an "
                "aspect_extractor or a span_ruler before it, or use spacy_absa.make_doc."
            )
        realign_given_spans(doc, self.spans_key)
        spans = list(doc.spans.get(self.spans_key, ()))
        if not all(spans):
            raise ValueError(f"doc.spans[{self.spans_key!r}] holds a span with no tokens.")
        return spans

    def check_docs(self, docs: list[Doc]) -> None:
        if not all(doc.has_annotation("DEP") for doc in docs):
            raise ValueError(
                f"'{self.name}' needs a dependency parse. Add a 'parser' before it; to train, also "
                "list the parser, and any tok2vec or transformer that it listens to, in "
                "[training] annotating_components."
            )
