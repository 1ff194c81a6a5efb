"""Reading XLSX, a row at a time."""

import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from ..errors import InputError
from .cells import find_name, listing
from .table import Line, Table, grid_table, has_name

MAX_UNPACKED_BYTES = 2_000_000_000
_ZEROS = re.compile("0{2,}")


def read_workbook(path: Path, known: Collection[str], *, sheet: str | None, header: bool) -> Table:
    """With no `sheet`, the only one with cells, or the longest if it alone has a known name."""
    with _reading(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist())
        if size > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path.name} unpacks to {size / 1e9:.1f} GB, and the limit is "
                f"{MAX_UNPACKED_BYTES / 1e9:.0f} GB. Save it as CSV, which has no limit."
            )
        # From memory, so that no open file keeps Excel from saving during a long job.
        packed = BytesIO(path.read_bytes())
        book = openpyxl.load_workbook(packed, read_only=True, data_only=True, keep_links=False)
    sheets = {each.title: each for each in book.worksheets}
    shown = [name for name in sheets if sheets[name].sheet_state == "visible"]
    tables = {}
    for name in [find_name(sheet, [*sheets], "sheet")] if sheet else shown:
        declared = sheets[name].max_row or 0
        sheets[name].reset_dimensions()  # Some programs declare too few.
        tables[name] = grid_table(
            partial(_lines, path, sheets[name]), known, header=header, ragged=True
        )
        tables[name].size = declared - header if declared > 1 else None
    used = [name for name in tables if tables[name].columns] or [*tables][:1]
    chosen = used if len(used) == 1 else [n for n in used if has_name(tables[n].columns, known)]
    if len(chosen) != 1 or any(len(tables[n].sample) > len(tables[chosen[0]].sample) for n in used):
        raise InputError(f"{path.name} has the sheets {listing(used)}. Name one with --sheet.")
    if len(used) > 1:
        tables[chosen[0]].guesses.append(f"the sheet is {chosen[0]!r}")
    return tables[chosen[0]]


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """openpyxl passes on whatever its zip and XML parsers raise, and warns of styles it skips."""
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        yield
    except (InputError, FileNotFoundError, PermissionError):
        raise
    except Exception as error:
        raise InputError(
            f"{path.name} can't be read as a workbook ({error}). It may be damaged, have a "
            "password, or be in the old .xls format. Open it in Excel and save it as .xlsx."
        ) from None


def _lines(path: Path, sheet: Any) -> Iterator[Line]:
    with _reading(path):
        for number, row in enumerate(sheet.iter_rows(), start=1):
            yield number, [_value(cell) for cell in row]


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return unescape(value)
    if type(value) is int and _ZEROS.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))  # 7, shown as 007
    return value
