"""Labelled texts as JSON Lines, which load twenty times faster than a DocBin with span groups."""

import codecs
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from .labelled import Labelled

_shared = cache(frozenset[str])  # Most texts of a corpus have the same absent categories.


def write_records(path: Path, records: Iterable[Labelled]) -> None:
    encoder = msgspec.json.Encoder(order="deterministic")
    path.write_bytes(encoder.encode_lines(replace(record, original=None) for record in records))


def read_records(path: Path) -> list[Labelled]:
    """Every field but `text` may be left out."""
    records, decode = [], msgspec.json.Decoder(Labelled).decode
    with path.open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            try:
                if line := line.removeprefix(codecs.BOM_UTF8).strip():
                    record = decode(line).checked()
                    records.append(replace(record, absent=_shared(record.absent)))
            except ValueError as error:
                raise ValueError(f"Record {number} of {path} is not valid: {error}") from error
    return records
