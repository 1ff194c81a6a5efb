"""Points: each praise, complaint or request in a text, with the term that it judges."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..lang.markup import shown
from ..lang.scripts import SPACE_IN_CHINESE

NONE = -1
# The text, kind, theme and category are numbers. With no term, a point has its own offsets again.
_PARTS = "text kind theme category start end term_start term_end"
POINT = np.dtype([(name, np.int32) for name in _PARTS.split()])
# How many characters may lie between a term and its opinion in a quote.
_GAP = 16
_CLAUSE_BYTES, _CLAUSE_END = 80, re.compile(r"[.,:](?!\d)|[!?\n，。！？；：…]")
_TYPICAL = 2000


def unit(vectors: Any) -> Any:
    vectors = np.asarray(vectors, np.float32)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)


def groups(keys: Any, members: Any) -> Iterator[tuple[int, Any]]:
    """Each distinct key, with the members that have it, in their order."""
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    return zip(distinct.tolist(), np.split(members[order], starts[1:]), strict=False)


def sample(members: Any, most: int) -> Any:
    """The same ones on every run."""
    if len(members) <= most:
        return members
    return np.sort(np.random.default_rng(0).choice(members, most, replace=False))


def quote(text: str, start: int, end: int, term_start: int, term_end: int) -> str:
    """An opinion with its term, on one line."""
    (a, b), (c, d) = sorted([(start, end), (term_start, term_end)])
    return _one_line(text[a : max(b, d)] if c - b <= _GAP else f"{text[a:b]} … {text[c:d]}")


def _one_line(words: str) -> str:
    return SPACE_IN_CHINESE.sub("", " ".join(shown(words).split()))


@dataclass
class Points:
    """A point with no vector has zeros. Methods take the numbers of some points."""

    table: Any
    vectors: Any
    text: Callable[[int], str]
    themes: list[str]
    categories: list[str]

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, part: str) -> Any:
        return self.table[part]

    def quote(self, point: int) -> str:
        """Its whole clause, unless that is long."""
        number, _, _, _, *offsets = self.table[point].tolist()
        text, start, end = self.text(number), min(offsets), max(offsets)
        before = _CLAUSE_END.split(text[max(0, start - _CLAUSE_BYTES) : start])[-1]
        after = _CLAUSE_END.split(text[end : end + _CLAUSE_BYTES])[0]
        clause = before + text[start:end] + after
        return _one_line(clause) if len(clause.encode()) < _CLAUSE_BYTES else quote(text, *offsets)

    def subject(self, point: int) -> str:
        """Its term, or else its opinion."""
        text, *_, start, end = self.table[point].tolist()
        return shown(self.text(text)[start:end]).strip()

    def words(self, some: Any) -> list[str]:
        """Each one's opinion and term."""
        found, number, text = [], NONE, ""
        for own, _, _, _, start, end, term_start, term_end in self.table[some].tolist():
            if own != number:
                number, text = own, self.text(own)
            found.append(shown(f"{text[start:end]} {text[term_start:term_end]}"))
        return found

    def directions(self, some: Any) -> Any:
        return unit(self.vectors[some])

    def centre(self, some: Any) -> Any:
        return unit(self.directions(sample(some, _TYPICAL)).sum(axis=0))

    def central(self, some: Any) -> Any:
        """Some of them, the most typical first."""
        some = sample(some, _TYPICAL)
        return some[np.argsort(-self.directions(some) @ self.centre(some), kind="stable")]
