"""Writing tables that Excel opens as they are: Chinese intact, and no cell a formula."""

import csv
import datetime
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..errors import InputError
from .cells import Cells, cell_text, guard

SHEET_ROWS, SHEET_COLUMNS, CELL_UNITS = 1_048_576, 16_384, 32_767
# Excel counts UTF-16 units, of which a character has two at most.
_SAFE_CHARACTERS = CELL_UNITS // 2
# What Excel shows just as it is written. From 12 digits it shows 1.2E+11, and from 16 it rounds.
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|(?=.{,12}$)-?(0|[1-9][0-9]*)\.[0-9]+")
_DATE = re.compile(
    r"(?P<day>(?:19[1-9]|20[0-9])[0-9]-[0-9]{2}-[0-9]{2})"
    r"(?:[ T](?P<time>[0-9]{2}:[0-9]{2}(?::[0-9]{2})?)(?P<fraction>(?<=:..:..)\.[0-9]{1,9})?"
    # With no seconds before it, -11:00 may be the end of a range.
    r"(?P<zone>Z| UTC|(?<![ T]..:..) ?[+-](?:0[0-9]|1[0-4])(?::?(?:00|30|45))?)?)?"
)
# Python 3.10's csv takes NUL for its escape character unless it has one. No text holds this one.
_NO_ESCAPE = "\ud800"


def write_csv(path: Path, header: Sequence[str], lines: Iterable[Cells], separator: str) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the BOM.
        writer = csv.writer(file, delimiter=separator, escapechar=_NO_ESCAPE)
        writer.writerow(map(guard, header))
        writer.writerows([_csv_cell(cell) for cell in cells] for cells in lines)


def _csv_cell(cell: Any) -> Any:
    return guard(cell_text(cell)) if isinstance(cell, str | list | dict) else cell


def write_xlsx(path: Path, header: Sequence[str], lines: Iterable[Cells], **options: Any) -> None:
    with open_workbook(path) as book:
        add_table(book, header, lines, **options)


@contextmanager
def open_workbook(path: Path) -> Iterator[Any]:
    """Each sheet must be written from the top down."""
    import xlsxwriter

    with TemporaryDirectory(dir=path.parent, ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        yield (book := xlsxwriter.Workbook(path, options))
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def add_table(
    book: Any,
    header: Sequence[str],
    lines: Iterable[Cells],
    *,
    name: str | None = None,
    longest: Mapping[int, int] | None = None,
    typed_from: int | None = None,
    widths: Mapping[int, int] | None = None,
    formats: Mapping[int, str] | None = None,
) -> None:
    """A full sheet goes on in another, and a full cell in further columns.

    `longest` gives the length of each column's longest text, where that may be too long. From the
    column `typed_from`, a text that is plainly a number or a date becomes one, for pivot tables.
    """
    spills = [
        (column, start)
        for column, length in (longest or {}).items()
        for start in range(_SAFE_CHARACTERS, length, _SAFE_CHARACTERS)
    ]
    header = [*header, *(f"{header[c]} (part {s // _SAFE_CHARACTERS + 1})" for c, s in spills)]
    if len(header) > SHEET_COLUMNS:
        raise InputError(f"{len(header):,} columns are more than Excel holds. Write JSON Lines.")
    typed = range(len(header) if typed_from is None else typed_from, len(header) - len(spills))
    sheets = _Sheets(book, name, header, typed, widths or {}, formats or {})
    for cells in lines:
        sheets.add(_spilled(cells, spills) if spills else cells)


def write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for XML.
        failed = sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        failed = sheet.write_string(row, column, text, *style)
    if failed:
        raise InputError(f"A cell is too long for Excel: {text!r:.60}. Write JSON Lines.")


def _spilled(cells: Cells, spills: list[tuple[int, int]]) -> Cells:
    texts = {column: cell_text(cells[column]) for column, _ in spills}
    long = {c: text for c, text in texts.items() if len(text.encode("utf-16-le")) > 2 * CELL_UNITS}
    kept = [long[c][:_SAFE_CHARACTERS] if c in long else cell for c, cell in enumerate(cells)]
    return kept + [long.get(c, "")[start : start + _SAFE_CHARACTERS] for c, start in spills]


def _shown_as(date: re.Match[str]) -> str:
    """Excel's times have no zone. The clock stays as written, and its format shows the zone."""
    clock = " hh:mm:ss" if date["time"] else ""
    zone = f'"{date["zone"]}"' if date["zone"] else ""
    fraction = ".000" if float(date["fraction"] or 0) else ""
    return f"yyyy-mm-dd{clock}{fraction}{zone}"


class _Sheets:
    def __init__(
        self,
        book: Any,
        name: str | None,
        header: Sequence[str],
        typed: range,
        widths: Mapping[int, int],
        formats: Mapping[int, str],
    ) -> None:
        self.book, self.header, self.typed, self.widths = book, header, typed, widths
        self.names = (name and f"{name} {n}".removesuffix(" 1") for n in count(1))
        self.bold = book.add_format({"bold": True})
        self.style = cache(lambda shown: book.add_format({"num_format": shown}))
        self.styles = {column: self.style(shown) for column, shown in formats.items()}
        self._start()

    def _start(self) -> None:
        self.sheet, self.row = self.book.add_worksheet(next(self.names)), 1
        self.sheet.freeze_panes(1, 0)
        for column, name in enumerate(self.header):
            width = 60 if name == "text" else 28 if column in self.typed else 13
            self.sheet.set_column(column, column, self.widths.get(column, width))
            write_text(self.sheet, 0, column, name, self.bold)

    def add(self, cells: Cells) -> None:
        if self.row == SHEET_ROWS:
            self._start()
        for column, cell in enumerate(cells):
            if cell is None or cell == "":
                continue
            if isinstance(cell, bool):
                self.sheet.write_boolean(self.row, column, cell)
            elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < 1e11):
                self.sheet.write_number(self.row, column, cell, self.styles.get(column))
            elif isinstance(cell, datetime.date):
                self.sheet.write_datetime(self.row, column, cell, self.style("yyyy-mm-dd"))
            elif column not in self.typed or not self._write_typed(column, cell_text(cell)):
                write_text(self.sheet, self.row, column, cell_text(cell))
        self.row += 1

    def _write_typed(self, column: int, text: str) -> bool:
        if _NUMBER.fullmatch(text):
            decimals = len(text.partition(".")[2])  # So that 19.90 keeps its zero.
            style = self.style(f"{0:.{decimals}f}") if decimals else None
            self.sheet.write_number(self.row, column, float(text), style)
            return True
        if date := _DATE.fullmatch(text):
            with suppress(ValueError):
                moment = datetime.datetime.fromisoformat(f"{date['day']} {date['time'] or '00'}")
                moment += datetime.timedelta(seconds=float(date["fraction"] or 0))
                self.sheet.write_datetime(self.row, column, moment, self.style(_shown_as(date)))
                return True
        return False
