"""The table in which users list their categories, with the words of each."""

import re
from pathlib import Path

from ..errors import InputError
from .cells import cell_items, cell_text, listing, name_key
from .sources import Reading, open_table

_CATEGORY_NAMES = {
    "name",
    "names",
    "category",
    "categories",
    "类别",
    "類別",
    "名称",
    "名稱",
    "分类",
}
_WORDS = re.compile("word|term|synonym|[词詞]|[键鍵]字")
_HAN_SPACE = re.compile(r"(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])")


def read_categories(path: Path) -> dict[str, list[str]]:
    """A column of names, and any number of columns of words. A name may have several rows."""
    table = open_table(
        path, _CATEGORY_NAMES, Reading("csv" if path.suffix == ".txt" else "auto"), ragged=True
    )
    column = next((c for c in table.columns if name_key(c) in _CATEGORY_NAMES), None)
    # Words that run on past the header have a letter as their column's name.
    titled = [c for c in table.columns if c != column and not re.fullmatch("[A-Z]{1,3}", c)]
    others = [c for c in titled if not _WORDS.search(name_key(c))]
    if column and 0 < len(others) < len(titled):
        raise InputError(
            f"It is unclear whether {path.name} has words under {listing(others)}. If so, call "
            "each such column 'words', and otherwise remove it."
        )
    categories: dict[str, list[str]] = {}
    for number, cells in table.rows() if column else ():
        if not (name := cell_text(cells.pop(str(column), None)).strip()):
            raise InputError(f"Row {number} of {path.name} has words, but no name.")
        items = (item for cell in cells.values() for item in cell_items(cell))
        categories.setdefault(name, []).extend(w for item in items for w in _HAN_SPACE.split(item))
    if not categories:
        raise InputError(
            f"{path.name} needs the header 'name, words' and a row for each category, but it "
            f"starts with {listing(table.columns) or 'nothing'}."
        )
    return categories
