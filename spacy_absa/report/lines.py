"""Sorting points into the lines that a report ranks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..errors import InputError
from ..files.theme_table import SEPARATOR, OwnTheme
from ..lang.scripts import HAN
from ..records import KINDS
from .clusters import NEAR, find_clusters
from .examples import match_examples
from .merging import merge_confused
from .points import NONE, Points, groups
from .reader import Reader
from .tally import spelling_key

RANKED_KINDS = ("complaint", "request", "praise")
HIDDEN = -2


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
        general = [i for i, name in enumerate(points.themes) if name.endswith(" overall")]
        overall = [i for i, name in enumerate(points.categories) if name == "overall"]
        self._is_general = np.isin(points["theme"], general) | (
            (points["theme"] == NONE) & np.isin(points["category"], overall)
        )
        for kind in RANKED_KINDS:
            self._kind, self._own = kind, [theme for theme in own if theme.kind in ("", kind)]
            self._owners = {
                self.key(item): theme
                for theme in sorted(self._own, key=lambda theme: bool(theme.kind))
                for item in theme.includes or [theme.name]
            }
            self._by_terms()
            self._by_examples()
            self._by_categories(categories)
            self._by_themes()
            self._by_clusters()
            self._by_words()
        for place, some in groups(self.line_of, np.arange(len(points))):
            if place >= 0:
                self.lines[place].texts = np.unique(points["text"][some])
                self.lines[place].quotes = [*_quotes(points, some, self._lang)]

    def shown(self, name: str) -> str:
        """A shipped theme's name in the page's language, and any other as it is."""
        return self._names.get(spelling_key(name), name)

    def key(self, name: str) -> str:
        return spelling_key(self.shown(name))

    def _free(self, general: bool = False) -> Any:
        free = (self._points["kind"] == KINDS.index(self._kind)) & (self.line_of == NONE)
        return np.flatnonzero(free if general else free & ~self._is_general)

    def _put(self, some: Any, owner: OwnTheme, included: str | None = None) -> None:
        if owner.hide:
            self.line_of[some] = HIDDEN
        elif len(some):
            place = self._places.setdefault((self._kind, self.key(owner.name)), len(self.lines))
            if place == len(self.lines):
                self.lines.append(Line(self._kind, self.shown(owner.name)))
            self.line_of[some] = place
            self.lines[place].includes += [included] if included else []

    def _put_found(self, some: Any, name: str, under: str | None = None) -> None:
        """Under its own name or its leader's, unless a row of the analyst's includes it."""
        self._put(some, self._owners.get(self.key(name)) or OwnTheme(under or name), name)

    def _by_terms(self) -> None:
        owners = {spelling_key(term): theme for theme in self._own for term in theme.terms}
        taken: dict[OwnTheme, list[int]] = defaultdict(list)
        for point in self._free() if owners else ():
            if owner := owners.get(spelling_key(self._points.subject(point))):
                taken[owner].append(point)
        for owner, some in taken.items():
            self._put(some, owner)

    def _by_examples(self) -> None:
        """A new name with nothing else in its row is its own example."""
        known = {*map(self.key, [*self._points.themes, *self._points.categories, *self._names])}
        described = [
            theme
            for theme in self._own
            if theme.examples
            or not (theme.includes or theme.terms or self.key(theme.name) in known)
        ]
        if described and not self._reader.themes:
            raise InputError(
                f"The theme {described[0].name!r} needs a pipeline with opinion_themes, to read "
                "its examples. Name one with --model."
            )
        if described and len(free := self._free(general=True)):
            phrases = [[theme.name, *theme.examples] for theme in described]
            found = match_examples(self._points, free, phrases, self._reader)
            for place, some in groups(found, free):
                if place != NONE:
                    self._put(some, described[place])

    def _by_categories(self, categories: Collection[str]) -> None:
        free = self._free(general=True)
        for code, some in groups(self._points["category"][free], free) if categories else ():
            if code != NONE and self._points.categories[code] in categories:
                self._put_found(some, self._points.categories[code])

    def _by_themes(self) -> None:
        free, unlisted = self._free(), list[tuple[str, Any]]()
        for code, some in groups(self._points["theme"][free], free):
            if code != NONE:
                if self.key(name := self.shown(self._points.themes[code])) in self._owners:
                    self._put_found(some, name)
                else:
                    unlisted.append((name, some))
        unlisted.sort(key=lambda theme: (-len(theme[1]), theme[0]))
        leaders = merge_confused(self._points, [some for _, some in unlisted])
        for (name, some), leader in zip(unlisted, leaders, strict=True):
            self._put_found(some, name, unlisted[leader][0])

    def _by_clusters(self) -> None:
        """In another month's file, an issue has other quotes than the one in the analyst's row."""
        points, free = self._points, self._free()
        clusters = find_clusters(points, free[points.vectors[free].any(axis=1)])
        listed = [item for theme in self._own for item in theme.includes if is_quoted(item)]
        for some in clusters:
            words = next((words for _, words in _quotes(points, some, self._lang)), "…")
            name = f"“{SEPARATOR.sub(',', words)}”"
            if listed and self._reader.themes and self.key(name) not in self._owners:
                cosines = self._reader.phrases([q[1:-1] for q in listed]) @ points.centre(some)
                name = listed[cosines.argmax()] if cosines.max() >= NEAR else name
            self._put_found(some, name)

    def _by_words(self) -> None:
        """Only spelling is left to go by for a point that no pipeline gave a vector."""
        free, spellings = self._free(), defaultdict(list)
        for point in free[~self._points.vectors[free].any(axis=1)]:
            if words := self._points.subject(point):
                spellings[spelling_key(words)].append(point)
        for some in spellings.values():
            self._put_found(some, SEPARATOR.sub(",", self._points.subject(some[0])))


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
