"""Opening a table in any format."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from ..errors import InputError
from .cells import name_key
from .delimited import Lines, read_delimited
from .table import Row, Table, has_name, looks_like_names
from .text_files import choose_encoding, read_lines

Format = Literal["auto", "csv", "xlsx", "jsonl", "parquet", "lines"]
Quotes = Literal["auto", "csv", "text"]

_STARTS = {b"PK\3\4": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx", b"PAR1": "parquet"}
_SUFFIXES = {".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_SUFFIXES |= {".xlsx": "xlsx", ".parquet": "parquet"}
_NOT_ASCII = re.compile(r".{,6}[^\0-\x7f].{,10}")


@dataclass(frozen=True)
class Reading:
    """What a user may say about a file, to settle what is unclear."""

    format: Format = "auto"
    sheet: str | None = None
    encoding: str | None = None
    header: bool = True
    quotes: Quotes = "auto"


def open_table(path: Path, known: Collection[str], reading: Reading, ragged: bool = False) -> Table:
    """`known` has the keys of names that the header may hold. A `ragged` CSV may have long rows."""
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
    encoding = choose_encoding(path, reading.encoding)
    lines = partial(read_lines, path, encoding)
    match kind or _kind_of_text(lines, known):
        case "csv":
            how: Any = {"header": reading.header, "ragged": ragged, "quotes": reading.quotes}
            table = read_delimited(lines, known, **how)
        case "jsonl":
            rows = partial(_json_rows, lines)
            table = Table(_json_columns(cells for _, cells in islice(rows(), 2000)), rows)
        case _:
            table = Table(["text"], partial(_plain_rows, lines), has_header=False)
    if not reading.encoding and not encoding.startswith(("utf", "ascii")):
        example = next(m[0] for m in map(_NOT_ASCII.search, lines()) if m)
        table.guesses.append(f"the encoding is {encoding}, as in {example!r}")
    return table


def _kind_of_text(lines: Lines, known: Collection[str]) -> str:
    """For a .txt file or standard input. Excel saves "Unicode Text" as a table with tabs."""
    top = [line.strip("\r\n") for line in islice(lines(), 30) if line.strip()]
    if top and re.match(r'\s*\{\s*"', top[0]):
        return "jsonl"
    if top and re.match(r"(?i)\s*<(\?xml|!doctype|html|table|meta)", top[0]):
        raise InputError("This is a web page or XML. Open it in Excel, and save it as .xlsx.")
    cut = [re.split("[\t,;]", line) for line in top]
    headers = [cells for i, cells in enumerate(cut[:5]) if len(cells) > 1 or not i]
    named = any(has_name(cells, known) and looks_like_names(cells) for cells in headers)
    even = len(cut) > 1 and min(map(len, cut)) >= len(cut[0]) > 1 and looks_like_names(cut[0])
    return "csv" if named or even or 2 * sum("\t" in line for line in top) > len(top) else "lines"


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


def _is_too_deep(value: Any, levels: int = 100) -> bool:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(not levels or _is_too_deep(item, levels - 1) for item in inside)


def _json_rows(lines: Lines) -> Iterator[Row]:
    for number, cells in _plain_rows(lines):
        try:
            value = json.loads(cells["text"], strict=False)
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict | str) or _is_too_deep(value):
            raise InputError(
                f"Line {number} is not a JSON object: {cells['text']!r:.200}. JSON Lines has a "
                'whole object on each line, such as {"text": "Great battery"}.'
            )
        yield number, value if isinstance(value, dict) else {"text": value}
