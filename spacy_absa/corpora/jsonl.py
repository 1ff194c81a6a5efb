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
                    records.append(_parse(**srsly.json_loads(line.decode("utf-8-sig"))).checked())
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
