"""Records as typed Arrow values, and Parquet files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..records import Record, chunked
from .cells import InputError, cell_text
from .table import Table

_TEXT, _NUMBER, _COUNT = pa.string(), pa.float64(), pa.int32()
_PLACE = {"text": _TEXT, "start_char": _COUNT, "end_char": _COUNT}
_SCORES = pa.map_(_TEXT, _NUMBER)
_VERDICT = {"polarity": _TEXT, "confidence": _NUMBER, "scores": _SCORES}
_JUDGED = _PLACE | _VERDICT | {"category": _TEXT}
_LINKED = pa.list_(pa.struct(_PLACE | {"polarity": _TEXT}))

RECORD = pa.struct(
    {
        "text": _TEXT,
        "aspects": pa.list_(pa.struct(_JUDGED | {"opinions": _LINKED})),
        "opinions": pa.list_(pa.struct(_JUDGED | {"aspects": _LINKED})),
        "categories": pa.map_(
            _TEXT, pa.struct(_VERDICT | {"evidence": pa.list_(pa.struct(_PLACE))})
        ),
        "sentiment": pa.struct(_VERDICT),
        "emotions": pa.struct({"labels": pa.list_(_TEXT), "scores": _SCORES}),
        "topics": pa.list_(pa.struct({"id": _COUNT, "words": pa.list_(_TEXT), "weight": _NUMBER})),
        "model": _TEXT,
        "format_version": _COUNT,
        "error": _TEXT,
    }
)
_FIELD_TYPES = {bool: pa.bool_(), int: pa.int64(), float: _NUMBER, str: _TEXT}
_BYTES_PER_GROUP = 8_000_000


def read_objects(path: Path, columns: Sequence[str] | None = None) -> Iterator[dict[str, Any]]:
    try:
        with pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            for batch in file.iter_batches(1024, columns=columns, use_threads=False):
                yield from _plain(batch.to_struct_array())
    except (pa.ArrowException, ValueError, OverflowError, TypeError, OSError) as error:
        raise InputError(f"{path.name} can't be read as Parquet: {error}") from None


def _plain(array: Any) -> list[Any]:
    """As `to_pylist(maps_as_pydicts=...)` gives it, but by columns: ten times faster."""
    values: list[Any]
    if pa.types.is_struct(array.type):
        names = [field.name for field in array.type]
        columns = (_plain(array.field(i)) for i in range(len(names)))
        values = [dict(zip(names, cells, strict=False)) for cells in zip(*columns, strict=True)]
    elif pa.types.is_map(array.type):
        pairs = [*zip(_plain(array.keys), _plain(array.items), strict=True)]
        values = [dict(pairs[i:j]) for i, j in pairwise(array.offsets.to_pylist())]
    elif pa.types.is_list(array.type):
        items = _plain(array.values)
        values = [items[i:j] for i, j in pairwise(array.offsets.to_pylist())]
    else:
        return array.to_pylist()
    for i in array.is_null().to_numpy(zero_copy_only=False).nonzero()[0]:
        values[i] = None
    return values


def read_parquet(path: Path) -> Table:
    columns = [*next(read_objects(path), {})]
    if len(columns) not in (0, len(pq.read_schema(path))):
        raise InputError(f"Two columns of {path.name} have the same name. Rename one.")
    size = pq.read_metadata(path).num_rows
    return Table(columns, lambda: enumerate(read_objects(path), start=1), size=size)


def write_parquet(path: Path, records: Iterable[Record], fields: Mapping[str, type]) -> None:
    """`fields` gives the type of each of the user's columns."""
    typed = {name: _FIELD_TYPES[kind] for name, kind in fields.items()}
    # Parquet has no empty struct.
    schema = pa.schema(
        [("row", pa.int64()), *RECORD, ("fields", pa.struct(typed) if typed else pa.null())]
    )

    def with_types(record: Record) -> Record:
        cells = {
            name: cell_text(cell) if fields[name] is str and cell is not None else cell
            for name, cell in record["fields"].items()
        }
        return record | {"fields": cells or None}

    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        batches: list[pa.RecordBatch] = []
        for some in chunked(map(with_types, records), lambda record: len(record["text"] or "")):
            batches.append(pa.RecordBatch.from_pylist(some, schema))
            if sum(batch.nbytes for batch in batches) > _BYTES_PER_GROUP:
                writer.write_table(pa.Table.from_batches(batches))
                batches = []
        if batches:
            writer.write_table(pa.Table.from_batches(batches))
