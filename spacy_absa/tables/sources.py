"""Opening a table in any format."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Literal

from .cells import InputError, name_key
from .delimited import Lines, read_delimited
from .table import Row, Table
from .text_files import choose_encoding, read_lines

Format = Literal["auto", "csv", "xlsx", "jsonl", "parquet", "lines"]
Quotes = Literal["auto", "csv", "text"]

_STARTS = {b"PK\3\4": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx", b"PAR1": "parquet"}
_SUFFIXES = {".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_SUFFIXES |= {".xlsx": "xlsx", ".parquet": "parquet"}


@dataclass(frozen=True)
class Reading:
    """What a user may say about a file, to settle what is unclear."""

    format: Format = "auto"
    sheet: str | None = None
    encoding: str | None = None
    header: bool = True
    quotes: Quotes = "auto"


def open_table(path: Path, known: Collection[str], reading: Reading) -> Table:
    """`known` has the keys of names that the header may hold."""
    with path.open("rb") as file:
        kind = _STARTS.get(file.read(4)) or _SUFFIXES.get(path.suffix.lower())
    kind = kind if reading.format == "auto" else reading.format
    if reading.sheet and kind != "xlsx":
        raise InputError(f"{path.name} is not a workbook, so it has no sheets. Leave out --sheet.")
    if kind == "xlsx":
        from .workbook import read_workbook

        return read_workbook(path, known, sheet=reading.sheet, header=reading.header)
    if kind == "parquet":
        from .parquet import read_parquet

        return read_parquet(path)
    lines = partial(read_lines, path, choose_encoding(path, reading.encoding))
    match kind or _kind_of_text(lines, known):
        case "csv":
            return read_delimited(lines, known, header=reading.header, quotes=reading.quotes)
        case "jsonl":
            rows = partial(_json_rows, lines)
            return Table(_json_columns(cells for _, cells in islice(rows(), 2000)), rows)
    return Table(["text"], partial(_plain_rows, lines))


def _kind_of_text(lines: Lines, known: Collection[str]) -> str:
    """For a .txt file or standard input. Excel saves "Unicode Text" as a table with tabs."""
    top = [line.strip("\r\n") for line in islice(lines(), 30) if line.strip()]
    if top and re.match(r'\s*\{\s*"', top[0]):
        return "jsonl"
    cut = [re.split("[\t,;]", line) for line in top[:5]]
    named = any(name_key(cell) in known for cells in cut[:1] for cell in cells)
    return "csv" if named or 2 * sum("\t" in line for line in top) > len(top) else "lines"


def _plain_rows(lines: Lines) -> Iterator[Row]:
    for number, line in enumerate(lines(), start=1):
        if line.strip():
            yield number, {"text": line.rstrip("\r\n")}


def _json_columns(objects: Iterable[Collection[str]]) -> list[str]:
    """A key that later objects spell in another way is the same column."""
    columns: dict[str, None] = {}
    for keys in objects:
        if new := [key for key in keys if key not in columns]:
            absent = {name_key(name) for name in columns if name not in keys}
            columns |= dict.fromkeys(key for key in new if name_key(key) not in absent)
    return [*columns]


def _json_rows(lines: Lines) -> Iterator[Row]:
    for number, cells in _plain_rows(lines):
        try:
            value = json.loads(cells["text"], strict=False)
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict | str):
            raise InputError(
                f"Line {number} is not a JSON object: {cells['text']!r:.200}. JSON Lines has a "
                'whole object on each line, such as {"text": "Great battery"}.'
            )
        yield number, value if isinstance(value, dict) else {"text": value}
