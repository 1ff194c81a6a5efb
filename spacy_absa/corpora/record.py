"""The labelled text that every reader yields, and edits that keep its offsets right."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import srsly

from ..results import POLARITIES

# Characters start..end become the string.
Edit = tuple[int, int, str]


class Aspect(NamedTuple):
    start: int
    end: int
    polarity: str  # Empty when it is unknown or conflicting.


class Word(NamedTuple):
    start: int
    end: int
    head: int  # The index of a word; its own for a root.
    dep: str


@dataclass(frozen=True)
class Record:
    """`aspects`, `words` and `cats` are None where they are not labelled."""

    text: str
    aspects: tuple[Aspect, ...] | None = None
    complete: bool = True  # Whether `aspects` lists every term.
    words: tuple[Word, ...] | None = None
    cats: dict[str, float] | None = None  # Labels of the whole text, as in doc.cats.
    original: "Record | None" = None  # What this is a translation of.

    def edited(self, edits: Sequence[Edit]) -> "Record":
        """Apply sorted edits, none of which overlaps another or crosses the end of a label."""
        kept = zip([0, *(e[1] for e in edits)], [*edits, (len(self.text), 0, "")], strict=True)
        text = "".join(self.text[done:start] + new for done, (start, _, new) in kept)
        growth = [0, *accumulate(len(new) - (end - start) for start, end, new in edits)]
        starts, ends = [e[0] for e in edits], [e[1] for e in edits]

        def moved(start: int, end: int) -> tuple[int, int]:
            return start + growth[bisect_right(ends, start)], end + growth[bisect_left(starts, end)]

        aspects = self.aspects and tuple(Aspect(*moved(*a[:2]), a.polarity) for a in self.aspects)
        words = self.words and tuple(Word(*moved(*w[:2]), w.head, w.dep) for w in self.words)
        return replace(self, text=text, aspects=aspects, words=words)

    def followed_by(self, separator: str, other: "Record") -> "Record":
        """Join two records that have the same kinds of labels."""
        other = other.edited([(0, 0, self.text + separator)])
        aspects = None if self.aspects is None else self.aspects + (other.aspects or ())
        words = self.words and self.words + tuple(
            word._replace(head=word.head + len(self.words)) for word in other.words or ()
        )
        return Record(other.text, aspects, self.complete and other.complete, words)


def write_records(path: Path, records: Iterable[Record]) -> None:
    """JSON Lines, which load twenty times faster than a DocBin with span groups."""
    fields = ("text", "aspects", "complete", "words", "cats")
    srsly.write_jsonl(path, ({name: getattr(r, name) for name in fields} for r in records))


def read_records(path: Path) -> list[Record]:
    """Every field but `text` may be left out."""
    records = []
    for number, fields in enumerate(srsly.read_jsonl(path), start=1):
        try:
            records.append(_checked_record(**fields))
        except (TypeError, ValueError) as error:
            raise ValueError(f"Record {number} of {path} is not valid: {error}") from error
    return records


def _checked_record(
    text: str,
    aspects: list[list[Any]] | None = None,
    complete: bool = True,
    words: list[list[Any]] | None = None,
    cats: dict[str, float] | None = None,
) -> Record:
    if words and (aspects is not None or cats):
        raise ValueError("a record with a tree cannot have other labels. Give them their own.")
    for start, end, *_ in (aspects or []) + (words or []):
        if not 0 <= start < end <= len(text):
            raise ValueError(f"the span ({start}, {end}) does not fit the text {text[:200]!r}.")

    def rows(kind: type, values: list[list[Any]] | None) -> tuple | None:
        return None if values is None else tuple(kind(*row) for row in values)

    return Record(text, rows(Aspect, aspects), complete, rows(Word, words), cats)


def merge_aspects(aspects: Iterable[Aspect]) -> tuple[Aspect, ...]:
    """One aspect for each span, in text order. Where its opinions disagree, it has no polarity."""
    found: dict[tuple[int, int], set[str]] = {}
    for start, end, polarity in aspects:
        found.setdefault((start, end), set()).add(polarity)
    return tuple(
        Aspect(*span, votes.pop() if len(votes) == 1 else "")
        for span, votes in sorted(found.items())
    )


def polarity_of(label: str) -> str:
    """Read a spelled-out or abbreviated polarity; any other label, such as conflict, is unknown."""
    prefix = label.strip().lower()[:3]
    return next((polarity for polarity in POLARITIES if polarity[:3] == prefix), "")
