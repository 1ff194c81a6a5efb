"""Ratings and dates, as people's exports spell them."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from dateutil import parser

from ..errors import InputError
from ..files.cells import listing

DateOrder = Literal["auto", "dmy", "mdy", "ymd"]

_SCORE = re.compile(
    r"(?:(-)|\D{,12}?)(\d{1,3}(?:[.,]\d+)?)(?:\D*|\D*[/a-z ]\D*?(\d{1,3})(?:\.0)?\D*)"
)
_CHINESE_STARS = re.compile("([一二三四五])[颗顆]?星")
_SHEET_ERROR = re.compile(r"#div/0|err:|错误:|錯誤:")  # Those of Excel and LibreOffice with a digit
# Ratings above a usual scale are codes, such as 99 for no answer, if they are rarer than this.
_STRAY_SHARE = 0.05
_TIME = re.compile(
    r"[T ,]*(?:at |[上下]午 ?)?\d{1,2}[:时時]\d\d(?:[:分]\d\d(?:[.,]\d+)?)?[分秒]?"
    r" ?(?:[ap]\.?m\b\.?)? ?(?:Z|UTC|GMT)?(?:[+-]\d\d:?(?:\d\d)?)?",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"(?<![\d/.-])(\d{4}) ?[-/.年] ?(\d\d?)(?!\d) ?(?:[-/.月] ?(\d\d?))?")
_PACKED = re.compile(r"(\d{4})(\d\d)(\d\d)(?:T?\d{6})?")
_SHORT = re.compile(r"(?<![\d/.-])(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?!\d)")
_MONTHS = parser.parserinfo()
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_UNIX_EPOCH = datetime.date(1970, 1, 1)


class _Rating(NamedTuple):
    value: float
    out_of: int | None = None


def parse_ratings(cells: Iterable[str], scale: int | None = None) -> dict[str, float]:
    """Those that can be read, and are on the column's one scale, whose top is `scale`."""
    counts = Counter(cells)
    read = {cell: rating for cell in sorted(counts) if (rating := _parse_rating(cell))}
    scale = scale or _infer_scale(read, counts)
    found = {
        cell: value
        for cell, (value, out_of) in read.items()
        if value <= scale and out_of in (None, scale)
    }
    # From -2 to 2 is a scale, but -1 beside 5 stands for no answer.
    highest = max(found.values(), default=0)
    lowest = -highest if -highest in found.values() else 0
    return {cell: value for cell, value in found.items() if value >= lowest}


def _parse_rating(cell: str) -> _Rating | None:
    """4, 4,5, 4/5, "4.0 out of 5 stars", 80%, 4星, 四星 or ★★★★☆."""
    text = unicodedata.normalize("NFKC", cell).strip().lower()
    half = 0.5 * ("半" in text)
    if (score := _SCORE.fullmatch(text)) and not _SHEET_ERROR.match(text):
        value = float((score[1] or "") + score[2].replace(",", ".")) + half
        return _Rating(value, 100 if "%" in text else int(score[3] or 0) or None)
    if stars := _CHINESE_STARS.match(text):
        return _Rating("一二三四五".index(stars[1]) + 1 + half)
    if re.fullmatch("[★⭐*][★⭐*\ufe0f ]*☆*", text):
        return _Rating(len(re.findall("[★⭐*]", text)))
    return None


