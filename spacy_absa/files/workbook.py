"""Opening a workbook, and choosing its sheet."""

import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path

from ..errors import InputError
from .cells import find_name, listing, name_key
from .ods import CONTENT, ods_sheets
from .table import Line, Table, grid_table, has_name, looks_like_names
from .text_column import count_words, names_text
from .worksheet import Sheet
from .xlsx import xlsx_sheets

MAX_UNPACKED_BYTES = 2_000_000_000
_NOTES = {"readme", "notes", "about", "instructions", "说明", "說明", "使用说明", "使用說明"}


def read_workbook(path: Path, known: Collection[str], *, sheet: str | None, header: bool) -> Table:
    """With no `sheet`, the only visible one that could be meant."""
    # From memory, so that no open file keeps Excel from saving during a long job.
    content = path.read_bytes()
    with _reading(path):
        sheets = _open(path, content)
    shown = [name for name in sheets if sheets[name].visible] or [*sheets]
    tables = {
        name: grid_table(partial(_lines, path, sheets[name]), known, header=header, ragged=True)
        for name in ([find_name(sheet, [*sheets], "sheet")] if sheet else shown)
    }
    used = [name for name in tables if tables[name].columns] or [*tables][:1]
    chosen = used if len(used) == 1 else [n for n in used if _could_be_meant(n, tables[n], known)]
    if len(chosen) != 1:
        raise InputError(f"{path.name} has the sheets {listing(used)}. Name one with --sheet.")
    table = tables[chosen[0]]
    if len(used) > 1:
        table.guesses.append(f"the sheet is {chosen[0]!r}")
    if size := sheets[chosen[0]].size():
        table.size = size - header
    return table


def _open(path: Path, content: bytes) -> dict[str, Sheet]:
    if not content:
        raise InputError(f"{path.name} is empty.")
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(BytesIO(content))
        if (size := sum(part.file_size for part in archive.infolist())) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path.name} unpacks to {size / 1e9:.1f} GB, and the limit is "
                f"{MAX_UNPACKED_BYTES / 1e9:.0f} GB. Save it as CSV, which has no limit."
            )
        sheets = ods_sheets(archive) if CONTENT in archive.namelist() else xlsx_sheets(archive)
    else:
        from .xls import xls_sheets

        sheets = xls_sheets(content)
    if not sheets:
        raise ValueError("it has no sheet of cells")
    return sheets


def _could_be_meant(name: str, table: Table, known: Collection[str]) -> bool:
    """Only notes can't, or figures and single words, however few rows another sheet has."""
    if has_name(table.columns, known) or any(map(names_text, table.columns)):
        return True
    return name_key(name) not in _NOTES and (
        not looks_like_names(table.columns)
        or any(count_words(cell) > 1 for cells in table.sample for cell in cells.values())
    )


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """The parsers of zip, XML and .xls raise all kinds of error on a damaged file."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(
            f"{path.name} can't be read as an .xlsx, .xls or .ods workbook ({error!s:.200}). It "
            "may be damaged or have a password. Open it in Excel and save it as .xlsx."
        ) from None


def _lines(path: Path, sheet: Sheet) -> Iterator[Line]:
    with _reading(path):
        yield from sheet.lines()
