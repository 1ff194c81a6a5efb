"""An output file, which appears under its name only when it is complete."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .cells import InputError


@dataclass(frozen=True)
class Output:
    path: Path
    overwrite: bool

    def check_name(self, suffixes: Collection[str], inputs: Iterable[Path | None]) -> None:
        if self.path.suffix.lower() not in suffixes:
            raise InputError(f"The name {self.path.name!r} must end in {' or '.join(suffixes)}.")
        if not self.path.parent.is_dir():
            raise InputError(f"There is no folder {self.path.parent} for {self.path.name}.")
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder. Name a file to write.")
        if self.path.exists() and any(p and p.exists() and p.samefile(self.path) for p in inputs):
            raise InputError(f"{self.path} is also an input. Give the output another name.")

    def check_free(self) -> None:
        if self.path.exists() and not self.overwrite:
            raise InputError(f"{self.path} exists. Use --overwrite to replace it.")

    def place(self, finished: Path) -> None:
        """Give a finished file on the same disk the output's name."""
        self.check_free()
        with finished.open("ab") as file:
            os.fsync(file.fileno())
        if self.path.exists():
            shutil.copymode(self.path, finished)
        try:
            finished.replace(self.path)
        except PermissionError:
            raise InputError(
                f"{self.path} can't be replaced. If it is open in Excel, close it, and run the "
                "same command again."
            ) from None

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Yield a path to write, which then takes the output's name."""
        with TemporaryDirectory(dir=self.path.parent, prefix=".absa-") as folder:
            yield Path(folder, self.path.name)
            self.place(Path(folder, self.path.name))
