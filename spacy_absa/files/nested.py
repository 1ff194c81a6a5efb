"""Objects inside objects, as columns with names such as `review.text`."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from .cells import Cells, name_key
from .table import Row, Table

_ROWS_FOR_COLUMNS = 2000


def is_objects(value: Any) -> bool:
    return isinstance(value, list) and dict in map(type, value)


def flatten(cells: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    if not prefix and dict not in map(type, cells.values()):
        return cells
    flat: dict[str, Any] = {}
    for key, value in cells.items():
        name = f"{prefix}{key}"
        if isinstance(value, dict):
            inner = flatten(value, f"{name}.") or {name: None}
        else:
            inner = {name: value}
        for name, cell in inner.items():
            while name in flat:  # A key may have a dot of its own.
                name += " (2)"
            flat[name] = cell
    return flat


def object_table(rows: Callable[[], Iterator[Row]]) -> Table:
    return Table(_columns(cells for _, cells in rows()), rows, nested=True)


def _columns(objects: Iterable[Collection[str]]) -> list[str]:
    """A key that later objects spell in another way is the same column."""
    columns: dict[str, None] = {}
    for keys in islice(objects, _ROWS_FOR_COLUMNS):
        if new := [key for key in keys if key not in columns]:
            absent = {name_key(name) for name in columns if name not in keys}
            columns |= dict.fromkeys(key for key in new if name_key(key) not in absent)
    return [*columns]


def flat_table(table: Table) -> Table:
    flat = object_table(lambda: ((number, flatten(cells)) for number, cells in table.rows()))
    # An object that is null in some rows is no column of its own.
    parents = {name[:i] for name in flat.columns for i, mark in enumerate(name) if mark == "."}
    empty = {name for name in parents if all(cells.get(name) is None for cells in flat.sample)}
    columns = [name for name in flat.columns if name not in empty]
    return replace(table, columns=columns, rows=flat.rows)


def listed_cells(parent: str, values: Iterable[Any]) -> dict[str, Cells]:
    """The columns of the objects in a column of lists, with their first cells."""
    objects = (item for value in values for item in _items(parent, value))
    columns: dict[str, Cells] = {}
    for cells in islice(objects, _ROWS_FOR_COLUMNS):
        for name, cell in cells.items():
            columns.setdefault(name, []).append(cell)
    return columns


def _items(parent: str, value: Any) -> Iterator[dict[str, Any]]:
    for item in value if isinstance(value, list) else [value]:
        if item is not None:
            yield flatten({parent: item})


def spread_table(table: Table, parent: str) -> Table:
    """A row for each object in a column's lists, such as each product's reviews."""

    def objects() -> Iterator[dict[str, Any]]:
        for _, cells in table.rows():
            shared = {n: cell for n, cell in cells.items() if n != parent and not is_objects(cell)}
            yield from (shared | item for item in _items(parent, cells.get(parent)))

    spread = object_table(lambda: enumerate(objects(), start=1))
    return replace(spread, guesses=table.guesses)
