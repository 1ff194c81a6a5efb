"""A long job that can stop at any moment, and go on with no row lost or doubled.

Its folder, beside the output, holds a journal of the finished records and what they were made from.
"""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from operator import add
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import filelock
import orjson

from ..errors import InputError
from ..files.outputs import FOLDER_MODE, Output
from ..files.results import convert_results
from ..files.reviews import Review
from ..records import is_withheld

Chunks = Iterator[list[Review]]

_LOCK, _ORIGIN, _JOURNAL, _PLACED, _SCRATCH = "lock", "origin", "records.jsonl", "placed", "scratch"


class Counts(NamedTuple):
    rows: int = 0
    errors: int = 0
    foreign: int = 0  # In other languages

    @classmethod
    def of(cls, records: Sequence[Any]) -> "Counts":
        foreign = sum(map(is_withheld, records))
        return cls(len(records), sum("error" in record for record in records), foreign)

    def plus(self, other: "Counts") -> "Counts":
        return Counts(*map(add, self, other))


class Job:
    def __init__(self, output: Output) -> None:
        self.output = output
        self.folder = output.path.with_name(f"{output.path.name}.unfinished")
        self.journal = self.folder / _JOURNAL
        self.counts = Counts()

    @property
    def has_progress(self) -> bool:
        return self.journal.is_file() and self.journal.stat().st_size > 0

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Keep other runs out. A folder with nothing worth keeping is removed afterwards."""
        self.folder.mkdir(FOLDER_MODE, exist_ok=True)
        lock = filelock.FileLock(self.folder / _LOCK)
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            raise InputError(f"Another run is writing {self.output.path}. Wait for it.") from None
        try:
            yield
        finally:
            shutil.rmtree(self.folder / _SCRATCH, ignore_errors=True)
            if spent := not self.has_progress:
                self._clear()
            lock.release()
            if spent:
                with suppress(OSError):
                    (self.folder / _LOCK).unlink(missing_ok=True)
                    self.folder.rmdir()

    def _clear(self) -> None:
        for name in (_JOURNAL, _PLACED, _ORIGIN):
            (self.folder / name).unlink(missing_ok=True)

    def begin(self, origin: dict[str, Any], restart: bool) -> bool:
        """Check that saved work has the same origin. False if it had already become the output."""
        saved = _read(self.folder / _ORIGIN) or {}
        changed = [name for name in origin if saved.get(name) != origin[name]]
        placed = _read(self.folder / _PLACED)
        if placed and not changed and placed["file"] == _identity(self.output.path):
            self.counts = Counts(*placed["counts"])
            self._clear()
            return False
        self.output.check_free()
        if restart or not self.has_progress:
            self._clear()
            (self.folder / _ORIGIN).write_bytes(orjson.dumps(origin))
        elif changed:
            raise InputError(
                f"{self.output.path} was started before, and since then this has changed: "
                f"{', '.join(changed)}. Run the same command as then to go on, or add --restart."
            )
        return True

    def skip_done(self, chunks: Chunks) -> Chunks:
        """Keep the journal's whole chunks, so that the rest run in an unbroken job's batches."""
        with self.journal.open("a+b") as file:
            file.seek(0)
            for chunk in chunks:
                start = file.tell()
                if (found := _count_chunk(file, chunk)) is None:
                    file.truncate(start)
                    return chain([chunk], chunks)
                self.counts = self.counts.plus(found)
        return chunks

    def add(self, lines: bytes, counts: Counts) -> None:
        with self.journal.open("ab") as file:
            file.write(lines)
        self.counts = self.counts.plus(counts)

    def finish(self, watch: Callable[[Any], Any]) -> None:
        finished = self.journal
        if self.output.path.suffix.lower() != ".jsonl":
            shutil.rmtree(self.folder / _SCRATCH, ignore_errors=True)
            (self.folder / _SCRATCH).mkdir()
            finished = self.folder / _SCRATCH / self.output.path.name
            convert_results(self.journal, finished, watch)
        placed = {"file": _identity(finished), "counts": [*self.counts]}
        (self.folder / _PLACED).write_bytes(orjson.dumps(placed))
        self.output.place(finished)
        self._clear()


def _count_chunk(journal: BinaryIO, chunk: list[Review]) -> Counts | None:
    records = []
    for review in chunk:
        line = journal.readline()
        record = _parse(line) if line.endswith(b"\n") else None
        if record is None or record["row"] != review.row:
            return None
        records.append(record)
    return Counts.of(records)


def _parse(content: bytes) -> Any:
    """None for what a stop cut short."""
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(content)
    return None


def _read(path: Path) -> Any:
    return _parse(path.read_bytes()) if path.is_file() else None


def _identity(path: Path) -> list[int] | None:
    return [path.stat().st_size, path.stat().st_mtime_ns] if path.is_file() else None