def _infer_scale(read: dict[str, _Rating], counts: Counter[str]) -> int:
    """The one that cells name, or else the smallest usual one that holds nearly all of them."""
    named = {out_of: cell for cell, (_, out_of) in read.items() if out_of}
    bare = {cell: r.value for cell, r in read.items() if not r.out_of and 0 < r.value <= 100}
    total = sum(counts[cell] for cell in read if cell in bare or read[cell].out_of)

    def share(low: float, high: float = 100) -> float:
        return sum(counts[cell] for cell, value in bare.items() if low < value <= high) / (
            total or 1
        )

    clash = [*named.values()]
    if len(named) == 1:
        (scale,) = named
        # Beside 8/10, numbers that never pass 5 are likely to be stars.
        smaller = any(top < scale and not share(top) for top in (5, 10))
        if bare and (smaller or share(scale) >= _STRAY_SHARE):
            clash.append(max(bare, key=bare.__getitem__))
    else:
        scale = next(top for top in (5, 10, 100) if share(top) < _STRAY_SHARE)
        # Few ratings out of 100 are 10 or less, though many out of 20 are.
        if scale == 100 and share(0, 10) >= 0.25 and share(20):
            clash += [pick(bare, key=bare.__getitem__) for pick in (min, max)]
    if len(clash) > 1:
        raise InputError(
            f"The ratings {listing(clash)} seem to be on different scales. Correct the column, or "
            "give the highest rating with --rating-scale, and the others count as empty."
        )
    return scale


def parse_dates(spellings: Collection[str], order: DateOrder) -> dict[str, float]:
    """The day number of each that can be read. One date such as 13/01/2026 settles the order."""
    days = {s: _TIME.sub("", unicodedata.normalize("NFKC", s)).strip() for s in spellings}
    distinct = sorted({*days.values()})
    order = _infer_order(distinct) if order == "auto" else order
    found = {}
    for text in distinct:
        try:
            if 1970 < (date := _parse_date(text, order)).year < 2100:  # Others stand for none.
                found[text] = date.toordinal()
        except (ValueError, OverflowError):
            continue
    return {spelling: found[day] for spelling, day in days.items() if day in found}


def _infer_order(texts: Iterable[str]) -> DateOrder:
    matches = [found for found in map(_SHORT.search, texts) if found]
    firsts, lasts = ({found[i] for found in matches} for i in (1, 3))
    if all(len(last) == 2 for last in lasts) and len(firsts) < len(lasts):
        raise InputError(
            f"{matches[0][0]} could start or end with the year. Use --date-order ymd, dmy or mdy."
        )
    dates = [(int(found[1]), int(found[2]), found[0]) for found in matches]
    day_first = next((text for a, b, text in dates if a > 12 >= b), None)
    month_first = next((text for a, b, text in dates if b > 12 >= a), None)
    unclear = next((text for a, b, text in dates if a != b), None)
    if day_first and month_first:
        raise InputError(
            f"{day_first} starts with the day, but {month_first} with the month. Correct the "
            "column, or use --date-order dmy or mdy to read only one kind."
        )
    if unclear and not (day_first or month_first):
        raise InputError(
            f"{unclear} could start with the day or the month. Use --date-order dmy or mdy."
        )
    return "dmy" if day_first else "mdy"


def _parse_date(text: str, order: DateOrder) -> datetime.date:
    if found := _YEAR_FIRST.search(text) or _PACKED.fullmatch(text):
        return datetime.date(int(found[1]), int(found[2]), int(found[3] or 1))
    if found := _SHORT.search(text):
        parts = dict(zip(order, map(int, found.groups()), strict=True))
        return datetime.date(parts["y"] + 2000 * (parts["y"] < 100), parts["m"], parts["d"])
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        return _EXCEL_EPOCH + datetime.timedelta(days=float(text))
    if re.fullmatch(r"\d{10}(\d{3})?(\.\d+)?", text):
        return _UNIX_EPOCH + datetime.timedelta(seconds=int(text[:10]))
    if not any(map(_MONTHS.month, re.findall("[A-Za-z]+", text))):
        raise ValueError(text)
    # With no year or month of its own, a date would take the default's, and is refused.
    defaults = datetime.datetime(1, 1, 1), datetime.datetime(2, 3, 1)
    one, other = (parser.parse(text, default=d, fuzzy=True, ignoretz=True) for d in defaults)
    if one != other:
        raise ValueError(text)
    return one.date()
