"""One pass over results, keeping what the report counts and the quotes that it may show."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..errors import InputError
from ..files.cells import cell_text, find_name, name_key
from ..lang.markup import shown
from ..lang.scripts import fold
from ..records import Mark, Place, Record, is_withheld, mark_of, marks_of, termless_opinions
from ..results import MIXED

NEEDED_ANSWERS = ("aspects", "opinions", "categories", "emotions", "language")
SIDES = ("negative", "positive")
KIND_OF_OPINION = {"negative": "complaint", "positive": "praise"}
QUOTES = 8


class Quote(NamedTuple):
    confidence: float
    row: int
    text: str
    marks: Sequence[Mark]


class Mentions:
    """The reviews that say something, by their place in the tally, and its surest quotes."""

    __slots__ = ("least", "quotes", "reviews", "said")

    def __init__(self) -> None:
        self.reviews = array("i")
        self.quotes: dict[str, Quote] = {}
        self.said: Counter[str] = Counter()
        self.least = -1.0

    def add(self, review: int, confidence: float) -> bool:
        """Whether a quote is wanted."""
        self.reviews.append(review)
        return confidence > self.least

    def quote(self, quote: Quote) -> None:
        self.quotes.setdefault(quote.text, quote)
        if len(self.quotes) > QUOTES:
            del self.quotes[min(self.quotes.values()).text]
            self.least = min(self.quotes.values()).confidence


def spelling_key(text: str) -> str:
    return " ".join(fold(text).split())


class Tally:
    """A review is a row that has a text, was analysed, and is not ignored."""

    def __init__(self, records: Iterable[Record], columns: Sequence[str], ignored: Collection[str]):
        # By (kind, spelling, side), by (category, side), and by emotion.
        self.phrases: dict[tuple[str, str, str], Mentions] = defaultdict(Mentions)
        self.categories: dict[tuple[str, str], Mentions] = defaultdict(Mentions)
        self.emotions: dict[str, Mentions] = defaultdict(Mentions)
        self.texts: Counter[str] = Counter()
        self.left_out: Counter[str] = Counter()
        self.cells: dict[str, list[str]] = {column: [] for column in columns}
        self.models: dict[str, None] = {}
        self.size = 0
        self._names: dict[str, list[str]] = {}
        ignored_keys = {*map(spelling_key, ignored)}
        for record in records:
            text = record["text"] or ""
            self._note_fields(record["fields"])
            if "error" in record:
                self.left_out["errors"] += 1
            elif not text.strip():
                self.left_out["textless"] += 1
            elif is_withheld(record):
                self.left_out["foreign"] += 1
            elif ignored_keys and spelling_key(text) in ignored_keys:
                self.left_out["ignored"] += 1
            else:
                self._add(record, text)
        for column in columns:
            find_name(column, [*self._names])
        if not self.size:
            why = " in Chinese or English" * bool(self.left_out["foreign"])
            raise InputError(
                f"These results hold no analysed review{why}, so there is nothing to report."
            )

    def _note_fields(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._names:
                self._names[name] = [c for c in self.cells if name_key(c) == name_key(name)]

    def _add(self, record: Record, text: str) -> None:
        review, row, fields = self.size, record["row"], record["fields"]
        self.size += 1
        self.texts[text.strip()] += 1
        self.models[record.get("model") or ""] = None
        for column, cells in self.cells.items():
            name = column if column in fields else self._spelled(column, fields)
            cells.append(cell_text(fields.get(name)).strip())
        for aspect in record["aspects"] or ():
            if (side := aspect["polarity"]) in SIDES:
                mentions, opinions = (
                    self.phrases["term", shown(aspect["text"]), side],
                    aspect["opinions"],
                )
                for opinion in opinions or ():
                    mentions.said[shown(opinion["text"])] += opinion["polarity"] == side
                if mentions.add(review, aspect["confidence"]):
                    marks = [*(mark_of(o, False) for o in opinions or ()), mark_of(aspect, True)]
                    mentions.quote(Quote(aspect["confidence"], row, text, marks))
        for opinion in termless_opinions(record):
            if (side := opinion["polarity"]) in SIDES:
                mentions = self.phrases[KIND_OF_OPINION[side], shown(opinion["text"]), side]
                if mentions.add(review, opinion["confidence"]):
                    mentions.quote(
                        Quote(opinion["confidence"], row, text, [mark_of(opinion, False)])
                    )
        for name, said in (record["categories"] or {}).items():
            for each in SIDES if said["polarity"] == MIXED else [said["polarity"]]:
                mentions = self.categories[name, each]
                if each in SIDES and mentions.add(review, said["confidence"]):
                    marks = _evidence(record, said["evidence"], each)
                    mentions.quote(Quote(said["confidence"], row, text, marks))
        felt = record["emotions"] or {"labels": [], "scores": {}}
        for name in felt["labels"]:
            if self.emotions[name].add(review, score := felt["scores"].get(name, 0.0)):
                self.emotions[name].quote(Quote(score, row, text, []))

    def _spelled(self, column: str, fields: Iterable[str]) -> str:
        return next((name for name in fields if column in self._names[name]), column)


def _evidence(record: Record, places: list[Place], side: str) -> list[Mark]:
    """A category's evidence, without the spans that take the other side."""
    judged = {mark[:2]: mark for mark in marks_of(record)}
    offsets = ((place["start_char"], place["end_char"]) for place in places)
    marks = (judged.get(pair) or Mark(*pair, side, False) for pair in offsets)
    return [mark for mark in marks if mark.polarity == side]
