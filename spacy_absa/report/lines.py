"""Sorting points into the lines that a report ranks."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..errors import InputError
from ..files.theme_table import SEPARATOR, OwnTheme
from ..lang.scripts import HAN
from ..records import KINDS
from .examples import match_examples
from .features import Space
from .issues import Part, find_issues, general_points
from .points import NONE, Points, groups
from .reader import Reader
from .tally import spelling_key

RANKED_KINDS = ("complaint", "request", "praise")
HIDDEN = -2
_SAME_ISSUE = 0.8


@dataclass(eq=False)
class Line:
    """Something that reviews say. Its section is a kind, a side of categories, or emotions."""

    section: str
    name: str
    # The numbers of its texts, in order.
    texts: Any = None
    # The themes that it counts, and in quotation marks the issues that fit none.
    includes: list[str] = field(default_factory=list)
    # Typical words, each with the number of its text.
    quotes: list[tuple[int, str]] = field(default_factory=list)


class Sorting:
    """`line_of` gives each point's place in `lines`, or NONE, or HIDDEN.

    The analyst's terms, examples and categories choose first, and themes take the rest.
    """

    def __init__(
        self,
        points: Points,
        reader: Reader,
        lang: str,
        own: Sequence[OwnTheme] = (),
        categories: Collection[str] = (),
    ) -> None:
        """`categories` are the analyst's own."""
        self.lines: list[Line] = []
        self.line_of = np.full(len(points), NONE, np.int32)
        self._points, self._reader, self._places = points, reader, dict[tuple[str, str], int]()
        self._lang = lang
        self._names = {
            spelling_key(name): theme.chinese if lang == "zh" else theme.name
            for theme in reader.themes
            for name in (theme.chinese, theme.name)
        }
        self._is_general, self._has_vector = general_points(points), points.vectors.any(axis=1)
        for kind in RANKED_KINDS:
            self._sort(kind, [theme for theme in own if theme.kind in ("", kind)], categories)
        for place, some in groups(self.line_of, np.arange(len(points))):
            if place >= 0:
                self.lines[place].texts = np.unique(points["text"][some])
                self.lines[place].quotes = [*_quotes(points, some, self._lang)]

    def shown(self, name: str) -> str:
        """A shipped theme's name in the page's language, and any other as it is."""
        return self._names.get(spelling_key(name), name)

    def key(self, name: str) -> str:
        return spelling_key(self.shown(name))

    def _sort(self, kind: str, own: list[OwnTheme], categories: Collection[str]) -> None:
        self._kind, self._own = kind, own
        self._owners = {
            self.key(item): theme
            for theme in sorted(own, key=lambda theme: bool(theme.kind))
            for item in theme.includes or [theme.name]
        }
        some = np.flatnonzero(self._points["kind"] == KINDS.index(kind))
        placed = some[self._has_vector[some]]
        space = Space(self._points, placed) if len(placed) else None
        issues = find_issues(self._points, some, space, self._reader.theme_vectors)
        self._by_terms(some[~self._is_general[some]])
        self._by_examples(space, issues)
        self._by_categories(some, categories)
        for parts in issues:
            names = [self.shown(theme) if theme else self._quoted(each) for theme, each in parts]
            for name, part in zip(names, parts, strict=True):
                self._put_found(part.points, name, names[0])
        self._by_words(some[~(self._has_vector | self._is_general)[some]])

    def _free(self, some: Any) -> Any:
        return some[self.line_of[some] == NONE]

    def _put(self, some: Any, owner: OwnTheme, included: str | None = None) -> None:
        """Those of them that nothing has taken yet."""
        some = self._free(np.asarray(some))
        if owner.hide:
            self.line_of[some] = HIDDEN
        elif len(some):
            place = self._places.setdefault((self._kind, self.key(owner.name)), len(self.lines))
            if place == len(self.lines):
                self.lines.append(Line(self._kind, self.shown(owner.name)))
            self.line_of[some] = place
            self.lines[place].includes += [included] if included else []

    def _put_found(self, some: Any, name: str, leader: str | None = None) -> None:
        """Under the analyst's row that includes it, and otherwise wherever its leader goes."""
        owner = self._owners.get(self.key(name)) or self._owners.get(self.key(leader or name))
        self._put(some, owner or OwnTheme(leader or name), name)

    def _by_terms(self, some: Any) -> None:
        owners = {spelling_key(term): theme for theme in self._own for term in theme.terms}
        taken: dict[OwnTheme, list[int]] = defaultdict(list)
        for point in some if owners else ():
            if owner := owners.get(spelling_key(self._points.subject(point))):
                taken[owner].append(point)
        for owner, members in taken.items():
            self._put(members, owner)

    def _by_examples(self, space: Space | None, issues: list[list[Part]]) -> None:
        """A new name with nothing else in its row is its own example."""
        known = {*map(self.key, [*self._points.themes, *self._points.categories, *self._names])}
        described = [
            row
            for row in self._own
            if row.examples or not (row.includes or row.terms or self.key(row.name) in known)
        ]
        if described and not self._reader.themes:
            raise InputError(
                f"The theme {described[0].name!r} needs a pipeline with opinion_themes, to read "
                "its examples. Name one with --model."
            )
        if described and space:
            issue_of = np.full(len(self._points), NONE)
            for place, parts in enumerate(issues):
                issue_of[np.concatenate([part.points for part in parts])] = place
            phrases = [[theme.name, *theme.examples] for theme in described]
            found = match_examples(space, issue_of[space.some], phrases, self._reader)
            for place, members in groups(found, space.some):
                if place != NONE:
                    self._put(members, described[place])

    def _by_categories(self, some: Any, categories: Collection[str]) -> None:
        for code, members in groups(self._points["category"][some], some) if categories else ():
            if code != NONE and self._points.categories[code] in categories:
                self._put_found(members, self._points.categories[code])

    def _quoted(self, some: Any) -> str:
        """A new issue's name. In another month it has other quotes than the analyst's row."""
        words = next((words for _, words in _quotes(self._points, some, self._lang)), "…")
        name = f"“{SEPARATOR.sub(_comma, words)}”"
        listed = [item for theme in self._own for item in theme.includes if is_quoted(item)]
        if not listed or not self._reader.themes or self.key(name) in self._owners:
            return name
        cosines = self._reader.phrases([item[1:-1] for item in listed]) @ self._points.centre(some)
        return listed[cosines.argmax()] if cosines.max() >= _SAME_ISSUE else name

    def _by_words(self, some: Any) -> None:
        """Only spelling is left to go by for a point with no theme and no vector."""
        spellings = defaultdict(list)
        for point in self._free(some):
            if words := self._points.subject(point):
                spellings[spelling_key(words)].append(point)
        for members in spellings.values():
            self._put_found(members, SEPARATOR.sub(_comma, self._points.subject(members[0])))


def _comma(separator: re.Match[str]) -> str:
    """A name must stay whole in a list of the analyst's table."""
    return "," if separator[0].isascii() else "，"


def is_quoted(name: str) -> bool:
    return name[0] + name[-1] == "“”" and bool(name[1:-1].strip())


def _quotes(points: Points, some: Any, lang: str, most: int = 3) -> Iterator[tuple[int, str]]:
    """Of the most typical, first those in the page's language and long enough to say something."""
    central = points.central(some)
    central = central[: max(most, min(30, len(central) // 3))]
    found = {points.quote(point): int(points["text"][point]) for point in central}

    def faults(words: str) -> tuple[bool, bool]:
        return bool(HAN.search(words)) != (lang == "zh"), not 12 <= len(words.encode()) <= 90

    for words in sorted(filter(None, found), key=faults)[:most]:
        yield found[words], words if len(words) <= 120 else f"{words[:119]}…"
