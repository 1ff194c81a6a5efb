"""An output file, which appears under its name only when it is complete."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from ..errors import InputError

# Work in progress is private, but on Windows a file would stay so after leaving its folder.
FOLDER_MODE = 0o777 if os.name == "nt" else 0o700


@dataclass(frozen=True)
class Output:
    path: Path
    overwrite: bool

    @classmethod
    def checked(
        cls, path: Path, overwrite: bool, suffixes: Collection[str], inputs: Iterable[Path | None]
    ) -> "Output":
        output = cls(path, overwrite)
        output.check_name(suffixes, inputs)
        output.check_free()
        return output

    def check_name(self, suffixes: Collection[str], inputs: Iterable[Path | None]) -> None:
        if self.path.suffix.lower() not in suffixes:
            raise InputError(f"The name {self.path.name!r} must end in {' or '.join(suffixes)}.")
        if not self.path.parent.is_dir():
            raise InputError(f"There is no folder {self.path.parent} for {self.path.name}.")
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder. Name a file to write.")
        for path in filter(None, inputs):
            both = path.exists() and self.path.exists()
            if path.samefile(self.path) if both else path.resolve() == self.path.resolve():
                raise InputError(
                    f"{self.path} is also an input or another output. Give the output another name."
                )
            # Spark, and we, would then read it as one of the folder's parts.
            if self.path.suffix == ".parquet" and path.resolve() in self.path.resolve().parents:
                raise InputError(f"{self.path} is inside the input. Put the output elsewhere.")

    def check_free(self) -> None:
        if self.path.exists() and not self.overwrite:
            raise InputError(f"{self.path} exists. Use --overwrite to replace it.")
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise InputError(f"{self.path} is read-only. Give the output another name.")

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
        folder = self.path.with_name(f".absa-{uuid4().hex}")
        folder.mkdir(FOLDER_MODE)
        try:
            yield folder / self.path.name
            self.place(folder / self.path.name)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
