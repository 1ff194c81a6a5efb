"""Finding damage in a saved pipeline. spaCy's parser would load a changed byte without a word."""

import zlib
from pathlib import Path

import srsly

CHECKSUMS = "checksums.json"


def write_checksums(folder: Path, components: list[str]) -> None:
    names = (f"{component}/{file}" for component in components for file in ("model", "moves"))
    sums = {name: _checksum(folder / name) for name in names if (folder / name).is_file()}
    srsly.write_json(folder / CHECKSUMS, sums)


def check_weights(folder: Path, components: list[str]) -> None:
    """A folder with no checksums is taken as it is."""
    listed = folder / CHECKSUMS
    try:
        sums = dict(srsly.read_json(listed)) if listed.is_file() else {}
    except (ValueError, TypeError):
        raise ValueError(f"{listed} is damaged. Install or copy the pipeline again.") from None
    for name, expected in sums.items():
        file = folder / name
        if file.parent.name in components and _checksum(file) != expected:
            raise ValueError(
                f"The saved weights in {file} are damaged. Install or copy the pipeline again. "
                f"If you replaced that file on purpose, delete {listed}."
            )


def _checksum(file: Path) -> int:
    return zlib.crc32(file.read_bytes())
