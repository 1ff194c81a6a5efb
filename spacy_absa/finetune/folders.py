"""Where fine-tuning writes, and what it may replace."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files.cells import listing

_PIPELINE_FILES = {"config.cfg", "meta.json", "checksums.json", "tokenizer"}
_PIPELINE_FILES |= {f"vocab/{name}" for name in ("strings.json", "key2row", "lookups.bin")}
_PIPELINE_FILES |= {"vocab/vectors", "vocab/vectors.cfg"}
# What our components and spaCy's own save.
_COMPONENT_FILES = {"cfg", "model", "moves", "trees", "patterns", "patterns.jsonl"}
_COMPONENT_FILES |= {"lookups/lookups.bin"}
_TRAINING_FILES = {"config.cfg", "train.spacy", "dev.spacy"}
_CHECKPOINTS = ("model-best", "model-last")
# Not "old": if a run was killed while it existed, it is the only copy of the pipeline before.
_TRAINED = (*_CHECKPOINTS, "best", "new")


class Folders(NamedTuple):
    """`work` gets the config, the labels as DocBins, and spaCy's checkpoints."""

    output: Path
    work: Path

    @classmethod
    def checked(cls, output: Path, overwrite: bool, inputs: list[Path | None]) -> "Folders":
        output = output.resolve() if output.name in ("", "..") else output
        folders = cls(output, output.with_name(f"{output.name}.training"))
        _check_replaceable(output, _pipeline_files(output), overwrite, inputs)
        _check_replaceable(folders.work, _training_files(folders.work), overwrite, inputs)
        return folders

    def start(self) -> None:
        _remove(self.work, _training_files(self.work))
        self.work.mkdir(parents=True, exist_ok=True)

    def place(self, pipeline: Path, ended: bool) -> Path:
        """Give a saved pipeline its name. A run that was cut short replaces nothing."""
        target = self.work / "best" if not ended and self.output.exists() else self.output
        old = self.work / "old"
        # Training takes minutes, in which files may have been put there.
        if others := _others(target, _pipeline_files(target)):
            raise InputError(
                f"{target} now also holds {listing(others)}, so it was not replaced. The new "
                f"pipeline is in {pipeline}."
            )
        if target.exists():
            target.rename(old)
        pipeline.rename(target)
        for spent in (old, *(self.work / name for name in _CHECKPOINTS)):
            _remove(spent, _pipeline_files(spent))
        return target


def _components(folder: Path) -> list[str]:
    config = folder / "config.cfg"
    content = config.read_text("utf-8", errors="replace") if config.is_file() else ""
    return re.findall(r"\[components\.([^.\]]+)]", content)


def _pipeline_files(folder: Path) -> set[str]:
    """spaCy saves the config before the components, so it names those of a part-saved one too."""
    parts = _components(folder)
    return _PIPELINE_FILES | {f"{part}/{name}" for part in parts for name in _COMPONENT_FILES}


def _training_files(work: Path) -> set[str]:
    saved = {f"{name}/{file}" for name in _TRAINED for file in _pipeline_files(work / name)}
    return _TRAINING_FILES | saved


def _others(folder: Path, ours: set[str]) -> list[str]:
    """The files and links, at any depth, that fine-tuning doesn't write."""
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return sorted(
        name
        for name, path in found.items()
        if path.is_symlink() or not (path.is_dir() or name in ours)
    )


def _remove(folder: Path, ours: set[str]) -> None:
    """Delete these files, and the folders that are then empty. Of a link, only the link."""
    if folder.is_symlink():
        folder.unlink()
        return
    for path in sorted([folder, *folder.rglob("*")], reverse=True):
        with suppress(OSError):
            if path.relative_to(folder).as_posix() in ours:
                path.unlink()
            else:
                path.rmdir()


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
    if not _components(folder):
        raise InputError(f"{folder} exists, and is not a pipeline. Give the output another name.")
    if others := _others(folder, ours):
        more = f" and {len(others) - 10:,} more" if len(others) > 10 else ""
        raise InputError(f"{folder} also holds {listing(others[:10])}{more}. Move those out first.")
    if not overwrite:
        raise InputError(f"{folder} exists. Use --overwrite to replace it.")
