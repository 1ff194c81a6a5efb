"""The table in which an analyst renames, merges, hides and adds themes."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from .cells import cell_text, listing, name_key, unguard
from .results import write_sheet
from .sources import Reading, open_table
from .table import Table

# Each column, with the names that it may go by.
_COLUMNS = {
    "theme": "themes?|names?|groups?|主[题題]|名[称稱]",
    "kind": "kind|[类類]型",
    "includes": "includes?|包含",
    "examples": "examples?(phrases?)?|示例|例句|例子",
    "terms": "terms?|[词詞][语語]",
    "hide": "hide|hidden|[隐隱]藏",
}
_KINDS = {
    "complaint": "complaints?|抱怨",
    "request": "requests?|需求",
    "praise": "praises?|[称稱][赞讚]",
    "": "|terms?",
}
_FLAGS = {"yes": "y|yes|x|true|1|hide|hidden|是|[隐隱]藏|[✓✔√]", "": "|n|no|false|0|否"}
# Not the comma, which a phrase may hold.
SEPARATOR = re.compile(r"[;；|、\r\n]")


class OwnTheme(NamedTuple):
    """A row. With no kind it is for every kind, and rows of one name are one line."""

    name: str
    kind: str = ""
    includes: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    hide: bool = False


def _meaning(text: str, patterns: dict[str, str]) -> str | None:
    return next((key for key, said in patterns.items() if re.fullmatch(said, name_key(text))), None)


def _column(name: str) -> str | None:
    """Examples may stand in several columns: "example 1", "example 2"."""
    return _meaning(name_key(name).rstrip("0123456789"), _COLUMNS)


def read_theme_table(path: Path) -> list[OwnTheme]:
    """Also a table of `term` and `group`, in which each row is for one term."""
    table = open_table(path, {"theme", "term", "主题", "主題"}, Reading())
    _check_header(path, table)
    themes, owners = [], dict[tuple[str, str, str], str]()
    for number, cells in table.rows():
        place = f"Row {number} of {path.name}"
        themes.append(theme := _read_row(cells, place))
        for part in ("includes", "terms"):
            for item in getattr(theme, part):
                owner = owners.setdefault((part, theme.kind, item), theme.name)
                if owner != theme.name:
                    raise InputError(
                        f"{place} puts {item!r} in {theme.name!r}, but an earlier row puts it in "
                        f"{owner!r}. Remove it from one of them."
                    )
    return themes


def _check_header(path: Path, table: Table) -> None:
    if [*map(_column, table.columns)].count("theme") > 1 or not any(
        _column(name) == "theme" or name_key(name) == "term" for name in table.columns
    ):
        raise InputError(
            f"{path.name} needs one column of names, called 'theme', but its filled columns are "
            f"{listing(table.columns) or 'none'}. --save-groups writes such a table."
        )
    # Other columns, such as notes, are passed over, unless they leave nothing but names.
    others = [name for name in table.columns if not _column(name)]
    slips = [name for name in others if get_close_matches(name_key(name), _COLUMNS, cutoff=0.8)]
    if unclear := slips or (others if len(others) == len(table.columns) - 1 else []):
        raise InputError(
            f"{path.name} has the column {unclear[0]!r}. Expected some of {listing(_COLUMNS)}. "
            "Rename or remove it."
        )


def _read_row(cells: dict[str, Any], place: str) -> OwnTheme:
    row: dict[str | None, list[str]] = {column: [] for column in (*_COLUMNS, None)}
    for name, cell in cells.items():
        text, column = unguard(cell_text(cell)).strip(), _column(name)
        is_list = column in ("includes", "examples", "terms") and name_key(name) != "term"
        items = SEPARATOR.split(text) if is_list else [text]
        row[column] += filter(None, (" ".join(item.split()) for item in items))
    kind, hide = "".join(row["kind"]), "".join(row["hide"])
    if (meant := _meaning(kind, _KINDS)) is None:
        raise InputError(
            f"{place} has the kind {kind!r}. Expected complaint, request, praise or nothing."
        )
    if (hidden := _meaning(hide, _FLAGS)) is None:
        raise InputError(f"{place} has {hide!r} under 'hide'. Expected yes or nothing.")
    if not (names := row["theme"] or row["terms"]):
        raise InputError(f"{place} has no name under 'theme'. Give it one, or remove the row.")
    includes, examples, terms = (tuple(row[part]) for part in ("includes", "examples", "terms"))
    return OwnTheme(names[0], meant, includes, examples, terms, bool(hidden))


def write_theme_table(path: Path, themes: Iterable[tuple[OwnTheme, int]]) -> None:
    """Each theme with its number of reviews."""
    lines = (
        [name, kind, *map("; ".join, lists), "yes" * hide, reviews]
        for (name, kind, *lists, hide), reviews in themes
    )
    write_sheet(path, [*_COLUMNS, "reviews"], lines, widths={0: 32, 2: 50, 3: 50})
