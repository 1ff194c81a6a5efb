"""The reviews in a table: which column holds them, and what else each row says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from ..errors import InputError
from .cells import cell_items, cell_text, find_name, is_blank, listing, name_key, plain_cell
from .sources import Reading, open_table
from .table import Table, looks_like_names

TEXT_NAMES = {
    *("text", "texts", "review", "reviews", "reviewtext", "reviewbody", "reviewcontent", "body"),
    *("comment", "comments", "commenttext", "content", "feedback", "sentence", "tweet", "message"),
    *("评论", "评价", "评论内容", "评价内容", "内容", "正文", "文本", "评语", "点评", "留言"),
    *("評論", "評價", "評論內容", "評價內容", "內容", "評語", "點評"),
}
# A word, or two Chinese characters. A link, a code or a date is neither.
_WORD = re.compile(r"(?<!\S)[\"'(]?[A-Za-zÀ-ÿ]{2,}(?=\W*(?:\s|$))|[\u3400-\u9fff]{1,2}")
# How many times as many words as any other column the obvious one has.
_CLEAR_LEAD = 3


class Review(NamedTuple):
    row: int
    text: str
    aspects: list[str] | None
    fields: dict[str, Any]


@dataclass(frozen=True)
class Reviews:
    table: Table
    text_columns: list[str]
    aspects_column: str | None

    def __iter__(self) -> Iterator[Review]:
        for number, cells in self.table.rows():
            parts = [_take(cells, column) for column in self.text_columns]
            if len(parts) > 1:
                parts = [part for part in parts if not is_blank(part)]
            named = self.aspects_column
            aspects = cell_items(cells.get(named)) if named else None
            yield Review(number, "\n".join(map(cell_text, parts)), aspects, plain_cell(cells))


def _take(cells: dict[str, Any], column: str) -> Any:
    """Objects in JSON Lines need not all spell a key alike."""
    if column not in cells:
        column = next((name for name in cells if name_key(name) == name_key(column)), column)
    return cells.pop(column, None)


def open_reviews(
    path: Path, reading: Reading, text_columns: Sequence[str], aspects_column: str | None
) -> Reviews:
    parts = [part for given in text_columns for part in (given, *given.split(","))]
    table = open_table(path, {*map(name_key, parts)} or TEXT_NAMES, reading)
    if not table.sample:
        raise InputError(
            f"{path.name} has no reviews."
            + (" If its only row is one, use --no-header." if table.columns else "")
        )
    keys = {*map(name_key, table.columns)}
    wanted = (n for g in text_columns for n in ([g] if name_key(g) in keys else g.split(",")))
    chosen = [*dict.fromkeys(find_name(name, table.columns) for name in wanted)]
    aspects = find_name(aspects_column, table.columns) if aspects_column else None
    if not chosen:
        chosen = [_obvious_column(table, aspects)]
        if len(table.columns) > 1 or table.has_header:
            table.guesses.insert(0, f"the reviews are in the column {chosen[0]!r}")
        if len(table.columns) == 1 and name_key(chosen[0]) not in TEXT_NAMES and table.has_header:
            table.guesses.append("that is a name and no review (if not, use --no-header)")
    return Reviews(table, chosen, aspects)


def _obvious_column(table: Table, aspects: str | None) -> str:
    """The only one with a usual name and with words, or else by far the wordiest."""
    words = {
        name: fmean(_count_words(cells.get(name)) for cells in table.sample)
        for name in table.columns
        if name != aspects
    }
    ranked = sorted(words, key=words.__getitem__, reverse=True)
    named = [name for name in ranked if name_key(name) in TEXT_NAMES]

    def leads(names: list[str]) -> bool:
        return len(names) == 1 or (
            len(names) > 1 and words[names[0]] > _CLEAR_LEAD * words[names[1]]
        )

    # Under a usual name there may be only stars, or 好评 and 差评, or formulas with no saved value.
    if leads(named) and (words[named[0]] > 1.5 or not leads([ranked[0], named[0]])):
        return named[0]
    blank = any(all(is_blank(cells.get(name)) for cells in table.sample) for name in named)
    labelled = blank or any(words[name] for name in named)
    if leads(ranked) and not labelled and (not table.has_header or looks_like_names(table.columns)):
        return ranked[0]
    raise InputError(
        f"It is unclear which column holds the reviews. The columns are: {listing(table.columns)}. "
        "Name one with --text-column, or if that row is no header, use --no-header."
    )


def _count_words(cell: Any) -> int:
    return len(_WORD.findall(cell[:1000])) if isinstance(cell, str) else 0
