"""Records as typed Arrow values, and Parquet files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise, repeat
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import pyarrow as pa
import pyarrow.parquet as pq
from typing_extensions import is_typeddict

from ..errors import InputError
from ..records import Record, chunked
from .cells import cell_text
from .table import Table

_FIELD_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}


def _arrow_type(hint: Any) -> Any:
    kind, parts = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        hints = get_type_hints(hint).items()
        return pa.struct({n: _arrow_type(h) for n, h in hints if n not in ("row", "fields")})
    if kind in (list, dict):
        return (pa.list_ if kind is list else pa.map_)(*map(_arrow_type, parts))
    if parts:  # It may be None, as anything may in Arrow.
        return _arrow_type(parts[0])
    return pa.int32() if hint is int else _FIELD_TYPES[hint]


RECORD = _arrow_type(Record)
_BYTES_PER_GROUP = 8_000_000


@contextmanager
def _as_parquet(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, ValueError, OverflowError, TypeError, OSError) as error:
        raise InputError(f"{path.name} can't be read as Parquet: {error}") from None


def read_objects(
    path: Path, columns: Sequence[str] | None = None, batch_size: int = 1024
) -> Iterator[dict[str, Any]]:
    with _as_parquet(path), pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
        for batch in file.iter_batches(batch_size, columns=columns, use_threads=False):
            yield from _plain(batch.to_struct_array())


def read_schema(path: Path) -> Any:
    with _as_parquet(path):
        return pq.read_schema(path)


def _plain(array: Any) -> list[Any]:
    """As `to_pylist(maps_as_pydicts=...)` gives it, but by columns: ten times faster."""
    values: list[Any]
    if pa.types.is_struct(array.type):
        names = [field.name for field in array.type]
        columns = (_plain(array.field(i)) for i in range(len(names)))
        values = [*map(dict, map(zip, repeat(names), zip(*columns, strict=True)))]
    elif pa.types.is_map(array.type):
        pairs = [*zip(_plain(array.keys), _plain(array.items), strict=True)]
        values = [dict(pairs[i:j]) for i, j in pairwise(array.offsets.to_pylist())]
    elif pa.types.is_list(array.type) or pa.types.is_large_list(array.type):
        items = _plain(array.values)
        values = [items[i:j] for i, j in pairwise(array.offsets.to_pylist())]
    elif getattr(array.type, "unit", None) == "ns":
        return _nanoseconds(array)
    else:
        return array.to_pylist()
    for i in array.is_null().to_numpy(zero_copy_only=False).nonzero()[0]:
        values[i] = None
    return values


def _nanoseconds(array: Any) -> list[Any]:
    """Python's times stop at microseconds, so a finer one becomes text."""
    if pa.types.is_timestamp(array.type):
        kind = pa.timestamp("us", array.type.tz)
    else:
        kind = pa.time64("us") if pa.types.is_time(array.type) else pa.duration("us")
    values = array.cast(kind, safe=False).to_pylist()
    for i, count in enumerate(array.cast(pa.int64()).to_pylist()):
        if count and count % 1000:
            unit = " ns" if pa.types.is_duration(kind) else ""
            values[i] = array[i].cast(pa.string()).as_py() + unit
    return values


def read_parquet(path: Path) -> Table:
    columns = [*next(read_objects(path), {})]
    schema = read_schema(path)
    if len(columns) not in (0, len(schema)):
        raise InputError(f"Two columns of {path.name} have the same name. Rename one.")
    size = pq.read_metadata(path).num_rows
    nested = any(map(pa.types.is_nested, schema.types))
    return Table(columns, lambda: enumerate(read_objects(path), start=1), size=size, nested=nested)


def write_parquet(path: Path, records: Iterable[Record], fields: Mapping[str, type]) -> None:
    """`fields` gives the type of each of the user's columns."""
    typed = {name: _FIELD_TYPES[kind] for name, kind in fields.items()}
    # Parquet has no empty struct.
    schema = pa.schema(
        [("row", pa.int64()), *RECORD, ("fields", pa.struct(typed) if typed else pa.null())]
    )

    def with_types(record: Record) -> dict[str, Any]:
        cells = {
            name: cell_text(cell) if fields[name] is str and cell is not None else cell
            for name, cell in record["fields"].items()
        }
        return {**record, "fields": cells or None}

    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        batches: list[pa.RecordBatch] = []
        for some in chunked(map(with_types, records), lambda record: len(record["text"] or "")):
            batches.append(pa.RecordBatch.from_pylist(some, schema))
            if sum(batch.nbytes for batch in batches) > _BYTES_PER_GROUP:
                writer.write_table(pa.Table.from_batches(batches))
                batches = []
        if batches:
            writer.write_table(pa.Table.from_batches(batches))
