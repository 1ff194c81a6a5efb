"""Typed results. A Doc stores plain values, so that it can be serialised, and these are views."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

ASPECTS = "aspects"
POLARITIES = ("negative", "neutral", "positive")
NOT_MENTIONED = "not_mentioned"
_ASPECT_SENTIMENTS = "spacy_absa.aspect_sentiments.v1"
_SENTIMENT = "spacy_absa.sentiment.v1"
_TOPICS = "spacy_absa.topics.v1"
_ASPECT_MATRIX = "spacy_absa.aspect_matrix.v1"
_EMOTIONS = "spacy_absa.emotions.v1"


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


@dataclass(frozen=True, slots=True)
class Sentiment:
    """What a text says as a whole."""

    polarity: str
    confidence: float
    scores: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Topic:
    """`weight` is the topic's share of the text's words, among those that the topics know."""

    id: int
    words: list[str]
    weight: float

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class CategorySentiment:
    """What a text says about one category, and where."""

    polarity: str
    confidence: float
    scores: dict[str, float]
    evidence: list[Span]

    def to_dict(self) -> dict[str, Any]:
        return {
            "polarity": self.polarity,
            "confidence": self.confidence,
            "scores": dict(self.scores),
            "evidence": [
                {"text": span.text, "start_char": span.start_char, "end_char": span.end_char}
                for span in self.evidence
            ],
        }


@dataclass(frozen=True, slots=True)
class Emotions:
    """`labels` are those present; `scores` has every emotion's probability."""

    labels: list[str]
    scores: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class StoredMatrix(NamedTuple):
    """For each category, a score for each class and the offsets that it attends to most."""

    categories: Sequence[str]
    classes: Sequence[str]
    scores: Sequence[Sequence[float]]
    attended: Sequence[Sequence[Sequence[int]]]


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


def set_sentiment(doc: Doc, scores: dict[str, float]) -> None:
    doc.user_data[_SENTIMENT] = scores


def get_sentiment(doc: Doc) -> Sentiment | None:
    scores = doc.user_data.get(_SENTIMENT)
    return scores and Sentiment(best_label(scores), max(scores.values()), dict(scores))


def set_topics(doc: Doc, topics: Iterable[tuple[int, list[str], float]]) -> None:
    doc.user_data[_TOPICS] = [[*topic] for topic in topics]


def get_topics(doc: Doc) -> list[Topic] | None:
    stored = doc.user_data.get(_TOPICS)
    return None if stored is None else [Topic(i, [*words], weight) for i, words, weight in stored]


def set_aspect_matrix(doc: Doc, matrix: StoredMatrix) -> None:
    doc.user_data[_ASPECT_MATRIX] = [*matrix]


def get_aspect_matrix(doc: Doc) -> dict[str, CategorySentiment] | None:
    if _ASPECT_MATRIX not in doc.user_data:
        return None
    categories, classes, *cells = doc.user_data[_ASPECT_MATRIX]
    matrix = {}
    for category, values, attended in zip(categories, *cells, strict=True):
        scores = dict(zip(classes, values, strict=True))
        polarity = best_label(scores)
        evidence = [] if polarity == NOT_MENTIONED else [span_at(doc, *at) for at in attended]
        matrix[category] = CategorySentiment(polarity, scores[polarity], scores, evidence)
    return matrix


def set_emotions(doc: Doc, emotions: Emotions) -> None:
    doc.user_data[_EMOTIONS] = [emotions.labels, emotions.scores]


def get_emotions(doc: Doc) -> Emotions | None:
    stored = doc.user_data.get(_EMOTIONS)
    return stored and Emotions([*stored[0]], dict(stored[1]))
