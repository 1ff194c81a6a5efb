"""CSV and TSV, as people save them."""

import csv
import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import count, islice

from ..errors import InputError
from .cells import Cells
from .table import (
    SAMPLE_ROWS,
    Line,
    Table,
    extent,
    filled,
    find_header,
    grid_table,
    has_name,
    looks_like_names,
)
from .text_files import Lines

MAX_CELL_CHARACTERS = 20_000_000
_SEPARATORS = "\t,;|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_INCHES = re.compile(r'(?<![\d/])\d\d?"$')
# A cell that needs its quotes, and a quote that no program would leave in the middle of a cell.
_NEEDED_QUOTES = re.compile(r'(^|[\t,;|])"[^"\t,;|]*([\t,;|]|"")([^"]|"")*"([\t,;|\r\n]|$)')
_LONE_QUOTE = re.compile(r'[^"\t,;|](?<![,;|] )"[^"\t,;|\r\n]')


def read_delimited(
    lines: Lines, known: Collection[str], *, header: bool, ragged: bool, quotes: str
) -> Table:
    """`quotes` is "auto", "csv" if they enclose cells, or "text" if they are part of them."""
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    hint = _EXCEL_HINT.match(next(lines(), ""))

    def body() -> Iterator[str]:
        return islice(lines(), 1 if hint else 0, None)

    separator, top = _choose_separator(body, hint[1] if hint else _SEPARATORS, known)
    grid = partial(_split, body, separator, top, quotes, cache(partial(_quotes_cells, body)))
    return grid_table(grid, known, header=header, ragged=ragged)


def _lenient(lines: Lines, separator: str) -> list[Line]:
    sample: list[Line] = []
    with suppress(csv.Error):
        sample += islice(filled(enumerate(csv.reader(lines(), delimiter=separator))), SAMPLE_ROWS)
    return sample


def _choose_separator(lines: Lines, choices: str, known: Collection[str]) -> tuple[str, Cells]:
    """The one under which a header and most rows agree, and that header."""

    def merit(separator: str) -> tuple[tuple[float, ...], Cells]:
        if not (sample := _lenient(lines, separator)):
            return (), [""]
        number, top = find_header(sample, known)
        fits = [len(cells) > 1 and extent(cells) <= len(top) for n, cells in sample if n >= number]
        agreeing, named = sum(fits) / len(fits), has_name(top, known)
        splits = agreeing >= 0.5 and len(top) > 1
        likely = splits and (named or looks_like_names(top))
        return (likely and named, likely, named, splits, len(top) == 1, agreeing, len(top)), top

    merits = {separator: merit(separator) for separator in choices}
    best = max(merits, key=lambda separator: merits[separator][0])
    return best, merits[best][-1]


def _quotes_cells(lines: Lines) -> bool:
    """Whether the lines with quotes show a program that quotes its cells properly."""
    quoted = [*islice((line for line in lines() if '"' in line), 1000)]
    shown = next(lines()).startswith('"') or any(map(_NEEDED_QUOTES.search, quoted))
    return shown and not any(map(_LONE_QUOTE.search, quoted))


def _split(
    lines: Lines, separator: str, top: Cells, quotes: str, proper: Callable[[], bool]
) -> Iterator[Line]:
    """A line whose quotes don't pair up is read with them as text, if it then fits the header."""
    source, taken, again = lines(), list[str](), deque[str]()

    def next_line() -> str:
        taken.append(again.popleft() if again else next(source, ""))
        return taken[-1]

    width = len(top)
    start_reader = partial(
        csv.reader,
        delimiter=separator,
        quoting=csv.QUOTE_NONE if quotes == "text" else csv.QUOTE_MINIMAL,
        skipinitialspace=width > 1 and all(cell[:1] == " " for cell in top[1:]),
        strict=True,
    )
    reader = start_reader(iter(next_line, ""))
    for number in count(1):
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = taken[0].rstrip("\r\n").split(separator)
            if quotes != "auto" or len(cells) != width:
                raise InputError(
                    f"Row {number} has a double quote that is not closed properly ({error}): "
                    f"{taken[0]!r:.200}. Correct it, or if no cell is in quotes, use --quotes text."
                ) from None
            cells = [_unquoted(cell) for cell in cells]
            again.extendleft(filter(None, reversed(taken[1:])))
            reader = start_reader(iter(next_line, ""))
        else:
            if quotes == "auto" and len(taken) > 1 and _are_rows(taken, separator, width, proper):
                raise InputError(
                    f"A double quote in row {number} joins {len(taken)} lines that look like rows "
                    "of their own. If they are, use --quotes text, and otherwise --quotes csv."
                )
        yield number, cells


def _unquoted(cell: str) -> str:
    """A cell of a line with stray quotes, which may itself be quoted properly."""
    return cell[1:-1] if re.fullmatch('"[^"]*"', cell) else cell


def _are_rows(lines: Iterable[str], separator: str, width: int, proper: Callable[[], bool]) -> bool:
    """Whether the lines of one row could as well be rows of their own, between two stray quotes."""
    rows = [line.rstrip("\r\n").split(separator) for line in lines if line.strip()]
    if len(rows) < 2 or any(len(cells) != width for cells in rows):
        return False
    if width == 1:
        return bool(_INCHES.search(rows[-1][0])) or not proper()
    shapes = [[_DIGITS.sub("0", cell) for cell in column] for column in zip(*rows, strict=True)]
    if separator == "\t" or any(len({*found}) == 1 and "0" in found[0] for found in shapes):
        return True
    # A number at the start or the end, where the other lines have none, is that of one row.
    for own, *others in (shapes[0], shapes[-1][::-1]):
        if own == "0" and "0" not in "".join(others):
            return False
    in_prose = any(cell.startswith(" ") for cells in rows for cell in cells[1:])
    return not (in_prose and proper())
