"""Opening a table in any format."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from ..errors import InputError
from .delimited import read_delimited
from .json_tables import read_json
from .table import Row, Table, has_name, looks_like_names
from .text_files import Lines, choose_encoding, read_lines

Format = Literal["auto", "csv", "xlsx", "json", "jsonl", "parquet", "lines"]
Quotes = Literal["auto", "csv", "text"]

_STARTS = {b"PK\3\4": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx", b"PAR1": "parquet"}
_SUFFIXES = {".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_SUFFIXES |= {".xlsx": "xlsx", ".ods": "xlsx", ".parquet": "parquet"}
# An object or an array, also as Python prints it or inside a JavaScript call, to be refused.
_JSON = re.compile(r"""\s*(\w+\()?(\{\s*["']|\[\s*[{"]|\[\s*\[|[{[]\s*[]}]\s*$)""")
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
        case "json" | "jsonl":
            table = read_json(path, lines, known)
        case _:
            table = Table(["text"], partial(_plain_rows, lines), has_header=False)
    if not reading.encoding and not encoding.startswith(("utf", "ascii")):
        example = next(m[0] for m in map(_NOT_ASCII.search, lines()) if m)
        table.guesses.append(f"the encoding is {encoding}, as in {example!r}")
    return table


def _kind_of_text(lines: Lines, known: Collection[str]) -> str:
    """For a .txt file or standard input. Excel saves "Unicode Text" as a table with tabs."""
    top = [line.strip("\r\n") for line in islice(lines(), 30) if line.strip()]
    if _JSON.match("".join(line[:100] for line in top)):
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
