"""What the formats of workbooks share."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import IO, Any, NamedTuple
from xml.parsers import expat

from .cells import Cells
from .table import Line

MAX_COLUMNS = 16_384
# For each row where merged cells start, their columns and their last rows.
Merges = dict[int, list[tuple[int, int]]]
Style = Callable[[float], Any]

# Formats that go by a number alone. From 27 to 36 and from 50 to 58 they are East Asian.
_DATE_FORMATS = {*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)}
_DURATION_FORMAT = 46
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?!h+]|m+]|s+])[^]]*]')


class Sheet(NamedTuple):
    visible: bool
    lines: Callable[[], Iterator[Line]]
    # About how many rows it has, if that is known without reading them.
    size: Callable[[], int | None] = lambda: None


class XmlReader:
    """Parses a piece at a time and builds no tree, so that memory doesn't grow with the rows."""

    def __init__(self) -> None:
        self.found: list[Any] = []
        self.characters: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def end(self, tag: str) -> None:
        raise NotImplementedError

    def read(self, file: IO[bytes]) -> Iterator[Any]:
        """What `start` and `end` add to `found`."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = self.characters.append
        with file:
            more = True
            while more:
                more = bool(piece := file.read(1 << 16))
                parser.Parse(piece, not more)
                yield from self.found
                self.found.clear()


def check_column(index: int) -> None:
    if index >= MAX_COLUMNS:
        raise ValueError(f"a row has more than the {MAX_COLUMNS:,} columns that a sheet can hold")


def put(cells: Cells, index: int, value: Any) -> None:
    cells += [None] * (index + 1 - len(cells))
    cells[index] = value


def fill_merged(lines: Iterable[Line], merges: Merges) -> Iterator[Line]:
    """Repeats a merged cell down its rows. Not across, or a title would look like a header.

    `lines` has no empty rows, so a review that is merged over several rows stays one review.
    """
    repeated: dict[int, tuple[int, Any]] = {}
    for number, cells in lines:
        for column, (last, value) in [*repeated.items()]:
            if number <= last:
                put(cells, column, value)
            else:
                del repeated[column]
        for column, last in merges.get(number, ()):
            if column < len(cells):
                repeated[column] = last, cells[column]
        yield number, cells


def number(text: str | float) -> float:
    """A whole number is an int, with every digit."""
    if isinstance(text, str) and text.isdecimal():
        return int(text)
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def iso_date(text: str) -> datetime.datetime | str:
    with suppress(ValueError):
        return datetime.datetime.fromisoformat(text.removesuffix("Z"))
    return text


def number_style(key: int, code: str | None, from_1904: bool) -> Style | None:
    """What a number means in one of Excel's formats, if it is more than a number."""
    bare = _LITERALS.sub("", (code or "").lower()).partition(";")[0]
    if re.fullmatch("0{2,}", code or ""):
        return lambda value: str(value).zfill(len(bare)) if isinstance(value, int) else value
    if "[" in bare or (not code and key == _DURATION_FORMAT):
        return _duration
    if re.search("[ymdhs]", bare) or (not code and key in _DATE_FORMATS):
        return lambda days: _date(days, from_1904)
    return None


def _duration(days: float) -> Any:
    try:
        return datetime.timedelta(milliseconds=round(days * 86_400_000))
    except (OverflowError, ValueError):
        return days


def _date(days: float, from_1904: bool) -> Any:
    # Excel counts a 29 February 1900, which never was.
    epoch = (1904, 1, 1) if from_1904 else (1899, 12, 31 if days < 60 else 30)
    try:
        moment = datetime.datetime(*epoch) + _duration(days)
    except (OverflowError, TypeError):
        return days
    return moment.time() if 0 <= days < 1 else moment
