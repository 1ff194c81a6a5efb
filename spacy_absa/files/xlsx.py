"""The sheets of an XLSX workbook, in the usual form or the strict one.

openpyxl loses merged cells and Chinese dates when it streams, and calamine holds every cell.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import IO, Any
from xml.etree import ElementTree
from zipfile import ZipFile

from .cells import Cells
from .table import Line
from .worksheet import (
    Merges,
    Sheet,
    Style,
    XmlReader,
    check_column,
    fill_merged,
    iso_date,
    number,
    number_style,
    put,
)

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)""")


def xlsx_sheets(archive: ZipFile) -> dict[str, Sheet]:
    members = {name.replace("\\", "/").lstrip("/").lower(): name for name in archive.namelist()}

    def part(name: str) -> IO[bytes]:
        return archive.open(members.get(name.lower(), name))

    def related(name: str, kind: str) -> dict[str, str]:
        """The parts of a kind that the named part refers to, by their ids."""
        folder, file = posixpath.split(name)
        links = ElementTree.parse(part(posixpath.join(folder, "_rels", f"{file}.rels"))).getroot()
        return {
            link.attrib["Id"]: posixpath.normpath(
                posixpath.join(folder, link.attrib["Target"])
            ).lstrip("/")
            for link in links
            if link.attrib["Type"].endswith(f"/{kind}")
        }

    (main,) = related("", "officeDocument").values()
    book = ElementTree.parse(part(main))
    from_1904 = any(e.get("date1904") in ("1", "true") for e in book.iterfind("{*}workbookPr"))
    strings: list[str] = []
    styles: dict[str, Style] = {}
    for name in related(main, "sharedStrings").values():
        if name.lower() in members:
            strings += _Reader((), {}).read(part(name))
    for name in related(main, "styles").values():
        styles = _styles(part(name), from_1904)
    scan = cache(lambda name: _scan(part(name)))

    def lines(name: str) -> Iterator[Line]:
        return fill_merged(_Reader(strings, styles).read(part(name)), scan(name)[0])

    def make_sheet(state: str, name: str) -> Sheet:
        return Sheet(state == "visible", partial(lines, name), lambda: scan(name)[1])

    worksheets = related(main, "worksheet")
    return {
        _unescape(sheet.attrib["name"]): make_sheet(sheet.get("state", "visible"), worksheets[link])
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id") and link in worksheets
    }


def _styles(file: IO[bytes], from_1904: bool) -> dict[str, Style]:
    tree = ElementTree.parse(file)
    codes = {e.get("numFmtId"): e.get("formatCode") for e in tree.iterfind("{*}numFmts/{*}numFmt")}
    keys = (e.get("numFmtId", "0") for e in tree.iterfind("{*}cellXfs/{*}xf"))
    styles = (number_style(int(key), codes.get(key), from_1904) for key in keys)
    return {str(i): style for i, style in enumerate(styles) if style}


def _scan(file: IO[bytes]) -> tuple[Merges, int]:
    """The merged cells, which come after the last row, and a count of rows, without parsing."""
    merges: Merges = {}
    rest, rows = b"", 0
    with file:
        while piece := file.read(1 << 20):
            whole, _, rest = (rest + piece).rpartition(b">")
            rows += whole.count(b"row>")
            for column, first, last in _MERGE.findall(whole) if b"mergeCell" in whole else ():
                if first != last:
                    merges.setdefault(int(first), []).append((_index(column.decode()), int(last)))
    return merges, rows


@cache
def _index(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(f"{letters!r:.20} is no column")
    return sum((ord(c) - 64) * 26**i for i, c in enumerate(reversed(letters.upper()))) - 1


def _unescape(text: str) -> str:
    """Excel writes some UTF-16 units as _x000D_, and so an emoji as two of them."""
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _Reader(XmlReader):
    """Finds the rows of a sheet, or the strings that all sheets share, which are written alike."""

    def __init__(self, strings: Sequence[str], styles: dict[str, Style]) -> None:
        super().__init__()
        self.strings, self.styles = strings, styles
        self.row, self.column, self.text, self.phonetic = 0, -1, "", False
        self.cell: dict[str, str] = {}
        self.cells: Cells = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2] if ":" in tag else tag:
            case "c":
                place = attributes.get("r")
                self.column = _index(place.rstrip("0123456789")) if place else self.column + 1
                check_column(self.column)
                self.cell, self.text = attributes, ""
            case "v" | "t":
                self.characters.clear()
            case "row":
                self.row, self.column, self.cells = int(attributes.get("r", self.row + 1)), -1, []
            case "si" | "is":
                self.text = ""
            case "rPh":
                self.phonetic = True

    def end(self, tag: str) -> None:
        match tag.rpartition(":")[2] if ":" in tag else tag:
            case "v" | "t" if not self.phonetic:
                self.text += "".join(self.characters)
            case "c" if self.text and (value := self._value()) != "":
                put(self.cells, self.column, value)
            case "row" if self.cells:
                self.found.append((self.row, self.cells))
            case "si":
                self.found.append(_unescape(self.text))
            case "rPh":
                self.phonetic = False

    def _value(self) -> Any:
        match self.cell.get("t", "n"):
            case "s":
                return self.strings[int(self.text)]
            case "n":
                style = self.styles.get(self.cell.get("s", "0"))
                return style(number(self.text)) if style else number(self.text)
            case "b":
                return self.text in ("1", "true")
            case "d":
                return iso_date(self.text)
        return _unescape(self.text)
