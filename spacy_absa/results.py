"""Typed results. A Doc stores plain values, so that it can be serialised, and these are views."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Struct
from spacy.tokens import Doc, Span

from . import records, storage
from .records import KIND_OF, CategoryPolarity, Kind, Polarity, TextLanguage
from .storage import Offsets as Offsets
from .storage import by_span, key_of, store, store_by_span, stored

# Span groups. Only gold Docs have mentions: the spans of each category, under its name.
ASPECTS, OPINIONS, MENTIONS = "aspects", "opinions", "mentions"
POLARITIES = ("negative", "neutral", "positive")
NOT_MENTIONED, MIXED = "not_mentioned", "mixed"
EMOTIONS = ("happiness", "sadness", "anger", "fear", "surprise")
SEPARATOR = "#"  # Between a category and its class, in a label.
_ASPECT_SENTIMENTS, _OPINIONS = storage.ASPECT_SENTIMENTS, storage.OPINIONS
_LINKS = key_of("links")
_SPAN_CATEGORIES = key_of("span_categories")
_ASPECT_LABELS = key_of("aspect_labels")
_SENTIMENT = key_of("sentiment")
_TEXT_CLASS = key_of("text_class")
_TOPICS = key_of("topics")
_ASPECT_MATRIX = key_of("aspect_matrix")
_EMOTIONS = key_of("emotions")
_POINTS = key_of("points")
_LANGUAGE = key_of("language")


class View(Struct, frozen=True):
    """A result that points into its Doc. It compares, prints and serialises as `to_dict()`.

    As a dataclass it would be serialised field by field: the Doc, and links that go round.
    """

    def to_dict(self) -> Mapping[str, Any]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_dict() == other.to_dict()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.to_dict().items())
        return f"{type(self).__name__}({fields})"

    # FastAPI calls dict() on a result, or hands it to pydantic if the route has a return type.

    def keys(self) -> Iterable[str]:
        return self.to_dict().keys()

    def __getitem__(self, name: str) -> Any:
        return self.to_dict()[name]

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> Any:
        from pydantic_core import core_schema

        serialization = core_schema.plain_serializer_function_ser_schema(plain)
        return core_schema.any_schema(serialization=serialization)

    @property
    def __pydantic_serializer__(self) -> Any:
        from pydantic_core import SchemaSerializer

        return SchemaSerializer(self.__get_pydantic_core_schema__())


class Judgement(View, frozen=True):
    """A stretch of a text, and its polarity. Offsets count Unicode code points."""

    text: str
    start_char: int
    end_char: int
    polarity: Polarity
    confidence: float
    scores: dict[str, float]
    category: str | None
    doc: Doc

    @property
    def offsets(self) -> Offsets:
        return self.start_char, self.end_char

    @property
    def span(self) -> Span:
        return span_at(self.doc, self.start_char, self.end_char, self._label())

    def _label(self) -> str:
        return self.polarity

    def _judged(self) -> records.Judged:
        return {**_place(self), **_verdict(self), "category": self.category}


J = TypeVar("J", bound=Judgement)


class AspectSentiment(Judgement, frozen=True):
    """What a text says about one term, and the words that say it."""

    opinions: "list[Opinion] | None"
    label: str | None  # The label that its span was given, such as ORG.

    def _label(self) -> str:
        return self.label or self.polarity

    def to_dict(self) -> records.AspectRecord:
        return {**self._judged(), "opinions": _linked(self.opinions)}


class Opinion(Judgement, frozen=True):
    """Words of praise or complaint, and the terms that they judge, which may be none."""

    aspects: list[AspectSentiment] | None
    kind: Kind | None
    theme: str | None
    vector: str | None  # Signed bytes in base64

    def to_dict(self) -> records.OpinionRecord:
        return {
            **self._judged(),
            "aspects": _linked(self.aspects),
            "kind": self.kind,
            "theme": self.theme,
            "vector": self.vector,
        }


class Point(NamedTuple):
    kind: Kind | None
    theme: str | None = None
    vector: str | None = None


def _linked(others: Sequence[Judgement] | None) -> list[records.Linked] | None:
    return None if others is None else [{**_place(o), "polarity": o.polarity} for o in others]


def _verdict(said: "Judgement | Sentiment") -> records.Verdict:
    return {"polarity": said.polarity, "confidence": said.confidence, "scores": {**said.scores}}


def _place(span: Span | Judgement) -> records.Place:
    return {"text": span.text, "start_char": span.start_char, "end_char": span.end_char}


@dataclass(frozen=True, slots=True)
class Sentiment:
    """What a text says as a whole."""

    polarity: Polarity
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


class CategorySentiment(View, frozen=True):
    """What a text says about one category, and where."""

    polarity: CategoryPolarity
    confidence: float
    scores: dict[str, float]
    evidence: list[Span]

    def to_dict(self) -> records.CategoryRecord:
        return {
            "polarity": self.polarity,
            "confidence": self.confidence,
            "scores": {**self.scores},
            "evidence": [_place(span) for span in self.evidence],
        }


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


def _judge(scores: Mapping[str, float]) -> tuple[Polarity, float, dict[str, float]]:
    best = best_label(scores)
    return cast(Polarity, best), scores[best], dict(scores)


def _store_judged(doc: Doc, key: str, judged: Iterable[tuple[Span, dict[str, float]]]) -> None:
    rows = ([span.start_char, span.end_char, span.text, scores] for span, scores in judged)
    store(doc, key, sorted(rows, key=lambda row: row[:2]))


def set_aspect_sentiments(doc: Doc, judged: Iterable[tuple[Span, dict[str, float]]]) -> None:
    _store_judged(doc, _ASPECT_SENTIMENTS, judged := [*judged])
    labels = {(s.start_char, s.end_char): s.label_ for s, p in judged if has_own_label(s, p)}
    if labels or _ASPECT_LABELS in doc.user_data:
        store_by_span(doc, _ASPECT_LABELS, labels)


def set_opinions(doc: Doc, judged: Iterable[tuple[Span, dict[str, float]]]) -> None:
    _store_judged(doc, _OPINIONS, judged)


def has_own_label(span: Span, scores: Mapping[str, float]) -> bool:
    """Whether its label is one like ORG, which no polarity replaces."""
    return bool(span.label) and span.label_ not in scores


def set_links(doc: Doc, pairs: Iterable[tuple[Span, Span]]) -> None:
    """Each pair is an opinion and an aspect that it judges."""
    rows = ([o.start_char, o.end_char, a.start_char, a.end_char] for o, a in pairs)
    store(doc, _LINKS, sorted(rows))


def set_span_categories(doc: Doc, categories: Mapping[Offsets, str]) -> None:
    store_by_span(doc, _SPAN_CATEGORIES, categories)


def get_span_categories(doc: Doc) -> dict[Offsets, str]:
    return by_span(stored(doc), _SPAN_CATEGORIES)


def set_points(doc: Doc, points: Mapping[Offsets, Point]) -> None:
    """A request is never positive, so that share of its probability goes to neutral."""
    store_by_span(doc, _POINTS, {offsets: [*point] for offsets, point in points.items()})
    requests = {offsets for offsets, point in points.items() if point.kind == "request"}
    for start, end, _, scores in stored(doc)[_OPINIONS] if requests else ():
        if (start, end) in requests and {"neutral", "positive"} <= scores.keys():
            scores["neutral"], scores["positive"] = scores["neutral"] + scores["positive"], 0.0
    polarities = opinion_polarities(doc) if requests else {}
    for i, span in enumerate(doc.spans.get(OPINIONS, ()) if requests else ()):
        if (offsets := (span.start_char, span.end_char)) in requests:
            span.label_ = polarities[offsets]
            doc.spans[OPINIONS][i] = span


def opinion_polarities(doc: Doc) -> dict[Offsets, str]:
    return {(a, b): best_label(scores) for a, b, _, scores in stored(doc).get(_OPINIONS, ())}


def judged_spans(doc: Doc) -> list[tuple[Offsets, str]]:
    """Each aspect and opinion, with its polarity."""
    data = stored(doc)
    rows = (row for key in (_ASPECT_SENTIMENTS, _OPINIONS) for row in data.get(key, ()))
    return [((start, end), best_label(scores)) for start, end, _, scores in rows]


def linked_spans(doc: Doc) -> list[tuple[Offsets, Offsets]]:
    """Each opinion with each aspect that it judges."""
    return [((a, b), (c, d)) for a, b, c, d in stored(doc).get(_LINKS, ())]


Judgements = tuple[list[AspectSentiment] | None, list[Opinion] | None]


def get_judgements(doc: Doc) -> Judgements:
    return _build_judgements(doc, stored(doc))


def _build_judgements(doc: Doc, data: Mapping[Any, Any]) -> Judgements:
    categories, labels = by_span(data, _SPAN_CATEGORIES), by_span(data, _ASPECT_LABELS)
    linked = _LINKS in data

    def build(view: type[J], row: Sequence[Any], **own: Any) -> J:
        start, end, text, scores = row
        return view(text, start, end, *_judge(scores), categories.get((start, end)), doc, **own)

    aspects = [
        build(
            AspectSentiment, row, opinions=[] if linked else None, label=labels.get(tuple(row[:2]))
        )
        for row in data.get(_ASPECT_SENTIMENTS, ())
    ]
    points, opinions = by_span(data, _POINTS), []
    for row in data.get(_OPINIONS, ()):
        kind, theme, vector = points.get(tuple(row[:2])) or Point(KIND_OF.get(best_label(row[3])))
        own = {"kind": kind, "theme": theme, "vector": vector}
        opinions.append(build(Opinion, row, aspects=[] if linked else None, **own))
    aspect_at: dict[Offsets, Any] = {aspect.offsets: aspect for aspect in aspects}
    opinion_at: dict[Offsets, Any] = {opinion.offsets: opinion for opinion in opinions}
    for a, b, c, d in data.get(_LINKS, ()):
        opinion, aspect = opinion_at.get((a, b)), aspect_at.get((c, d))
        if opinion and aspect:
            opinion.aspects.append(aspect)
            aspect.opinions.append(opinion)
    return aspects if _ASPECT_SENTIMENTS in data else None, opinions if _OPINIONS in data else None


def get_aspect_sentiments(doc: Doc) -> list[AspectSentiment] | None:
    return get_judgements(doc)[0]


def get_opinions(doc: Doc) -> list[Opinion] | None:
    return get_judgements(doc)[1]


def get_span_aspect_sentiments(span: Span) -> list[AspectSentiment] | None:
    return _inside(span, _judgements_near(span)[0])


def get_span_opinions(span: Span) -> list[Opinion] | None:
    return _inside(span, _judgements_near(span)[1])


def _inside(span: Span, found: list[J] | None) -> list[J] | None:
    start, end = span.start_char, span.end_char
    return found and [each for each in found if start <= each.start_char and each.end_char <= end]


def _judgements_near(span: Span) -> Judgements:
    """Those that start in a span, and all that their links lead to.

    To build every one for each sentence of a long text would take minutes.
    """
    data, reach, wider = {**stored(span.doc)}, None, (span.start_char, span.end_char)
    between = partial(storage.rows_between, span.doc)
    while wider != reach:
        low, high = reach = wider
        links = between(_LINKS, low, high) + between(_LINKS, low, high, column=2)
        starts = [low, high, *(start for link in links for start in link[::2])]
        wider = min(starts), max(starts)
    keys = {_ASPECT_SENTIMENTS, _OPINIONS, _LINKS, _SPAN_CATEGORIES, _ASPECT_LABELS, _POINTS}
    data |= {key: between(key, low, high) for key in data.keys() & keys}
    return _build_judgements(span.doc, data)


def set_sentiment(doc: Doc, scores: dict[str, float]) -> None:
    store(doc, _SENTIMENT, scores)


def get_sentiment(doc: Doc) -> Sentiment | None:
    scores = stored(doc).get(_SENTIMENT)
    return Sentiment(*_judge(scores)) if scores else None


def set_text_class(doc: Doc, scores: dict[str, float]) -> None:
    """The scores of a `topic_sentiment` whose labels aren't polarities."""
    store(doc, _TEXT_CLASS, scores)


