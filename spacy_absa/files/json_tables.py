"""JSON Lines, and the table in a JSON document."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ..errors import InputError
from .cells import name_key
from .nested import flatten, is_objects, listed_cells, object_table
from .table import Row, Table, column_names
from .text_column import names_status, names_text
from .text_files import Lines

IsText = Callable[[str], bool]

MAX_DOCUMENT_BYTES = 500_000_000
_MAX_DEPTH = 100
_DECODER = json.JSONDecoder(strict=False)  # Scrapers leave tabs in their strings.
_NOT_SPACE = re.compile(r"\S")


def read_json(path: Path, lines: Lines, known: Collection[str]) -> Table:
    top = [*islice((line for line in lines() if not line.isspace()), 2)]
    if not top or (len(top) == 2 and isinstance(_parse(top[0]), dict | str)):
        return object_table(partial(_line_rows, lines))
    one_line = len(top) == 1
    del top  # It may be the whole file.
    if (size := path.stat().st_size) > MAX_DOCUMENT_BYTES:
        raise InputError(
            f"{path.name} is one JSON document of {size / 1e6:,.0f} MB, and the limit is "
            f"{MAX_DOCUMENT_BYTES / 1e6:.0f} MB. Save it as JSON Lines, which has no limit."
        )
    values = _values(path, "".join(lines()))
    value = values[0] if len(values) == 1 else values
    if isinstance(value, list):
        inside = value and all(map(is_objects, value))  # Pages of results
        where, items = "", [item for page in value for item in page] if inside else value
    else:
        where, items = _unwrap(value, known) if isinstance(value, dict) else ("", [value])
        if one_line and items == [value]:
            return object_table(partial(_line_rows, lines))
    table = object_table(partial(_item_rows, items))
    table.has_header = not all(isinstance(item, list) for item in items)
    table.guesses += [f"the rows are under {where!r}"] if where else []
    return table


def _parse(line: str) -> Any:
    try:
        value = _DECODER.decode(line)
    except (ValueError, RecursionError):
        return None
    return None if line.count("[") + line.count("{") > _MAX_DEPTH and _too_deep(value) else value


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(_MAX_DEPTH + 1):
        inside = (v.values() if type(v) is dict else v for v in level if type(v) in (dict, list))
        level = [item for items in inside for item in items if type(item) in (dict, list)]
    return bool(level)


def _line_rows(lines: Lines) -> Iterator[Row]:
    for number, line in enumerate(lines(), start=1):
        if isinstance(value := _parse(line), dict | str):
            yield number, value if isinstance(value, dict) else {"text": value}
        elif line.strip():
            raise InputError(
                f"Line {number} is not a JSON object: {line.strip()!r:.200}. JSON Lines has a "
                'whole object on each line, such as {"text": "Great battery"}.'
            )


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """One value, or several in a row as jq writes them, each with the line where it starts."""
    line, start, end = 1, 0, 0
    while found := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, start := found.start())
        value, end = _DECODER.raw_decode(text, start)
        if _too_deep(value):
            raise RecursionError(f"more than {_MAX_DEPTH} levels")
        yield line, value


def _values(path: Path, text: str) -> list[Any]:
    try:
        return [value for _, value in json_values(text)]
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path.name} is not valid JSON ({error}). Correct it, or for one text a line, use "
            "--format lines."
        ) from None


def _item_rows(items: list[Any]) -> Iterator[Row]:
    for number, item in enumerate(items, start=1):
        match item:
            case dict():
                yield number, item
            case str() | None:
                yield number, {"text": item}
            case list():
                yield number, dict(zip(column_names([None] * len(item)), item, strict=True))
            case _:
                raise InputError(f"Item {number} is {item!r:.60}, and not an object or a text.")


def _unwrap(root: dict[str, Any], known: Collection[str]) -> tuple[str, list[Any]]:
    """The one table in an object, and its keys. Failing that, the object is the only row."""

    def is_text(name: str) -> bool:
        return not names_status(name) and (name_key(name) in known or names_text(name))

    tables = dict(_tables(root, "", is_text))
    if "" in tables:
        return "", tables[""]
    for name, cell in flatten(root).items():
        if is_objects(cell):  # The user may have named a column by its whole path.
            own = any(name_key(column) in known for column in listed_cells(name, [cell]))
        else:
            inside = any(name.startswith(f"{where}.") for where in tables)
            own = isinstance(cell, str) and is_text(name) and not inside
        if own:
            return "", [root]
    named = [
        where
        for where, items in tables.items()
        if any(is_text(key) for item in items[:20] if type(item) is dict for key in flatten(item))
    ]
    found = named or [*tables]
    return (found[0], tables[found[0]]) if len(found) == 1 else ("", [root])


def _tables(value: dict[str, Any], where: str, is_text: IsText) -> Iterator[tuple[str, list[Any]]]:
    if (rows := _frame(value, is_text)) is not None:
        yield where, rows
        return
    for key, inner in value.items():
        path = f"{where}.{key}" if where else key
        if isinstance(inner, dict):
            yield from _tables(inner, path, is_text)
        elif is_objects(inner):
            yield path, inner
        elif isinstance(inner, list) and is_text(key):
            yield path, [{key: item} for item in inner]


def _frame(value: dict[str, Any], is_text: IsText) -> list[Any] | None:
    """The rows of an object that is a table, in one of the layouts of pandas' `to_json`."""
    keys, parts = [*value], [*value.values()]
    match value:
        case {"columns": [*names], "data": [*rows]} if all(type(row) is list for row in rows):
            width = max(map(len, [names, *rows]))
            names = column_names(names + [None] * (width - len(names)))
            return [dict(zip(names, row, strict=False)) for row in rows]
        case {"schema": {"fields": _}, "data": [*rows]}:
            return rows
    kinds = {*map(type, parts)}
    if kinds == {list} and len({*map(len, parts)}) == 1 and not any(map(is_objects, parts)):
        return [dict(zip(keys, row, strict=True)) for row in zip(*parts, strict=True)]
    if kinds == {dict} and not any(is_objects(v) for part in parts[:20] for v in part.values()):
        labels = [*dict.fromkeys(label for part in parts for label in part)]
        by_row = any(is_text(label) for label in labels[:200] if not label.isdecimal())
        by_column = any(map(is_text, keys[:200]))
        alike = len(parts) > 1 and all(len(part) == len(labels) for part in parts)
        if not by_row and (alike and by_column or all(map(str.isdecimal, labels))):
            return [{key: value[key].get(label) for key in keys} for label in labels]
        overlap = len(parts) > 1 and all(2 * len(part) > len(labels) for part in parts)
        if by_row and not by_column and overlap:
            return parts
    return parts if keys and all(map(str.isdecimal, keys)) and list not in kinds else None
