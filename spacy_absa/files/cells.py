"""Cells and their names."""

import datetime
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import orjson

from ..errors import InputError
from ..records import encodable

Cells = list[Any]

_SIGN = r"[=+\-@＝＋－＠]"
_FORMULA = re.compile(rf"'*[\t\r]|['\s\0]*{_SIGN}")
# Where Excel splits a file at another separator than ours, a cell may start inside a text.
_INNER_FORMULA = rf"""(?=(?:['"\0]|[^\S\t\r\n])*{_SIGN})"""
_UNGUARDED = re.compile(rf"([;\t\r\n]){_INNER_FORMULA}")
_GUARDED = re.compile(rf"([;\t\r\n])'{_INNER_FORMULA}")
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?")
_LIST_SEPARATOR = re.compile(r"[,;|\n，；、]")


def name_key(name: str) -> str:
    """A name without its letter case, spaces or punctuation."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, folded)) or folded.strip()


def listing(names: Iterable[object]) -> str:
    return ", ".join(f"{name!r:.60}" for name in names)


def find_name(wanted: str, names: list[str], kind: str = "column") -> str:
    """The name that the user means, in any letter case."""
    alike = [wanted] if wanted in names else [n for n in names if name_key(n) == name_key(wanted)]
    if len(alike) != 1:
        problem = f"More than one {kind} is called" if alike else f"There is no {kind} called"
        raise InputError(f"{problem} {wanted!r}. The {kind}s are: {listing(names) or 'none'}.")
    return alike[0]


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def plain_cell(cell: Any) -> Any:
    """A cell as a JSON value that every writer takes."""
    match cell:
        case None | bool():
            return cell
        case str():
            return cell if cell.isascii() else encodable(cell)
        case int():
            return cell if -(2**63) <= cell < 2**63 else str(cell)
        case float():
            return cell if math.isfinite(cell) else None if math.isnan(cell) else str(cell)
        case datetime.datetime() if cell.time() == datetime.time() and not cell.tzinfo:
            return cell.date().isoformat()
        case dict():
            return {_plain_key(key): plain_cell(item) for key, item in cell.items()}
        case list() | tuple():
            return [plain_cell(item) for item in cell]
        case bytes():
            return cell.decode(errors="backslashreplace")
    return str(cell)


@lru_cache(1024, typed=True)  # Every row has the same ones.
def _plain_key(key: Any) -> str:
    return encodable(str(key))


def cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    cell = plain_cell(cell)
    return "" if cell is None else cell if isinstance(cell, str) else orjson.dumps(cell).decode()


def cell_items(cell: Any) -> list[str]:
    """The items of a list, or of a text that has commas or the like between them."""
    if isinstance(cell, list):
        return [text for item in cell if (text := cell_text(item).strip())]
    text = cell_text(cell).strip()
    items = _LIST_SEPARATOR.split(text)
    if text[:1] + text[-1:] == "[]":  # A list that pandas or JSON wrote into one cell.
        items = [item.strip(" '\"") for item in _LIST_SEPARATOR.split(text[1:-1])]
    return [item.strip() for item in items if item.strip()]


def guard(text: str) -> str:
    """Put an apostrophe before whatever Excel could take for a formula in a CSV file."""
    text = _UNGUARDED.sub(r"\1'", text)
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    return _GUARDED.sub(r"\1", text[1:] if text[:1] == "'" and _FORMULA.match(text, 1) else text)