def get_text_class(doc: Doc) -> Sentiment | None:
    scores = stored(doc).get(_TEXT_CLASS)
    return Sentiment(*_judge(scores)) if scores else None


def set_topics(doc: Doc, topics: Iterable[tuple[int, list[str], float]]) -> None:
    store(doc, _TOPICS, [[*topic] for topic in topics])


def get_topics(doc: Doc) -> list[Topic] | None:
    rows = stored(doc).get(_TOPICS)
    return None if rows is None else [Topic(i, [*words], weight) for i, words, weight in rows]


def set_aspect_matrix(doc: Doc, matrix: StoredMatrix) -> None:
    store(doc, _ASPECT_MATRIX, [*matrix])


def get_aspect_matrix(
    doc: Doc, only_mentioned: bool = False
) -> dict[str, CategorySentiment] | None:
    if (parts := stored(doc).get(_ASPECT_MATRIX)) is None:
        return None
    categories, classes, *cells = parts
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
    store(doc, _EMOTIONS, [emotions.labels, emotions.scores])


def get_emotions(doc: Doc) -> Emotions | None:
    parts = stored(doc).get(_EMOTIONS)
    return Emotions([*parts[0]], dict(parts[1])) if parts else None


def set_language(doc: Doc, language: TextLanguage | None) -> None:
    store(doc, _LANGUAGE, language)


def stored_language(doc: Doc) -> TextLanguage | None:
    return stored(doc).get(_LANGUAGE)


def withhold_answers(doc: Doc) -> None:
    """It then has no aspects or opinions, and None for every other answer."""
    judged = stored(doc).keys() & {_ASPECT_SENTIMENTS, _OPINIONS}
    storage.forget(doc)
    for key in judged:
        store(doc, key, [])
    for key in doc.spans.keys() & {ASPECTS, OPINIONS}:
        if not doc.spans[key].attrs.get("given"):
            doc.spans[key] = []
