"""A table, and finding the header of a grid of cells."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from ..records import encodable
from .cells import Cells, InputError, cell_text, is_blank, listing, name_key

Line = tuple[int, Cells]
Row = tuple[int, dict[str, Any]]

SAMPLE_ROWS = 200
_TITLE_ROWS = 30
# A number, a sentence or the second half of one.
_NOT_A_NAME = re.compile(r"[\d\W]+$| \w|.*[.!,。！，…]\s*$|.*[，。！]|(\S+\s+){5}|[^\x00-\xff]{14}")


@dataclass
class Table:
    """`rows` gives each row that isn't empty, with the number that Excel shows for it."""

    columns: list[str]
    rows: Callable[[], Iterator[Row]]
    has_header: bool = True
    # About how many rows there are, where reading them has nothing more to check.
    size: int | None = None

    @cached_property
    def sample(self) -> list[dict[str, Any]]:
        return [cells for _, cells in islice(self.rows(), SAMPLE_ROWS)]

    def count(self) -> int:
        """Reads every row if that could show a fault."""
        return sum(1 for _ in self.rows()) if self.size is None else self.size


def filled(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if not all(map(is_blank, line[1])))


def _filled_places(cells: Cells) -> Iterator[int]:
    return (i for i, cell in enumerate(cells) if not is_blank(cell))


def extent(cells: Cells) -> int:
    return max(_filled_places(cells), default=-1) + 1


def has_name(cells: Cells, known: Collection[str]) -> bool:
    return any(name_key(cell_text(cell)) in known for cell in cells)


def looks_like_names(cells: Cells) -> bool:
    return not any(_NOT_A_NAME.match(cell_text(cell)) for cell in cells if not is_blank(cell))


def find_header(sample: Sequence[Line], known: Collection[str]) -> Line:
    """The first row that is as wide as most are, unless one near the top has a known name.

    A row of one cell above wider ones is a title, whatever it says.
    """
    widths = Counter(extent(cells) for _, cells in sample)
    usual = max(widths, key=lambda width: (widths[width], width))
    wide = next(line for line in sample if extent(line[1]) >= usual)
    named = [line for line in sample[:_TITLE_ROWS] if has_name(line[1], known)]
    # Below the first wide row, a name that comes again is a value, such as "review" or "reply".
    likely = (n for n in named if n[0] <= wide[0] or (len(named) == 1 and looks_like_names(n[1])))
    return next((line for line in likely if extent(line[1]) >= min(usual, 2)), wide)


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def column_names(header: Cells) -> list[str]:
    """A column with no name goes by its letter, and a repeated name gets a number."""
    names: dict[str, None] = {}
    for i, cell in enumerate(header):
        base = name = encodable(cell_text(cell).strip()) or column_letter(i)
        copies = 1
        while name in names:
            copies += 1
            name = f"{base} ({copies})"
        names[name] = None
    return [*names]


def grid_table(
    lines: Callable[[], Iterator[Line]], known: Collection[str], *, header: bool, ragged: bool
) -> Table:
    """`known` has the keys of names that the header may hold.

    Cells past the header's end get a column if the grid may be `ragged`, and are otherwise a fault.
    """
    sample = list(islice(filled(lines()), SAMPLE_ROWS))
    if not sample:
        return Table([], lambda: iter(()), size=0)
    above, top = find_header(sample, known) if header else (0, [])
    if not header or ragged:
        width = max(extent(cells) for number, cells in sample if number >= above)
        top = (top + [None] * width)[:width]
    elif not any(extent(cells) > extent(top) for _, cells in sample):
        top = top[: extent(top)]
    columns = column_names(top)
    used = {i for number, cells in sample if number >= above for i in _filled_places(cells)}
    unused = [name for i, name in enumerate(columns) if i not in used]

    def rows() -> Iterator[Row]:
        for number, cells in filled(line for line in lines() if line[0] > above):
            names = columns
            if len(cells) > len(names) and extent(cells) > len(names):
                if not ragged:
                    raise InputError(
                        f"Row {number} has {extent(cells)} cells, but the table has "
                        f"{len(names)} columns: {listing(names)}. A cell that holds the separator "
                        "needs double quotes around it. For one text a line, use --format lines."
                    )
                names = column_names(columns + [None] * (extent(cells) - len(columns)))
            row = dict(zip(names, cells + [None] * len(names), strict=False))
            for name in unused:
                if is_blank(row[name]):
                    del row[name]
            yield number, row

    return Table([name for name in columns if name not in unused], rows, header)
