"""Naming the damage in a result file. Checking every record beforehand would slow every report."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .cells import InputError
from .results import read_results

# The keys that may be null within a result. In a record itself, any may.
_OPTIONAL = ("category", "aspects", "opinions")


@contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    """If work on these results fails, and a record is malformed, that is the error."""
    try:
        yield
    except (InputError, OSError):
        raise
    except Exception as error:
        for number, record in enumerate(read_results(path), start=1):
            if bad := _malformed(record):
                raise InputError(
                    f"Record {number} of {path.name} is damaged: its {bad!r} is not as `absa "
                    "analyze` wrote it. Remove that record, or analyse the reviews again."
                ) from error
        raise


def _malformed(record: dict[str, Any]) -> str | None:
    import pyarrow

    from .parquet import RECORD

    for field in (pyarrow.field("row", pyarrow.int64()), *RECORD):
        try:
            if (value := record.get(field.name)) is not None:
                typed = pyarrow.scalar(value, field.type).as_py(maps_as_pydicts="strict")
                if not _is_whole(value, typed):
                    return field.name
        except (pyarrow.ArrowException, OverflowError, TypeError):
            return field.name
    return None if isinstance(record["fields"], dict) else "fields"


def _is_whole(value: Any, typed: Any) -> bool:
    """Arrow checks types, but takes a missing key for null, and a string for a list."""
    if isinstance(typed, dict):
        return isinstance(value, dict) and all(
            key in value and (_is_whole(value[key], item) or (item is None and key in _OPTIONAL))
            for key, item in typed.items()
        )
    if isinstance(typed, list):
        return isinstance(value, list) and all(map(_is_whole, value, typed))
    return typed is not None
