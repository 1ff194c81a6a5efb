"""The sheets of a workbook in Excel's format of before 2007."""

from collections.abc import Iterator
from functools import partial
from io import StringIO
from typing import Any

import xlrd

from .table import Line, filled
from .worksheet import Merges, Sheet, fill_merged, number, number_style


def xls_sheets(content: bytes) -> dict[str, Sheet]:
    # Its remarks would otherwise go to standard output, among the results.
    book = xlrd.open_workbook(
        file_contents=content, logfile=StringIO(), formatting_info=True, ragged_rows=True
    )
    codes = {key: each.format_str for key, each in book.format_map.items()}
    keys = (each.format_key for each in book.xf_list)
    styles = [number_style(key, codes.get(key), bool(book.datemode)) for key in keys]

    def value(cell: Any) -> Any:
        match cell.ctype:
            case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
                style = styles[cell.xf_index]
                return style(number(cell.value)) if style else number(cell.value)
            case xlrd.XL_CELL_BOOLEAN:
                return bool(cell.value)
            case xlrd.XL_CELL_ERROR:
                return xlrd.error_text_from_code[cell.value]
        return cell.value or None

    def lines(sheet: Any) -> Iterator[Line]:
        merges: Merges = {}
        for first, last, column, _ in sheet.merged_cells:
            merges.setdefault(first + 1, []).append((column, last))
        rows = ([*map(value, row)] for row in sheet.get_rows())
        return fill_merged(filled(enumerate(rows, start=1)), merges)

    return {each.name: Sheet(not each.visibility, partial(lines, each)) for each in book.sheets()}
