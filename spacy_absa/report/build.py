"""Everything that a report says, whatever form it is written in."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ..errors import InputError
from ..files.theme_table import OwnTheme
from ..lang.markup import shown
from ..records import KINDS
from .categories import SIDES, with_verdicts
from .columns import Asked, choose_columns
from .figures import Figures
from .lines import HIDDEN, RANKED_KINDS, Line, Sorting, is_quoted
from .periods import Grain, find_periods
from .reader import Reader
from .summary import summarise
from .tally import Tally
from .words import Lang, Words


class Report:
    def __init__(
        self,
        tally: Tally,
        reader: Reader,
        asked: Asked,
        own: Sequence[OwnTheme] = (),
        lang: Lang = "en",
        grain: Grain = "auto",
        watch: Callable[[Any], Iterable[Any]] = iter,
    ) -> None:
        """`watch` may show the progress through old results, which the pipeline reads again."""
        if not tally.size:
            why = " in Chinese or English" * bool(tally.left_out["foreign"])
            raise InputError(f"There is no analysed review{why}, so there is nothing to report.")
        self.tally, self.say, self._own, self._reader = tally, Words(lang), own, reader
        self.review_of = np.asarray(tally.review_of)
        self.columns, self.doubts = choose_columns(tally, asked)
        self.points = tally.points()
        reader.complete(self.points, watch)
        categories = {name for section, name in tally.tags if section in SIDES}
        self._own_categories = (
            set() if categories <= (reader.categories or categories) else categories
        )
        if self._own_categories:
            self.points = with_verdicts(self.points, tally.tags)
        self.sorting = Sorting(self.points, reader, lang, own, self._own_categories)
        found = sorted([*self.sorting.lines, *self._tag_lines()], key=lambda line: line.name)
        self.lines = [*self._totals(), *found]
        dates = self.columns.get("dates")
        self.periods = periods = find_periods(dates.values, grain) if dates else None
        self.period_names = (
            [self.say.date(periods.grain, start) for start in periods.starts] if periods else []
        )
        self.figures = Figures(self.lines, self.review_of, self.columns, periods)
        self.summary = summarise(self.figures, self.period_names, self.say)

    def _totals(self) -> Iterator[Line]:
        for kind in RANKED_KINDS:
            counts = (self.points["kind"] == KINDS.index(kind)) & (self.sorting.line_of != HIDDEN)
            yield Line("total", kind, np.unique(self.points["text"][counts]))

    def _tag_lines(self) -> Iterator[Line]:
        for (section, name), texts in self.tally.tags.items():
            if section not in SIDES:
                yield Line(section, self.say.phrases.get(f"emotion_{name}", name), texts)
            elif not self._own_categories:
                yield Line(section, self.category(name), texts)

    def category(self, name: str) -> str:
        return self._reader.chinese_categories.get(name, name) if self.say.lang == "zh" else name

    def scope(self) -> str:
        """The files, and the days that they cover."""
        files = self.tally.files
        parts = files if len(files) <= 3 else [self.say("files", n=len(files))]
        if dates := self.columns.get("dates"):
            ends = (int(end(dates.values)) for end in (np.nanmin, np.nanmax))
            first, last = (self.say.date("day", datetime.date.fromordinal(n)) for n in ends)
            parts = [*parts, self.say("span", first=first, last=last)]
        return " · ".join(parts)

    def notes(self) -> Iterator[str]:
        """What was counted and what was not."""
        say = self.say
        yield say("made_by", models=", ".join(filter(None, self.tally.models)) or "?")
        yield say("general")
        for role, column in self.columns.items():
            yield say(f"column_{role}" + "_guessed" * column.is_guess, name=column.name)
            if column.unread:
                example = next(iter(column.unread))[:60]
                yield say("unread", name=column.name, n=column.unread.total(), example=example)
            if lacking := int((~column.known).sum()):
                yield say(f"without_{role}", n=lacking)
        yield from (say(f"left_{why}", n=n) for why, n in self.tally.left_out.items() if n)
        if hidden := [theme.name for theme in self._own if theme.hide]:
            yield say("hidden", names=say("comma").join(dict.fromkeys(hidden)))

    def repeated(self, most: int = 5) -> list[tuple[str, int]]:
        """The commonest texts, such as a shop's placeholder."""
        texts = self.tally.texts
        _, firsts, counts = np.unique(texts.hashes, return_index=True, return_counts=True)
        top, least = np.lexsort((firsts, -counts))[:most], max(3, len(texts) / 200)
        return [(shown(texts[firsts[i]]), int(counts[i])) for i in top if counts[i] >= least]

    def unknown_themes(self) -> list[str]:
        """What the analyst's table includes that is no theme, perhaps by a slip."""
        found = (name for line in self.sorting.lines for name in line.includes)
        themes = (theme.name for theme in self._reader.themes)
        names = [*found, *themes, *self.points.themes, *self.points.categories]
        known = {*map(self.sorting.key, names)}
        listed = (item for theme in self._own for item in theme.includes if not is_quoted(item))
        return [item for item in listed if self.sorting.key(item) not in known]

    def theme_rows(self) -> Iterator[tuple[OwnTheme, int]]:
        """The analyst's rows as they were, and then one for what else each line includes."""
        key, figures = self.sorting.key, self.figures
        ranked = [figure for kind in RANKED_KINDS for figure in figures.ranked(kind)]
        sizes = {(f.line.section, key(f.line.name)): f.share.part for f in ranked}
        listed = set()
        for theme in self._own:
            kinds = [theme.kind] if theme.kind else RANKED_KINDS
            listed |= {(k, key(item)) for k in kinds for item in theme.includes or [theme.name]}
            yield theme, sum(sizes.get((kind, key(theme.name)), 0) for kind in kinds)
        for figure in ranked:
            line = figure.line
            if rest := [name for name in line.includes if (line.section, key(name)) not in listed]:
                yield OwnTheme(line.name, line.section, (*dict.fromkeys(rest),)), figure.share.part
