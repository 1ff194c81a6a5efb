"""The reviews in a table, and what else each row says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from .cells import Cells, cell_items, cell_text, find_name, is_blank, name_key, plain_cell
from .nested import flat_table, is_objects, listed_cells, spread_table
from .sources import Reading, open_table
from .table import Row, Table
from .text_column import TEXT_NAMES, guess_column

# The field that tells which column a text is from, where several are analysed apart.
QUESTION = "text_column"


class Review(NamedTuple):
    row: int
    text: str
    aspects: list[str] | None
    fields: dict[str, Any]


@dataclass(frozen=True)
class Reviews:
    table: Table
    text_columns: list[str]
    aspects_column: str | None
    # Whether each of several columns is a text of its own, as a survey's answers are.
    apart: bool = False

    def __iter__(self) -> Iterator[Review]:
        for number, cells in self.table.rows():
            parts = {column: _take(cells, column) for column in self.text_columns}
            named = self.aspects_column
            aspects = cell_items(cells.get(named)) if named else None
            fields = plain_cell(cells)
            if not self.apart or len(parts) == 1:
                yield Review(number, _joined([*parts.values()]), aspects, fields)
                continue
            texts = {column: _joined([part]) for column, part in parts.items()}
            for column in [c for c in texts if texts[c].strip()] or self.text_columns[:1]:
                yield Review(number, texts[column], aspects, fields | {QUESTION: column})

    def count(self) -> int:
        return sum(1 for _ in self) if self.apart and self.text_columns[1:] else self.table.count()


def _joined(parts: list[Any]) -> str:
    if list in map(type, parts):  # Scrapers save a text as a list of its paragraphs.
        parts = [item for p in parts for item in (p if isinstance(p, list) else [p])]
    if len(parts) > 1:
        parts = [part for part in parts if not is_blank(part)]
    return "\n".join(map(cell_text, parts))


def _take(cells: dict[str, Any], column: str) -> Any:
    """Objects in JSON Lines need not all spell a key alike."""
    if column not in cells:
        column = next((name for name in cells if name_key(name) == name_key(column)), column)
    return cells.pop(column, None)


def open_reviews(
    path: Path, reading: Reading, text_columns: Sequence[str], aspects_column: str | None
) -> Reviews:
    parts = [part for given in text_columns for part in (given, *given.split(","))]
    table = open_table(path, {*map(name_key, parts)} or TEXT_NAMES, reading)
    if not table.sample:
        raise InputError(
            f"{path.name} has no reviews."
            + (" If its only row is one, use --no-header." if table.columns else "")
        )
    table = flat_table(table) if table.nested else table
    samples, parents = _samples(table)
    names = [*dict.fromkeys([*table.columns, *samples])]
    keys = {*map(name_key, names)}
    wanted = (n for g in text_columns for n in ([g] if name_key(g) in keys else g.split(",")))
    chosen = [*dict.fromkeys(find_name(name, names) for name in wanted)]
    aspects = find_name(aspects_column, names) if aspects_column else None
    if not chosen:
        chosen = [guess_column(table, {n: cells for n, cells in samples.items() if n != aspects})]
        if len(table.columns) > 1 or table.has_header:
            table.guesses.insert(0, f"the reviews are in the column {chosen[0]!r}")
    if len(lists := {parents[name] for name in chosen if name in parents}) > 1:
        raise InputError("Those columns are in different lists. Analyse one list at a time.")
    if lists:
        table = spread_table(table, *lists)
    if table.nested:
        table = replace(table, rows=partial(_rows_of_texts, table, chosen))
    return Reviews(table, chosen, aspects)


def _samples(table: Table) -> tuple[dict[str, Cells], dict[str, str]]:
    """The first cells of each column, and for each column inside a list, that list's column."""
    samples, parents = dict[str, Cells](), dict[str, str]()
    for name in table.columns:
        cells = [row.get(name) for row in table.sample]
        if any(map(is_objects, cells)):
            inside = listed_cells(name, cells)
            samples |= inside
            parents |= dict.fromkeys(inside, name)
        else:
            samples[name] = cells
    return samples, parents


def _rows_of_texts(table: Table, columns: list[str]) -> Iterator[Row]:
    """A row of another shape than the first would pass for textless, or have JSON as its text."""
    for number, cells in table.rows():
        for column in columns:
            if is_objects(cells.get(column)) or (column not in cells and _moved(column, cells)):
                raise InputError(
                    f"Row {number} has an object where a text belongs, or the reverse: expected "
                    f"a text under {column!r}, but got {cells!r:.200}. Name a key that holds a "
                    "text in every row with --text-column."
                )
        yield number, cells


def _moved(column: str, cells: dict[str, Any]) -> bool:
    return any(
        name.startswith(f"{column}.") or (column.startswith(f"{name}.") and cell)
        for name, cell in cells.items()
    )
