"""ASTE's triplets: `The soup is cold .####[([1], [3], 'NEG')]`."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import MALFORMED
from ..gold.locate import Label
from ..lang.scripts import SPACE_IN_CHINESE
from ..results import Offsets
from .entries import Entry, Quoted, Remarks

LABELS_MARK = "####"


def split_labelled(line: str) -> tuple[str, list[Any] | None]:
    """The text, and the Python list after it, or None where that list is malformed."""
    text, labels = line.split(LABELS_MARK)[:2]
    try:
        return text.strip(), ast.literal_eval(labels.strip())
    except (SyntaxError, ValueError):
        return text.strip(), None


def triplet_labels(rows: Any) -> list[Label]:
    """Spans are (first token, token after the last). One that starts at -1 is not in the text."""
    return [Label((t[0], t[-1] + 1), (o[0], o[-1] + 1), str(p)) for t, o, p in rows]


def read_aste(lines: Iterable[str], remarks: Remarks) -> Iterator[Entry]:
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            yield from _read_line(f"Line {number}", line)
        except MALFORMED:
            remarks.problem(
                f"Line {number}",
                _untokenized(line.partition(LABELS_MARK)[0]),
                f"expected a text, {LABELS_MARK} and triplets such as [([1], [3], 'POS')], which "
                f"count its words from 0, but got {line.strip()!r:.200}",
            )


def _untokenized(text: str) -> str:
    """Its Chinese files have a space after each character."""
    return SPACE_IN_CHINESE.sub("", " ".join(text.split()))


def _read_line(where: str, line: str) -> list[Entry]:
    spaced, rows = split_labelled(line)
    text, end, places = _untokenized(spaced), 0, []
    for token in spaced.split():
        places.append((start := text.index(token, end), end := start + len(token)))

    def quoted(span: Offsets | None) -> Quoted | None:
        if span is None or span == (-1, 0):
            return None
        first, after = span
        if not 0 <= first < after:
            raise IndexError(span)
        start, end = places[first][0], places[after - 1][1]
        return Quoted(text[start:end], start, end)

    return [Entry(where, text)] + [
        Entry(where, text, quoted(term), polarity, (*filter(None, [quoted(opinion)]),))
        for term, opinion, polarity, *_ in triplet_labels(rows)
    ]
