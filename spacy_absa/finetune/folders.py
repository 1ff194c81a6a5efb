"""Where fine-tuning writes, and what it may replace."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files.cells import listing

_PIPELINE_FILES = {"config.cfg", "meta.json", "checksums.json", "tokenizer", "vocab"}
_TRAINING_FILES = {"config.cfg", "train.spacy", "dev.spacy", "model-best", "model-last"}
_TRAINING_FILES |= {"best", "new", "old"}


class Folders(NamedTuple):
    """`work` gets the config, the labels as DocBins, and spaCy's checkpoints."""

    output: Path
    work: Path

    @classmethod
    def checked(cls, output: Path, overwrite: bool, inputs: list[Path | None]) -> "Folders":
        output = output.resolve() if output.name in ("", "..") else output
        folders = cls(output, output.with_name(f"{output.name}.training"))
        for folder, ours in zip(folders, (_PIPELINE_FILES, _TRAINING_FILES), strict=True):
            _check_replaceable(folder, ours, overwrite, inputs)
        return folders

    def place(self, pipeline: Path, ended: bool) -> Path:
        """Give a saved pipeline its name. A run that was cut short replaces nothing."""
        target = self.work / "best" if not ended and self.output.exists() else self.output
        if target.exists():
            target.rename(self.work / "old")
        pipeline.rename(target)
        for spent in ("old", "model-best", "model-last"):
            shutil.rmtree(self.work / spent, ignore_errors=True)
        return target


def _check_replaceable(
    folder: Path, ours: set[str], overwrite: bool, inputs: list[Path | None]
) -> None:
    """--overwrite replaces a folder only if it holds a pipeline or its training, and no input."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    if any(
        path and path.exists() and path.resolve().is_relative_to(folder.resolve())
        for path in inputs
    ):
        raise InputError(f"{folder} holds an input. Give the output another name.")
    config = folder / "config.cfg"
    parts = (
        re.findall(r"\[components\.(\w+)]", config.read_text("utf-8")) if config.is_file() else []
    )
    if not parts:
        raise InputError(f"{folder} exists, and is not a pipeline. Give the output another name.")
    if others := {path.name for path in folder.iterdir()} - {*parts, *ours}:
        raise InputError(f"{folder} also holds {listing(sorted(others))}. Move those out first.")
    if not overwrite:
        raise InputError(f"{folder} exists. Use --overwrite to replace it.")
