"""Finding damage in a saved pipeline. spaCy's parser would load a changed byte without a word."""

import zlib
from pathlib import Path

import srsly

CHECKSUMS = "checksums.json"


def write_checksums(folder: Path) -> None:
    files = sorted([*folder.glob("*/model"), *folder.glob("*/moves")])
    sums = {file.relative_to(folder).as_posix(): zlib.crc32(file.read_bytes()) for file in files}
    srsly.write_json(folder / CHECKSUMS, sums)


def check_weights(folder: Path, components: list[str]) -> None:
    """A folder with no checksums is taken as it is."""
    sums = srsly.read_json(folder / CHECKSUMS) if (folder / CHECKSUMS).is_file() else {}
    for name, expected in sums.items():
        file = folder / name
        if file.parent.name in components and zlib.crc32(file.read_bytes()) != expected:
            raise ValueError(
                f"The saved weights in {file} are damaged. Install or copy the pipeline again. "
                f"If you replaced that file on purpose, delete {folder / CHECKSUMS}."
            )
