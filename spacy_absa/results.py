"""Typed results. A Doc stores plain values, so that it can be serialised, and these are views."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from . import records

Offsets = tuple[int, int]

# Span groups. Only gold Docs have mentions: the spans of each category, under its name.
ASPECTS, OPINIONS, MENTIONS = "aspects", "opinions", "mentions"
POLARITIES = ("negative", "neutral", "positive")
NOT_MENTIONED, MIXED = "not_mentioned", "mixed"
EMOTIONS = ("happiness", "sadness", "anger", "fear", "surprise")
SEPARATOR = "#"  # Between a category and its class, in a label.
_ASPECT_SENTIMENTS = "spacy_absa.aspect_sentiments.v1"
_OPINIONS = "spacy_absa.opinions.v1"
_LINKS = "spacy_absa.links.v1"
_SPAN_CATEGORIES = "spacy_absa.span_categories.v1"
_SENTIMENT = "spacy_absa.sentiment.v1"
_TOPICS = "spacy_absa.topics.v1"
_ASPECT_MATRIX = "spacy_absa.aspect_matrix.v1"
_EMOTIONS = "spacy_absa.emotions.v1"


@dataclass(frozen=True, slots=True)
class Judgement:
    """A stretch of a text, and its polarity. Offsets count Unicode code points."""

    text: str
    start_char: int
    end_char: int
    polarity: str
    confidence: float
    scores: dict[str, float]
    category: str | None
    doc: Doc = field(repr=False, compare=False)

    @property
    def offsets(self) -> Offsets:
        return self.start_char, self.end_char

    @property
    def span(self) -> Span:
        return span_at(self.doc, self.start_char, self.end_char, self.polarity)

    def _judged(self) -> records.Judged:
        return {**_place(self), **_verdict(self), "category": self.category}


@dataclass(frozen=True, slots=True)
class AspectSentiment(Judgement):
    """What a text says about one term, and the words that say it."""

    opinions: "list[Opinion] | None" = field(compare=False)

    def to_dict(self) -> records.AspectRecord:
        return {**self._judged(), "opinions": _linked(self.opinions)}


@dataclass(frozen=True, slots=True)
class Opinion(Judgement):
    """Words of praise or complaint, and the terms that they judge, which may be none."""

    aspects: list[AspectSentiment] | None = field(repr=False, compare=False)

    def to_dict(self) -> records.OpinionRecord:
        return {**self._judged(), "aspects": _linked(self.aspects)}


def _linked(others: Sequence[Judgement] | None) -> list[records.Linked] | None:
    return None if others is None else [{**_place(o), "polarity": o.polarity} for o in others]


def _verdict(said: "Judgement | Sentiment | CategorySentiment") -> records.Verdict:
    return {"polarity": said.polarity, "confidence": said.confidence, "scores": {**said.scores}}


def _place(span: Span | Judgement) -> records.Place:
    return {"text": span.text, "start_char": span.start_char, "end_char": span.end_char}


@dataclass(frozen=True, slots=True)
class Sentiment:
    """What a text says as a whole."""

    polarity: str
    confidence: float
    scores: dict[str, float]

    def to_dict(self) -> records.Verdict:
        return _verdict(self)


@dataclass(frozen=True, slots=True)
class Topic:
    """`weight` is the topic's share of the text's words, among those that the topics know."""

    id: int
    words: list[str]
    weight: float

    def to_dict(self) -> records.TopicRecord:
        return {"id": self.id, "words": [*self.words], "weight": self.weight}


@dataclass(frozen=True, slots=True)
class CategorySentiment:
    """What a text says about one category, and where."""

    polarity: str
    confidence: float
    scores: dict[str, float]
    evidence: list[Span]

    def to_dict(self) -> records.CategoryRecord:
        return {**_verdict(self), "evidence": [_place(span) for span in self.evidence]}


@dataclass(frozen=True, slots=True)
class Emotions:
    """`labels` are those present; `scores` has every emotion's probability."""

    labels: list[str]
    scores: dict[str, float]

    def to_dict(self) -> records.EmotionsRecord:
        return {"labels": [*self.labels], "scores": dict(self.scores)}


class StoredMatrix(NamedTuple):
    """For each category, a score for each class and the offsets of its evidence."""

    categories: Sequence[str]
    classes: Sequence[str]
    scores: Sequence[Sequence[float]]
    evidence: Sequence[Sequence[Sequence[int]]]


