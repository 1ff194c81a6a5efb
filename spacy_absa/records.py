"""Plain records, as `analyze` yields them and result files hold them. Imports no spaCy."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, TypeVar, get_args

from msgspec import Meta
from typing_extensions import TypedDict  # pydantic refuses typing's own before Python 3.12.

T = TypeVar("T")
Count = Annotated[int, Meta(ge=0, lt=2**31)]

Polarity = Literal["negative", "neutral", "positive"]
CategoryPolarity = Literal[Polarity, "mixed", "not_mentioned"]
Kind = Literal["complaint", "praise", "request", "lukewarm"]
TextLanguage = Literal["zh", "en", "mixed", "other"]

KINDS: tuple[Kind, ...] = get_args(Kind)
# What an opinion is, unless a pipeline finds that it is a request.
KIND_OF: dict[str, Kind] = {"negative": "complaint", "positive": "praise", "neutral": "lukewarm"}

# A type checker sees the shipped labels. What reads, writes or validates a record sees any string,
# since a user's pipeline may have others.
if TYPE_CHECKING:
    OpenPolarity = Polarity
    OpenCategoryPolarity = CategoryPolarity
    OpenKind = Kind
    OpenLanguage = TextLanguage
else:
    OpenPolarity = OpenCategoryPolarity = OpenKind = OpenLanguage = str


class Place(TypedDict):
    text: str
    start_char: Count
    end_char: Count


class Linked(Place):
    polarity: OpenPolarity


class Verdict(TypedDict):
    polarity: OpenPolarity
    confidence: float
    scores: dict[str, float]


class Judged(Place, Verdict):
    category: str | None


class AspectRecord(Judged):
    opinions: list[Linked] | None


class OpinionRecord(Judged):
    aspects: list[Linked] | None
    kind: OpenKind | None
    theme: str | None
    vector: str | None


class CategoryRecord(TypedDict):
    polarity: OpenCategoryPolarity
    confidence: float
    scores: dict[str, float]
    evidence: list[Place]


class EmotionsRecord(TypedDict):
    labels: list[str]
    scores: dict[str, float]


class TopicRecord(TypedDict):
    id: Count
    words: list[str]
    weight: float


class Answers(TypedDict):
    """An answer is None if the pipeline lacks its component, or the text has an error."""

    text: str | None
    aspects: list[AspectRecord] | None
    opinions: list[OpinionRecord] | None
    categories: dict[str, CategoryRecord] | None
    sentiment: Verdict | None
    emotions: EmotionsRecord | None
    topics: list[TopicRecord] | None
    language: OpenLanguage | None


class _Stamped(Answers):
    model: str
    format_version: Count


class Record(_Stamped, total=False):
    """The schema of results. A result file adds each text's row, and the user's other columns."""

    error: str | None
    row: Annotated[int, Meta(ge=0, le=2**63 - 1)]
    fields: dict[str, Any]


FORMAT_VERSION = 2
ANSWERS = tuple(Answers.__annotations__)[1:]
SURROGATE = re.compile("[\ud800-\udfff]")

TEXTS_PER_CHUNK, CHARACTERS_PER_CHUNK = 512, 60_000


class Mark(NamedTuple):
    start: int
    end: int
    polarity: str
    is_term: bool


def chunked(items: Iterable[T], length: Callable[[T], int]) -> Iterator[list[T]]:
    """Enough texts to run at full speed, and few enough to hold in memory."""
    chunk: list[T] = []
    size = 0
    for item in items:
        chunk.append(item)
        size += length(item)
        if len(chunk) == TEXTS_PER_CHUNK or size >= CHARACTERS_PER_CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def encodable(text: str) -> str:
    """Half of a surrogate pair can't be written to a file, so U+FFFD takes its place."""
    return SURROGATE.sub("\ufffd", text)


def is_withheld(record: Record) -> bool:
    """Whether it is in another language, and the pipeline therefore gave no answers."""
    return record.get("language") == "other" and not any(map(record.get, ANSWERS[:-1]))


def termless_opinions(record: Record) -> list[OpinionRecord]:
    return [opinion for opinion in record["opinions"] or () if not opinion["aspects"]]


def mark_of(judged: Linked | Judged, is_term: bool) -> Mark:
    return Mark(judged["start_char"], judged["end_char"], judged["polarity"], is_term)


def marks_of(record: Record) -> list[Mark]:
    """The opinions, and then the aspects, which are drawn over them."""
    kinds = (record["opinions"], False), (record["aspects"], True)
    return [mark_of(judged, is_term) for some, is_term in kinds for judged in some or ()]


def segments(
    text: str, marks: Iterable[Mark], start: int = 0, end: int | None = None
) -> Iterator[tuple[str, Mark | None]]:
    """Cut text[start:end] where its marks change. Of two that overlap, the later one shows."""
    end = len(text) if end is None else end
    over = {i: mark for mark in marks for i in range(max(start, mark.start), min(end, mark.end))}
    changes = (j for i in over for j in (i, i + 1) if over.get(j) != over.get(j - 1))
    for a, b in pairwise(sorted({start, end, *changes})):
        yield text[a:b], over.get(a)
