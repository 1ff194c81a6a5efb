"""The flat table: a line for each aspect, each opinion with no term, and each row with neither.

A line has one kind and one theme, so an aspect whose opinions differ gets several.
"""

from collections.abc import Iterable, Iterator

from ..records import AspectRecord, Judged, OpinionRecord, Record, termless_opinions
from .cells import Cells, name_key

COLUMNS: dict[str, type] = {
    "row": int,
    "text": str,
    "aspect": str,
    "opinion": str,
    "polarity": str,
    "confidence": float,
    "category": str,
    "kind": str,
    "theme": str,
    "start_char": int,
    "end_char": int,
    "sentiment": str,
    "emotions": str,
    "language": str,
    "error": str,
}
JOINER = "; "


def flat_lines(record: Record) -> Iterator[Cells]:
    """The cells under COLUMNS."""
    opinions = {(o["start_char"], o["end_char"]): o for o in record["opinions"] or ()}
    judged = [line for aspect in record["aspects"] or () for line in _lines(aspect, opinions)]
    for opinion in termless_opinions(record):
        point = opinion["kind"], opinion["theme"]
        judged.append([None, opinion["text"], *_verdict(opinion), *point, None, None])
    text, sentiment, emotions = record["text"], record["sentiment"], record["emotions"]
    whole = [
        sentiment["polarity"] if sentiment and text and text.strip() else None,
        JOINER.join(emotions["labels"]) or None if emotions else None,
        record["language"],
        record.get("error"),
    ]
    for cells in judged or [[None] * 9]:
        yield [record["row"], text, *cells, *whole]


def _lines(aspect: AspectRecord, opinions: dict[tuple[int, int], OpinionRecord]) -> Iterator[Cells]:
    groups: dict[tuple[str | None, str | None], list[OpinionRecord]] = {}
    for linked in aspect["opinions"] or ():
        if opinion := opinions.get((linked["start_char"], linked["end_char"])):
            groups.setdefault((opinion["kind"], opinion["theme"]), []).append(opinion)
    for (kind, theme), some in groups.items() or [((None, None), [])]:
        verdict = _verdict(some[0] if len(groups) > 1 else aspect)
        words = JOINER.join(opinion["text"] for opinion in some) or None
        yield [
            aspect["text"],
            words,
            *verdict,
            kind,
            theme,
            aspect["start_char"],
            aspect["end_char"],
        ]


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
