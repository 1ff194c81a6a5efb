"""A table, and finding the header of a grid of cells."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any

from ..errors import InputError
from ..records import encodable
from .cells import Cells, cell_text, is_blank, listing, name_key

Line = tuple[int, Cells]
Row = tuple[int, dict[str, Any]]

SAMPLE_ROWS = 200
_TITLE_ROWS = 30
# A number, a sentence, the second half of one, or "Exported:".
_NOT_A_NAME = re.compile(
    r"[\d\W]+$| \w|.*[.!,:。！，：…]\s*$|.*[，。！]|(\S+\s+){5}|[^\x00-\xff]{14}"
)

# What Qualtrics and SurveyMonkey write in their further rows of headers.
_SURVEY_HEADER = re.compile(r"""\{["']ImportId["']|Open-Ended Response$""", re.IGNORECASE)
_SURVEY_IDS = ("startdate", "responseid", "respondentid")


@dataclass
class Table:
    """`rows` gives each row that isn't empty, with the number that Excel shows for it."""

    columns: list[str]
    rows: Callable[[], Iterator[Row]]
    has_header: bool = True
    # About how many rows there are, where reading them has nothing more to check.
    size: int | None = None
    # What was inferred about the file, for the user to check.
    guesses: list[str] = field(default_factory=list)
    # Whether cells may hold objects.
    nested: bool = False
    # The columns that a survey's second row of headers puts a question to.
    questions: Collection[str] = ()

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
    """The first row that is as wide as most are, unless another near the top has a known name."""
    usual = _commonest(extent(cells) for _, cells in sample)
    wide = next(line for line in sample if extent(line[1]) >= usual)
    # Below a row of names, a known name is a value, such as the "review" of a column of kinds.
    is_title = not looks_like_names(wide[1])
    top = sample[:_TITLE_ROWS] if is_title else sample[: sample.index(wide) + 1 + (usual == 1)]
    named = [line for line in top if has_name(line[1], known) and extent(line[1]) >= min(usual, 2)]
    named = [line for line in named if line is wide or looks_like_names(line[1])]
    return max(named, key=lambda line: extent(line[1]) >= usual, default=wide)


def _continues_header(top: Cells, cells: Cells) -> bool:
    """Whether it is a survey's header, or repeats names, as a header merged over two rows does."""
    texts = [cell_text(cell).strip() for cell in cells]
    pairs = [(name_key(cell_text(name)), text) for name, text in zip(top, texts, strict=False)]
    ids = [text for key, text in pairs if key in _SURVEY_IDS]
    return (
        any(map(_SURVEY_HEADER.match, texts))
        or (len(ids) > 1 and not re.search(r"\d", "".join(ids)))
        or sum(bool(key) and key == name_key(text) for key, text in pairs) > 1
    )


def _commonest(widths: Iterable[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width))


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
    body = [cells for number, cells in sample if number >= above]
    under = [line for line in sample if line[0] > above][: 2 * header]
    while under and not _continues_header(top, under[-1][1]):
        under.pop()
    repeat, second = top, under[0][1] if under else []
    top = [cell if not is_blank(cell) else other for cell, other in zip_longest(top, second)]
    last = under[-1][0] if under else above
    usual = _commonest(map(len, body))
    if ragged or not header:
        width = max(map(extent, body)) if ragged else usual
        top = (top + [None] * width)[:width]
    columns = column_names(top)
    used = {i for cells in body for i in _filled_places(cells)}
    kept = {i: name for i, name in enumerate(columns) if i in used}

    def rows() -> Iterator[Row]:
        lacking, width = 0, len(columns)
        for number, cells in filled(line for line in lines() if line[0] > last):
            if cells == repeat and len(repeat) > 1:  # Files that were joined together
                continue
            if not ragged and (lacking or len(cells) != width):
                _check_width(number, cells, columns, usual, lacking)
                lacking = width - len(cells) if usual >= width > len(cells) else 0
            if len(cells) == width == len(kept):
                yield number, dict(zip(columns, cells, strict=True))
                continue
            row = {name: cells[i] if i < len(cells) else None for i, name in kept.items()}
            if others := [i for i in _filled_places(cells) if i not in kept]:
                names = column_names(columns + [None] * (len(cells) - width))
                row |= {names[i]: cells[i] for i in others}
            yield number, row

    guesses = [f"the header is row {above}"] if above > sample[0][0] else []
    guesses += [f"the header goes on to row {last}"] if under else []
    asked = (name for name, cell in zip(columns, second, strict=False) if _is_question(cell))
    return Table([*kept.values()], rows, header, guesses=guesses, questions={*asked})


def _is_question(cell: Any) -> bool:
    return cell_text(cell).rstrip().endswith(("?", "？", "Open-Ended Response"))


def _check_width(number: int, cells: Cells, columns: list[str], usual: int, lacking: int) -> None:
    """`lacking` is how many cells the row before was short of."""
    if lacking and len(cells) == lacking + 1 < len(columns):
        raise InputError(
            f"Row {number} looks like the rest of the row before it. A cell that holds a line "
            "break needs double quotes around it."
        )
    if extent(cells) > len(columns) or len(cells) > max(usual, len(columns)):
        raise InputError(
            f"Row {number} has {len(cells)} cells, but the table has {len(columns)} columns: "
            f"{listing(columns)}. A cell that holds the separator needs double quotes around it. "
            "For one text a line, use --format lines."
        )
