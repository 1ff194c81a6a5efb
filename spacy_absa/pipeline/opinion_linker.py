"""`opinion_linker`: pairs each opinion with the aspects that it judges."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Model

from ..layers.links import nearby_pairs
from ..layers.losses import Gold
from ..models.head import HeadInput
from ..models.words import span_rows, text_numbers
from ..results import ASPECTS, OPINIONS, Offsets, set_links
from .base import DEFAULT_TOK2VEC, Head, Scorer
from .gold import aligned_spans
from .probabilities import check_threshold, sigmoid

Groups = Sequence[Sequence[Span]]


@Language.factory(
    "opinion_linker",
    requires=["doc.spans"],
    default_config={
        "model": {"@architectures": "spacy_absa.OpinionLinks.v1", "tok2vec": DEFAULT_TOK2VEC},
        "spans_key": ASPECTS,
        "threshold": 0.5,
        "scorer": {"@scorers": "spacy_absa.TripletScorer.v1"},
    },
    default_score_weights={"triplet_f": 1.0, "termless_f": 0.0},
)
class OpinionLinker(Head):
    """Learns from the gold opinions' attrs["links"]: offsets of an opinion, then of its aspect."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        scorer: Scorer | None,
        spans_key: str,
        threshold: float,
    ) -> None:
        super().__init__(nlp, name, model, scorer)
        self.spans_key, self.threshold = spans_key, check_threshold(threshold)

    def predict_pass(self, docs: list[Doc]) -> list[list[tuple[Span, Span]]]:
        aspects, opinions = (
            [sorted(doc.spans.get(key, ()), key=lambda span: span.start) for doc in docs]
            for key in (self.spans_key, OPINIONS)
        )
        found: list[list[tuple[Span, Span]]] = [[] for _ in docs]
        if not (any(aspects) and any(opinions)):
            return found
        batch, pairs = _head_input(docs, aspects, opinions)
        if len(pairs):
            terms = [(i, span) for i, spans in enumerate(aspects) for span in spans]
            phrases = [span for spans in opinions for span in spans]
            chances = sigmoid(self.run_nearby(batch).logits)
            for term, phrase in pairs[chances > self.threshold].tolist():
                number, aspect = terms[term]
                found[number].append((phrases[phrase], aspect))
        return found

    def set_annotations(self, docs: Iterable[Doc], found: Sequence[Any]) -> None:
        for doc, pairs in zip(docs, found, strict=True):
            if self.spans_key in doc.spans and OPINIONS in doc.spans:
                set_links(doc, pairs)

    def prepare_update(self, examples: list[Example]) -> HeadInput:
        links = [gold_links(example.reference) for example in examples]

        def gather(key: str) -> tuple[list[tuple[int, Offsets]], Groups]:
            """Each span's Doc and gold offsets, and the spans."""
            found = [sorted(aligned_spans(eg, key), key=lambda p: p[1].start) for eg in examples]
            places = [(i, (g.start_char, g.end_char)) for i, s in enumerate(found) for g, _ in s]
            return places, [[span for _, span in some] for some in found]

        (terms, aspects), (phrases, opinions) = gather(self.spans_key), gather(OPINIONS)
        batch, pairs = _head_input([eg.predicted for eg in examples], aspects, opinions)
        ends = [(*terms[a], phrases[o][1]) for a, o in pairs]
        known = np.array([links[i] is not None for i, _, _ in ends], bool)
        truth = [(*phrase, *term) in (links[i] or ()) for i, term, phrase in ends]
        return replace(batch, gold={"logits": Gold(np.array(truth, bool), known)})

    def score(self, examples: Sequence[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self.spans_key) if self.scorer else {}


def gold_links(doc: Doc) -> set[tuple[int, ...]] | None:
    links = doc.spans[OPINIONS].attrs.get("links") if OPINIONS in doc.spans else None
    return None if links is None else set(map(tuple, links))


def _head_input(docs: list[Doc], aspects: Groups, opinions: Groups) -> tuple[HeadInput, Any]:
    """The input, and the numbers of each pair's aspect and opinion, across all the Docs."""
    terms, phrases = span_rows(docs, aspects), span_rows(docs, opinions)
    a, o = pairs = np.array(nearby_pairs(text_numbers(docs), terms, phrases))
    return HeadInput(docs, {"aspects": terms[a], "opinions": phrases[o]}), pairs.T
