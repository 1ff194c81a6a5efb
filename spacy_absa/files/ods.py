"""The sheets of an OpenDocument workbook."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from zipfile import ZipFile

from .cells import Cells
from .table import Line
from .worksheet import Merges, Sheet, XmlReader, check_column, fill_merged, iso_date, number, put

CONTENT = "content.xml"
# A few bytes can say that a row or a space is repeated any number of times.
MAX_REPEATED = 1_000_000
_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
# Notes and drawings have paragraphs too.
_ASIDES = ("office:annotation", "draw:")


def ods_sheets(archive: ZipFile) -> dict[str, Sheet]:
    def lines(name: str) -> Iterator[Line]:
        reader = _Rows(name)
        return fill_merged(reader.read(archive.open(CONTENT)), reader.merges)

    names = _Names().read(archive.open(CONTENT))
    return {name: Sheet(visible, partial(lines, name)) for name, visible in names}


class _Names(XmlReader):
    def __init__(self) -> None:
        super().__init__()
        self.style = ""
        self.hidden: set[str] = set()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "style:style":
            self.style = attributes["style:name"]
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            self.hidden.add(self.style)
        elif tag == "table:table" and "table:name" in attributes:
            visible = attributes.get("table:style-name") not in self.hidden
            self.found.append((attributes["table:name"], visible))

    def end(self, tag: str) -> None:
        self.characters.clear()


class _Rows(XmlReader):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.wanted, self.asides = name, False, 0
        self.row, self.repeats, self.column, self.kept = 1, 1, 0, 0
        self.cell: dict[str, str] = {}
        self.paragraphs: list[str] = []
        self.cells: Cells = []
        self.merges: Merges = {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self.asides or tag.startswith(_ASIDES):
            self.kept = self.kept if self.asides else len(self.characters)
            self.asides += 1
        elif tag == "table:table":
            self.wanted = attributes.get("table:name") == self.name
        elif tag == "text:p":
            self.characters.clear()
        elif not self.wanted:
            return
        elif tag in _CELLS:
            self.cell, self.paragraphs = attributes, []
        elif tag in _SPACES:
            self.characters.append(_SPACES[tag] * _limited(int(attributes.get("text:c", 1))))
        elif tag == "table:table-row":
            self.repeats = int(attributes.get("table:number-rows-repeated", 1))
            self.column, self.cells = 0, []

    def end(self, tag: str) -> None:
        if self.asides:
            self.asides -= 1
            del self.characters[self.kept :]
        elif not self.wanted:
            return
        elif tag == "text:p":
            self.paragraphs.append("".join(self.characters))
        elif tag in _CELLS:
            self._end_cell(covered=tag == _CELLS[1])
        elif tag == "table:table-row":
            if _limited(self.repeats * len(self.cells)):
                self.found += ((self.row + i, [*self.cells]) for i in range(self.repeats))
            self.row += self.repeats

    def _end_cell(self, covered: bool) -> None:
        first = self.column
        self.column += int(self.cell.get("table:number-columns-repeated", 1))
        if covered or (value := self._value()) == "":
            return
        check_column(self.column - 1)
        span = int(self.cell.get("table:number-rows-spanned", 1))
        for column in range(first, self.column):
            put(self.cells, column, value)
            if span > 1:
                self.merges.setdefault(self.row, []).append((column, self.row + span - 1))

    def _value(self) -> Any:
        shown = "\n".join(self.paragraphs)
        match self.cell.get("office:value-type"):
            case "float" | "percentage" | "currency" if not re.fullmatch(r"0\d+", shown):
                return number(self.cell["office:value"])
            case "date":
                return iso_date(self.cell["office:date-value"])
            case "boolean":
                return self.cell["office:boolean-value"] == "true"
        return shown or self.cell.get("office:string-value", "")


def _limited(count: int) -> int:
    if count > MAX_REPEATED:
        raise ValueError(f"cells or spaces are repeated more than {MAX_REPEATED:,} times")
    return count
