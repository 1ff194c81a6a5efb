"""Results in Parquet: our own file, or what Spark writes of the frame from `analyze_spark`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyarrow as pa

from ..errors import InputError
from .cells import listing, plain_cell
from .parquet import RECORD, read_objects, read_schema

_MARKS = {"text", "format_version"}
_OURS = {"row", *RECORD.names, "fields"}
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
# A record is dozens of objects. Few at a time stay in the cache, and spare the garbage collector.
_BATCH_SIZE = 128


def read_rows(path: Path, keys: Sequence[str], folders: Sequence[str]) -> Iterator[dict[str, Any]]:
    """These keys of each record. Other columns, and `folders` named column=value, are fields."""
    schema = read_schema(path)
    nested = [f.name for f in schema if pa.types.is_struct(f.type) and {*f.type.names} >= _MARKS]
    if flat := {*schema.names} >= _MARKS:
        columns, others = [*keys], [name for name in schema.names if name not in _OURS]
    elif len(nested) == 1:
        columns = [f"{nested[0]}.{key}" for key in keys]
        others = [name for name in schema.names if name not in nested]
    elif nested:
        raise InputError(f"{path.name} has results in each of {listing(nested)}. Save only one.")
    else:
        raise InputError(
            f"{path.name} holds no results. Its columns are: {listing(schema.names)}. Expected "
            "what `absa analyze` wrote with -o, or a frame from `analyze_spark`."
        )
    pairs = (name.split("=", 1) for name in folders if "=" in name)
    shared = {unquote(k): None if value == _NO_PARTITION else unquote(value) for k, value in pairs}
    for row in read_objects(path, columns + others, _BATCH_SIZE):
        record = row if flat else row.pop(nested[0]) or {}
        record["fields"] = fields = record.get("fields") or {}
        if others or shared:
            fields |= {name: plain_cell(row.pop(name)) for name in others} | shared
        yield record
