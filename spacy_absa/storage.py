"""Where a Doc keeps its results: in `user_data`, as plain values that spaCy can serialise.

`Span.as_doc` copies them into a Doc that they aren't true of. Its text is shorter, whereas
retokenizing keeps the text, so the text's length tells whose they are without reading it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from operator import itemgetter
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

Offsets = tuple[int, int]

_PREFIX = "spacy_absa."


def key_of(name: str) -> str:
    return f"{_PREFIX}{name}.v1"


ASPECT_SENTIMENTS, OPINIONS = key_of("aspect_sentiments"), key_of("opinions")
GIVEN_CATEGORIES = key_of("given_categories")  # A question, which suits any part of the text.
_LENGTH = key_of("text_length")


# spaCy joins a Doc's tokens again each time that its text is read.
_TEXTS: WeakKeyDictionary[Doc, str] = WeakKeyDictionary()


def remember_text(doc: Doc, text: str) -> Doc:
    _TEXTS[doc] = text
    return doc


def text_of(doc: Doc) -> str:
    text = _TEXTS.get(doc, "")
    return text if len(text) == text_length(doc) else doc.text  # `from_array` can change spaces.


def text_length(doc: Doc) -> int:
    return (last := doc[-1]).idx + len(last.text_with_ws) if doc else 0


def stored(doc: Doc) -> Mapping[Any, Any]:
    """The results by their keys, or nothing if they are another text's."""
    data = doc.user_data
    if _LENGTH in data:
        return data if data[_LENGTH] == text_length(doc) else {}
    # Docs saved by 0.1.0 have no length. `as_doc` leaves behind the span groups that were judged.
    return data if doc.spans or not (ASPECT_SENTIMENTS in data or OPINIONS in data) else {}


def store(doc: Doc, key: str, value: Any) -> None:
    data, length = doc.user_data, text_length(doc)
    if data.get(_LENGTH) != length:
        if stored(doc) is not data:
            forget(doc)
        data[_LENGTH] = length
    data[key] = value


def forget(doc: Doc) -> None:
    for key in [k for k in doc.user_data if str(k).startswith(_PREFIX) and k != GIVEN_CATEGORIES]:
        del doc.user_data[key]


def store_by_span(doc: Doc, key: str, values: Mapping[Offsets, Any]) -> None:
    """A plain value for some aspects or opinions. Each kind of value has a key of its own."""
    store(doc, key, [[*offsets, value] for offsets, value in values.items()])


def by_span(data: Mapping[Any, Any], key: str) -> dict[Offsets, Any]:
    return {(start, end): value for start, end, value in data.get(key, ())}


# For each Doc, key and column: the stored rows, and the same in that column's order.
_SORTED: WeakKeyDictionary[Doc, dict[tuple[str, int], tuple[Any, list[Any]]]] = WeakKeyDictionary()


def rows_between(doc: Doc, key: str, low: int, high: int, column: int = 0) -> list[Any]:
    """The rows whose offset lies within these, without reading all of them for each sentence."""
    rows, known, offset = stored(doc).get(key, ()), _SORTED.setdefault(doc, {}), itemgetter(column)
    if known.get((key, column), (None,))[0] is not rows:
        known[key, column] = rows, sorted(rows, key=offset)
    ordered = known[key, column][1]
    return ordered[bisect_left(ordered, low, key=offset) : bisect_right(ordered, high, key=offset)]