def plain(value: Any) -> Any:
    """A result, or a list or dict of them, as JSON values."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value.to_dict() if hasattr(value, "to_dict") else value


def span_at(doc: Doc, start_char: int, end_char: int, label: str = "") -> Span:
    """The tokens that cover these characters."""
    span = doc.char_span(start_char, end_char, label=label, alignment_mode="expand")
    if not span:
        raise ValueError(f"No token covers ({start_char}, {end_char}) in {doc.text[:200]!r}.")
    return span


def best_label(scores: Mapping[str, float]) -> str:
    return max(scores, key=scores.__getitem__)


def overall(polarities: Iterable[str]) -> str:
    """What some judgements add up to. Praise or a complaint outweighs a neutral mention."""
    strong = {*polarities} - {"neutral"}
    return MIXED if len(strong) > 1 else next(iter(strong), "neutral")


def _store(key: str, doc: Doc, judged: Iterable[tuple[Span, dict[str, float]]]) -> None:
    doc.user_data[key] = sorted(
        ([span.start_char, span.end_char, span.text, scores] for span, scores in judged),
        key=lambda stored: stored[:2],
    )


set_aspect_sentiments = partial(_store, _ASPECT_SENTIMENTS)
set_opinions = partial(_store, _OPINIONS)


def set_links(doc: Doc, pairs: Iterable[tuple[Span, Span]]) -> None:
    """Each pair is an opinion and an aspect that it judges."""
    doc.user_data[_LINKS] = sorted(
        [opinion.start_char, opinion.end_char, aspect.start_char, aspect.end_char]
        for opinion, aspect in pairs
    )


def set_span_categories(doc: Doc, categories: Mapping[Offsets, str]) -> None:
    doc.user_data[_SPAN_CATEGORIES] = [[*offsets, name] for offsets, name in categories.items()]


def judged_spans(doc: Doc) -> list[tuple[Offsets, str]]:
    """Each aspect and opinion, with its polarity."""
    stored = (row for key in (_ASPECT_SENTIMENTS, _OPINIONS) for row in doc.user_data.get(key, ()))
    return [((start, end), best_label(scores)) for start, end, _, scores in stored]


def linked_spans(doc: Doc) -> list[tuple[Offsets, Offsets]]:
    """Each opinion with each aspect that it judges."""
    return [((a, b), (c, d)) for a, b, c, d in doc.user_data.get(_LINKS, ())]


def get_judgements(doc: Doc) -> tuple[list[AspectSentiment] | None, list[Opinion] | None]:
    categories = {(a, b): name for a, b, name in doc.user_data.get(_SPAN_CATEGORIES, ())}

    def build(kind: type, key: str) -> list[Any]:
        return [
            kind(
                *(text, start, end, best_label(scores), max(scores.values()), dict(scores)),
                *(categories.get((start, end)), doc, [] if _LINKS in doc.user_data else None),
            )
            for start, end, text, scores in doc.user_data.get(key, ())
        ]

    aspects, opinions = build(AspectSentiment, _ASPECT_SENTIMENTS), build(Opinion, _OPINIONS)
    aspect_at, opinion_at = (
        {each.offsets: each for each in found} for found in (aspects, opinions)
    )
    for opinion_offsets, aspect_offsets in linked_spans(doc):
        opinion, aspect = opinion_at.get(opinion_offsets), aspect_at.get(aspect_offsets)
        if opinion and aspect:
            opinion.aspects.append(aspect)
            aspect.opinions.append(opinion)
    stored = doc.user_data
    return (
        aspects if _ASPECT_SENTIMENTS in stored else None,
        opinions if _OPINIONS in stored else None,
    )


def get_aspect_sentiments(doc: Doc) -> list[AspectSentiment] | None:
    return get_judgements(doc)[0]


def get_opinions(doc: Doc) -> list[Opinion] | None:
    return get_judgements(doc)[1]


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


def get_aspect_matrix(
    doc: Doc, only_mentioned: bool = False
) -> dict[str, CategorySentiment] | None:
    if _ASPECT_MATRIX not in doc.user_data:
        return None
    categories, classes, *cells = doc.user_data[_ASPECT_MATRIX]
    matrix = {}
    for category, values, places in zip(categories, *cells, strict=True):
        polarity = classes[values.index(max(values))]
        if only_mentioned and polarity == NOT_MENTIONED:
            continue
        scores = dict(zip(classes, values, strict=True))
        evidence = [span_at(doc, *place) for place in places]
        matrix[category] = CategorySentiment(polarity, scores[polarity], scores, evidence)
    return matrix


def set_emotions(doc: Doc, emotions: Emotions) -> None:
    doc.user_data[_EMOTIONS] = [emotions.labels, emotions.scores]


def get_emotions(doc: Doc) -> Emotions | None:
    stored = doc.user_data.get(_EMOTIONS)
    return stored and Emotions([*stored[0]], dict(stored[1]))
