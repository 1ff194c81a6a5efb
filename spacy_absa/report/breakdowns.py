"""Complaints against the user's own columns: stars, dates and groups."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from .findings import Finding
from .shares import Gap, Share, chance_of_rise, gap
from .tally import spelling_key

SHOWN, TESTED, MAX_GROUPS, MAX_PERIODS = 10, 200, 50, 12
LATEST_PART = 0.25


class Column(NamedTuple):
    """A number for each review, or NaN, and the filled cells that could not be read."""

    name: str
    values: Any
    unread: list[str]

    @property
    def known(self) -> Any:
        return ~np.isnan(self.values)


def read_column(name: str, cells: Sequence[str], parsed: Mapping[str, float], what: str) -> Column:
    unread = [cell for cell in cells if cell and cell not in parsed]
    column = Column(name, np.array([parsed.get(cell, np.nan) for cell in cells], float), unread)
    if len(unread) >= column.known.sum():
        found = f"such as {unread[0]!r:.60}" if unread else "only empty cells"
        raise InputError(f"Expected {what} in the column {name!r}, but it has {found}.")
    return column


def star_costs(ratings: Column, complaints: Sequence[Finding]) -> list[tuple[Finding, Gap]]:
    """The top complaints, by the stars that they lose in all."""
    costs = []
    for finding in complaints[:SHOWN]:
        makes = np.zeros(len(ratings.values), bool)
        makes[finding.reviews] = True
        if found := gap(*(ratings.values[ratings.known & some] for some in (makes, ~makes))):
            costs.append((finding, found))
    return sorted(costs, key=lambda cost: cost[1].size * cost[1].share.part)


class Trend(NamedTuple):
    finding: Finding
    before: Share
    after: Share
    is_rising: bool
    periods: list[float | None]


class Trends(NamedTuple):
    first: datetime.date
    split: datetime.date
    last: datetime.date
    shown: list[Trend]


def trends(dates: Column, complaints: Sequence[Finding]) -> Trends | None:
    """The latest quarter of the reviews against the rest: those that rise, then the commonest."""
    days = np.sort(dates.values[dates.known])
    if days[0] == days[-1]:
        return None
    split = max(days[int(len(days) * (1 - LATEST_PART))], days[days > days[0]][0])
    later = int((days >= split).sum())
    count = int(min(MAX_PERIODS, len(np.unique(days)), max(2, len(days) // 20)))
    totals, edges = np.histogram(days, count)
    tested = [finding for finding in complaints[:TESTED] if len(finding.reviews) > 1]
    found = []
    for finding in tested:
        own = dates.values[finding.reviews]
        before = Share(int((own < split).sum()), len(days) - later)
        after = Share(int((own >= split).sum()), later)
        rises = after.value > before.value and chance_of_rise(before, after) < 0.05 / len(tested)
        counts = zip(np.histogram(own[~np.isnan(own)], edges)[0], totals, strict=True)
        periods = [part / total if total else None for part, total in counts]
        found.append(Trend(finding, before, after, rises, periods))
    found.sort(key=lambda trend: trend.is_rising * (trend.before.value - trend.after.value))
    shown = found[: max(SHOWN, sum(trend.is_rising for trend in found))]
    first, middle, last = (datetime.date.fromordinal(int(d)) for d in (days[0], split, days[-1]))
    return Trends(first, middle, last, shown)


class Group(NamedTuple):
    name: str
    complaining: Share
    stars: float | None
    rated: int
    shares: list[Share]
    worst: list[tuple[str, Share]]


class Comparison(NamedTuple):
    column: str
    complaints: Sequence[Finding]
    groups: list[Group]
    others: int


def compare_groups(
    name: str,
    cells: Sequence[str],
    complaints: Sequence[Finding],
    complaining: Finding,
    ratings: Column | None,
) -> Comparison:
    """The largest groups. Names that differ only in letter case or script are one."""
    spellings = Counter(cells)
    names: dict[str, str] = {}
    same = {s: names.setdefault(spelling_key(s), s) for s, _ in spellings.most_common()}
    sizes = Counter(map(same.__getitem__, cells)).most_common(MAX_GROUPS)
    places = {group: i for i, (group, _) in enumerate(sizes)}
    of_review = np.array([places.get(same[cell], len(sizes)) for cell in cells])
    findings = [complaining, *complaints]
    counts = np.stack(
        [np.bincount(of_review[f.reviews], minlength=len(sizes) + 1) for f in findings]
    )
    groups = []
    for i, (group, size) in enumerate(sizes):
        overall, own = Share(int(counts[0, i]), size), counts[1:, i]
        top = np.argsort(-own, kind="stable")[:3]
        worst = [(complaints[j].name, Share(int(own[j]), size)) for j in top if own[j]]
        rated = ratings.values[ratings.known & (of_review == i)] if ratings else ()
        stars = float(np.mean(rated)) if len(rated) else None
        groups.append(
            Group(group, overall, stars, len(rated), [Share(int(n), size) for n in own[:4]], worst)
        )
    return Comparison(name, complaints[:4], groups, len(names) - len(sizes))
