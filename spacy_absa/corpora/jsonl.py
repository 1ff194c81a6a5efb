"""Records as JSON Lines, which load twenty times faster than a DocBin with span groups."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import srsly

from .record import Aspect, Mention, Opinion, Record, Word

_DEFAULTS = {name: value for name, value in vars(Record("")).items() if name != "original"}
_shared = cache(frozenset[str])  # Most records of a corpus have the same absent categories.


def write_records(path: Path, records: Iterable[Record]) -> None:
    def fields(record: Record) -> dict[str, Any]:
        given = {k: v for k, v in vars(record).items() if v != _DEFAULTS.get(k, v)}
        return (
            {"text": record.text}
            | given
            | ({"absent": sorted(record.absent)} if record.absent else {})
        )

    srsly.write_jsonl(path, map(fields, records))


def read_records(path: Path) -> list[Record]:
    """Every field but `text` may be left out."""
    records = []
    with path.open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            try:
                if line.strip():
                    records.append(_checked(_parse(**srsly.json_loads(line.decode("utf-8-sig")))))
            except (TypeError, ValueError) as error:
                raise ValueError(f"Record {number} of {path} is not valid: {error}") from error
    return records


def _parse(
    text: str,
    aspects: list[Any] | None = None,
    words: list[Any] | None = None,
    opinions: list[Any] | None = None,
    mentions: list[Any] | None = None,
    absent: list[str] | None = None,
    **others: Any,
) -> Record:
    return Record(
        text,
        aspects=_rows(Aspect, aspects),
        words=_rows(Word, words),
        opinions=_rows(Opinion, opinions),
        mentions=_rows(Mention, mentions) or (),
        absent=_shared(tuple(absent or ())),
        **others,
    )


def _rows(kind: type, rows: list[Any] | None) -> tuple | None:
    def frozen(value: Any) -> Any:
        return tuple(map(tuple, value)) if isinstance(value, list) else value

    return None if rows is None else tuple(kind(*map(frozen, row)) for row in rows)


def _checked(record: Record) -> Record:
    if not isinstance(record.text, str):
        raise ValueError(f"its text must be a string, but is {record.text!r}.")
    for label, value in dict(record.cats or {}).items():
        if not isinstance(value, int | float):
            raise ValueError(f"{label!r} must have a number from 0 to 1, but has {value!r}.")
    if record.words and record != Record(record.text, words=record.words):
        raise ValueError("a record with a tree cannot have other labels. Give them their own.")
    evidence = [span for mention in record.mentions for span in mention.spans]
    for start, end in record.spans + evidence + [word[:2] for word in record.words or ()]:
        if not 0 <= start < end <= len(record.text):
            raise ValueError(
                f"the span ({start}, {end}) does not fit the text {record.text[:200]!r}."
            )
    terms = {aspect[:2] for aspect in record.aspects or ()}
    for opinion in record.opinions or ():
        if strays := {*opinion.aspects} - terms:
            raise ValueError(f"an opinion judges {sorted(strays)}, which is not among the aspects.")
    return record
