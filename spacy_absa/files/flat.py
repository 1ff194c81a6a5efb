"""The flat table: a line for each aspect, each opinion with no term, and each row with neither."""

from collections.abc import Iterable, Iterator

from ..records import Judged, Record, termless_opinions
from .cells import Cells, name_key

COLUMNS: dict[str, type] = {
    "row": int,
    "text": str,
    "aspect": str,
    "opinion": str,
    "polarity": str,
    "confidence": float,
    "category": str,
    "start_char": int,
    "end_char": int,
    "sentiment": str,
    "emotions": str,
    "error": str,
}
JOINER = "; "


def flat_lines(record: Record) -> Iterator[Cells]:
    """The cells under COLUMNS."""
    judged = [
        [
            *(aspect["text"], JOINER.join(o["text"] for o in aspect["opinions"] or ()) or None),
            *(*_verdict(aspect), aspect["start_char"], aspect["end_char"]),
        ]
        for aspect in record["aspects"] or ()
    ]
    judged += [[None, o["text"], *_verdict(o), None, None] for o in termless_opinions(record)]
    text, sentiment, emotions = record["text"], record["sentiment"], record["emotions"]
    whole = [
        sentiment["polarity"] if sentiment and text and text.strip() else None,
        JOINER.join(emotions["labels"]) or None if emotions else None,
        record.get("error"),
    ]
    for cells in judged or [[None] * 7]:
        yield [record["row"], text, *cells, *whole]


def _verdict(judged: Judged) -> Cells:
    return [judged["polarity"], round(judged["confidence"], 3), judged["category"]]


def field_headers(names: Iterable[str]) -> list[str]:
    """The user's columns, with `input_` before any that has the name of one of ours."""
    names = [*names]
    ours, taken, headers = {*map(name_key, COLUMNS)}, {*map(name_key, names)}, []
    for name in names:
        if name_key(name) in ours:
            while name_key(name) in taken:
                name = f"input_{name}"
            taken.add(name_key(name))
        headers.append(name)
    return headers
