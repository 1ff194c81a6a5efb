"""Typed results. A Doc stores plain values, so that it can be serialised, and these are views."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from spacy.tokens import Doc, Span

ASPECTS = "aspects"
_ASPECT_SENTIMENTS = "spacy_absa.aspect_sentiments.v1"


@dataclass(frozen=True, slots=True)
class AspectSentiment:
    """What a text says about one term. Offsets count Unicode code points."""

    text: str
    start_char: int
    end_char: int
    polarity: str
    confidence: float
    scores: dict[str, float]
    doc: Doc = field(repr=False, compare=False)

    @property
    def span(self) -> Span:
        return span_at(self.doc, self.start_char, self.end_char, self.polarity)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "start_char": self.start_char,
            "end_char": self.end_char,
            "polarity": self.polarity,
            "confidence": self.confidence,
            "scores": dict(self.scores),
        }


def span_at(doc: Doc, start_char: int, end_char: int, label: str = "") -> Span:
    """The tokens that cover these characters."""
    span = doc.char_span(start_char, end_char, label=label, alignment_mode="expand")
    if not span:
        raise ValueError(f"No token covers ({start_char}, {end_char}) in {doc.text[:200]!r}.")
    return span


def best_label(scores: Mapping[str, float]) -> str:
    return max(scores, key=scores.__getitem__)


def set_aspect_sentiments(doc: Doc, judged: Iterable[tuple[Span, dict[str, float]]]) -> None:
    doc.user_data[_ASPECT_SENTIMENTS] = sorted(
        ([span.start_char, span.end_char, span.text, scores] for span, scores in judged),
        key=lambda stored: stored[:2],
    )


def get_aspect_sentiments(doc: Doc) -> list[AspectSentiment] | None:
    stored = doc.user_data.get(_ASPECT_SENTIMENTS)
    if stored is None:
        return None
    return [
        AspectSentiment(
            text, start, end, best_label(scores), max(scores.values()), dict(scores), doc
        )
        for start, end, text, scores in stored
    ]
