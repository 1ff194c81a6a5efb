"""Noticing that a file is rewritten while it is read."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from ..errors import InputError

T = TypeVar("T")


class InputChanged(InputError):
    pass


def digest(files: Iterable[Path]) -> str:
    found = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                found.update(block)
    return found.hexdigest()


class Watch:
    """Make it before the first read. With `content`, a file that was only touched is no fault."""

    def __init__(self, files: Sequence[Path], advice: str = "", *, content: bool = False) -> None:
        self.files, self.advice = files, advice
        self.stamps = [*map(_stamp, files)]
        self.digest = digest(files) if content else None

    def check(self) -> None:
        stamps = [*map(_stamp, self.files)]
        pairs = zip(self.files, stamps, self.stamps, strict=True)
        changed = [path for path, now, then in pairs if now != then]
        if changed and not (self.digest and all(stamps) and digest(self.files) == self.digest):
            raise InputChanged(
                f"{changed[0].name} changed while it was being read. Once it is complete, run the "
                f"command again{self.advice}."
            ) from None
        self.stamps = stamps

    def __enter__(self) -> "Watch":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """A half-written file looks damaged or short, which is not the cause to name."""
        if error is None or isinstance(error, InputError | FileNotFoundError):
            self.check()

    def each(self, items: Iterable[T]) -> Iterator[T]:
        """Only the items that were read from the files as they first were."""
        with self:
            for item in items:
                self.check()
                yield item


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        found = path.stat()
    except FileNotFoundError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
