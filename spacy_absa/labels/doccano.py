"""doccano's exports of sequence labelling, with or without relations."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import regex
import rjieba

from ..records import encodable
from .entries import Entry, Quoted, Remarks
from .regions import Json, Relation, naming_faults, region_entries, text_at

# Where its releases have put the spans.
_KEYS = ("label", "labels", "entities", "annotations")
# Its offsets count UTF-16 units, or graphemes if a project is set so. Labels that a script made
# count code points. An export doesn't say which. These give the length of each unit of a text.
_COUNTINGS: dict[str, Callable[[str], list[int]]] = {
    "UTF-16 units": lambda text: [n for c in text for n in ((0, 1) if c > "\uffff" else (1,))],
    "code points": lambda text: [1] * len(text),
    "graphemes": lambda text: [*map(len, regex.findall(r"\X", text))],
}


class _Span(NamedTuple):
    start: int
    end: int
    label: str
    id: str


class _Example(NamedTuple):
    """`relations` has the ids of two spans, and a label."""

    where: str
    text: str
    spans: list[_Span]
    relations: list[tuple[str, str, str]]


def is_doccano(task: Json) -> bool:
    return any(
        "start_offset" in item if isinstance(item, dict) else isinstance(item, list)
        for item in _items(task)
    )


def read_doccano(tasks: Sequence[tuple[str, Json]], remarks: Remarks) -> Iterator[Entry]:
    examples = []
    for where, task in tasks:
        with naming_faults(where, remarks):
            examples.append(_example(where, task))
    unclear = [each for each in examples if len({_regions(each, c) for c in _COUNTINGS}) > 1]
    counting = max(_COUNTINGS, key=lambda name: sum(_fit(each, name) for each in unclear))
    for example in unclear:
        remarks.note(example.where, f"The offsets were taken to count {counting}")
    for example in examples:
        if not example.spans:
            remarks.note(example.where, "Taken to have no aspect, though no one may have opened it")
        tags: dict[Quoted, list[str]] = {}
        by_id = {}
        for span, region in zip(example.spans, _regions(example, counting), strict=True):
            tags.setdefault(region, []).append(span.label)
            by_id[span.id] = region
        related = [Relation({by_id.get(a), by_id.get(b)}, [tag]) for a, b, tag in example.relations]
        yield from region_entries(example.where, example.text, tags, related)


def _items(task: Json) -> list[Any]:
    """A list of strings has the classes of the whole text."""
    lists = (task[key] for key in _KEYS if isinstance(task.get(key), list))
    return [item for some in lists for item in some if not isinstance(item, str)]


def _example(where: str, task: Json) -> _Example:
    text = text_at(task, "data" if "data" in task and "text" not in task else "text")
    relations = [
        (str(each["from_id"]), str(each["to_id"]), str(each.get("type")))
        for each in task.get("relations") or ()
    ]
    return _Example(where, text, [*map(_span, _items(task))], relations)


def _span(item: Any) -> _Span:
    if isinstance(item, dict):
        start, end, label = item["start_offset"], item["end_offset"], item["label"]
        return _Span(int(start), int(end), str(label), str(item.get("id")))
    return _Span(int(item[0]), int(item[1]), str(item[2]), "")


def _regions(example: _Example, counting: str) -> tuple[Quoted, ...]:
    """A span that doesn't fit ends past the text, and is named when the labels are checked."""
    places = [0, *accumulate(_COUNTINGS[counting](example.text))]
    return tuple(
        Quoted("", places[start], places[end])
        if 0 <= start < end < len(places)
        else Quoted("", start, max(end, len(example.text) + 1))
        for start, end, *_ in example.spans
    )


def _fit(example: _Example, counting: str) -> int:
    """How many of the spans' edges are those of words."""
    tokens = rjieba.tokenize(encodable(example.text))
    words = [(start, end) for word, start, end in tokens if word[0].isalnum()]
    starts, ends = {start for start, _ in words}, {end for _, end in words}
    return sum((r.start in starts) + (r.end in ends) for r in _regions(example, counting))
