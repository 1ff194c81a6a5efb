"""Which column holds the reviews. Length is no evidence: a product's title is often longer."""

import re
from collections.abc import Collection, Mapping
from statistics import fmean
from typing import Any

from ..errors import InputError
from .cells import Cells, is_blank, listing, name_key
from .table import Table, looks_like_names

TEXT_NAMES = {
    *("text", "texts", "review", "reviews", "reviewtext", "reviewbody", "reviewcontent", "body"),
    *("comment", "comments", "commenttext", "content", "feedback", "sentence", "tweet", "message"),
    *("评论", "评价", "评论内容", "评价内容", "内容", "正文", "文本", "评语", "点评", "留言"),
    *("評論", "評價", "評論內容", "評價內容", "內容", "評語", "點評"),
}
_REVIEW = re.compile(
    r"((?<!p)reviews?|comments?|feedback|[评評][论論价價语語]|[点點追][评評])"
    r"(text|body|content|description|details?|message|[内內]容|正文|文本|[详詳]情)?$"
)
_REPLY = re.compile(
    "repl[yi]|response|seller|owner|merchant|staff|agent|admin|manager|moderator|internal|"
    "回[复覆復]|[商卖賣店]家|客服"
)
# Columns that have many words, and are known not to be the reviews.
_DETAIL = re.compile(
    f"{_REPLY.pattern}|title|headline|summary|name|product|item|categor|address|location|date|"
    "[标標][题題]|名[称稱]|[商产產]品|[规規]格|店[铺鋪]|地址|日期"
)
# The number of a repeated name, and the keys in which feeds wrap a value.
_SUFFIX = re.compile(r"[ .(]*\d+\)?$|\.(label|value|rendered)$", re.IGNORECASE)
# A word, or two Chinese characters. A link, a code or a date is neither.
_WORD = re.compile(r"(?<!\S)[\"'(]?[A-Za-zÀ-ÿ]{2,}(?=\W*(?:\s|$))|[\u3400-\u9fff]{1,2}")
# Mean words in a cell: up to the first they are grades such as 好评, and past the second sentences.
_GRADE, _SENTENCE = 1.5, 3
# How many times as many words as the reviews a column of unknown meaning may have.
_LEAD = 3


def count_words(cell: Any) -> int:
    if isinstance(cell, list):
        return sum(map(count_words, cell))
    return len(_WORD.findall(cell[:1000])) if isinstance(cell, str) else 0


def _key(name: str) -> str:
    return name_key(_SUFFIX.sub("", name))


def names_text(name: str) -> bool:
    """As `content`, `customer_review` and `初次评价` do, unlike `seller_comment`."""
    parent, _, last = _SUFFIX.sub("", name).rpartition(".")
    if _REVIEW.search(_key(name)):
        return not _REPLY.search(_key(name))
    return name_key(last) in TEXT_NAMES and not _DETAIL.search(name_key(parent))


def names_status(name: str) -> bool:
    """An API says "message": "success", where a contact form has what was written."""
    return name_key(name.rpartition(".")[2]) == "message"


def guess_column(table: Table, samples: Mapping[str, Cells]) -> str:
    """`samples` has the first cells of each column that may be chosen."""
    words = {
        name: fmean([count_words(cell) for cell in cells if not is_blank(cell)] or [0])
        for name, cells in samples.items()
    }
    if not table.has_header:
        found = [name for name in words if words[name] or len(words) == 1]
    else:
        named = [name for name in words if _is_named(table, name, samples[name], words[name])]
        found = [name for name in named if words[name] > _GRADE] or named
        others = [n for n in named if words[n] or all(map(is_blank, samples[n]))]
        found = found if len(found) == 1 and _is_safe(table, found[0], others, words) else []
    if len(found) == 1:
        return found[0]
    raise InputError(
        "It is unclear which column holds the reviews. The columns are: "
        f"{listing(samples) or 'none'}. Name one with --text-column"
        + ("." if table.nested else ", or if that row is no header, use --no-header.")
    )


def _is_named(table: Table, name: str, cells: Cells, words: float) -> bool:
    if name in table.questions and words > _SENTENCE:
        return True
    return names_text(name) and not (names_status(name) and len({*map(str, cells)}) == 1)


def _is_safe(table: Table, name: str, named: Collection[str], words: Mapping[str, float]) -> bool:
    """A plain name such as `review` needs less support than `content` or `买家评价` does."""
    plain = _REVIEW.fullmatch(_key(name)) and name in table.columns
    if not plain and any(other != name for other in named):
        return False
    # The first review of a file with no header may end in "reviews", too.
    sure_header = table.nested or name in table.questions or name_key(name) in TEXT_NAMES
    if not sure_header and (len(words) == 1 or not looks_like_names(table.columns)):
        return False
    limit = _LEAD * words[name] if plain else min(_LEAD * words[name], _SENTENCE)
    return all(
        count <= limit or (words[name] > _GRADE and _DETAIL.search(name_key(other)))
        for other, count in words.items()
        if other != name
    )
