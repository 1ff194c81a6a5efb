"""The user's columns of ratings, dates and products: those that are named, or beyond doubt."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..files.cells import find_name, listing, name_key
from .tally import Cells, Tally, spelling_key
from .values import DateOrder, parse_dates, parse_ratings


class _Role(NamedTuple):
    option: str
    # The names that leave no doubt, and the words of those that do.
    sure: str
    possible: str


_REVIEW = "(reviews?|comment|[评評][论論价價])"
ROLES = {
    "ratings": _Role(
        "--rating-column",
        f"({_REVIEW}|overall|user)?((star)?ratings?|stars?|[评評]分|星[级級]|打分)|reviewscore",
        "rating|^stars?|stars?$|score|[评評打得]分|星",
    ),
    "dates": _Role(
        "--date-column",
        f"{_REVIEW}?(date(time)?|time(stamp)?|日期|[时時][间間])|(created|posted|reviewed)(at|on)",
        "date|time(stamp)?$|^at$|日期|[时時][间間]",
    ),
    "products": _Role(
        "--group-by",
        "(product|[产產商]品)(name|名[称稱]?)?",
        "product|^(item|sku|shop|store|app|brand|model|branch)(name|id)?$|[产產商]品|店|品牌",
    ),
}
# The share of a column's filled cells that must be read, for it to be used unasked.
_SURE_SHARE = 0.9


@dataclass(frozen=True)
class Asked:
    """The column that the user names for each role, and how to read it."""

    names: Mapping[str, str | None]
    guess: bool = True
    rating_scale: int | None = None
    date_order: DateOrder = "auto"

    def wants(self, name: str) -> bool:
        return any(self.could_be(name, role) for role in ROLES)

    def could_be(self, name: str, role: str) -> bool:
        if named := self.names.get(role):
            return name_key(name) == name_key(named)
        patterns = ROLES[role]
        return self.guess and bool(
            re.search(f"^({patterns.sure})$|{patterns.possible}", name_key(name))
        )


class Column(NamedTuple):
    """For each review a number, or NaN. Those of products are places in `labels`."""

    name: str
    values: Any
    is_guess: bool
    labels: list[str]
    # How often each cell stands that could not be read.
    unread: Counter[str]

    @property
    def known(self) -> Any:
        return ~np.isnan(self.values)


def choose_columns(tally: Tally, asked: Asked) -> tuple[dict[str, Column], list[str]]:
    """By their roles, and a word on each that was passed over."""
    chosen, doubts = {}, []
    taken = {name_key(name) for name in asked.names.values() if name}
    for role, (option, sure, _) in ROLES.items():
        found = {c.name: c for n, c in tally.columns.items() if c and asked.could_be(n, role)}
        if named := asked.names.get(role):
            cells = found[find_name(named, [*found] or [*tally.columns])]
            chosen[role] = _read(cells, tally.size, role, asked)
            continue
        found = {n: c for n, c in found.items() if name_key(n) not in taken and c.spellings}
        plain = [name for name in found if re.fullmatch(sure, name_key(name))]
        if len(plain) == 1:
            try:
                chosen[role] = _read(found[plain[0]], tally.size, role, asked)
            except InputError as error:
                doubts.append(f"Not using {plain[0]!r} as the {role}. {error}")
        elif found:
            doubts.append(f"If the {role} are in {listing(plain or found)}, add {option}.")
    return chosen, doubts


def _read(cells: Cells, size: int, role: str, asked: Asked) -> Column:
    codes, is_guess = cells.codes(size), not asked.names.get(role)
    sizes = np.bincount(codes, minlength=len(cells.spellings)).tolist()
    counts = Counter({cell: n for cell, n in zip(cells.spellings, sizes, strict=True) if n})
    labels: list[str] = []
    if role == "ratings":
        parsed = parse_ratings(counts.elements(), asked.rating_scale)
    elif role == "dates":
        parsed = parse_dates(counts, asked.date_order)
    else:
        labels, parsed = _products(counts)
    unread = Counter({cell: n for cell, n in counts.items() if cell and cell not in parsed})
    read = sum(counts[cell] for cell in parsed if cell)
    if read <= (_SURE_SHARE if is_guess else 0.5) * (read + unread.total()):
        found = f"such as {next(iter(unread))!r:.60}" if unread else "only empty cells"
        raise InputError(f"Expected {role} in the column {cells.name!r}, but it has {found}.")
    values = np.array([parsed.get(cell, np.nan) for cell in cells.spellings], float)[codes]
    return Column(cells.name, values, is_guess, labels, unread)


def _products(counts: Counter[str]) -> tuple[list[str], dict[str, float]]:
    """Names that differ only in letter case or script are one, under the commonest spelling."""
    names: dict[str, str] = {}
    same = {cell: names.setdefault(spelling_key(cell), cell) for cell, _ in counts.most_common()}
    places = {names[key]: place for place, key in enumerate(sorted(names))}
    return [*places], {cell: places[name] for cell, name in same.items()}
