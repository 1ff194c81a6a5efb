"""Fetching a project's assets. `spacy project assets` exits 0 when one is missing or corrupt."""

import hashlib
import lzma
from collections.abc import Collection
from pathlib import Path
from urllib.request import urlopen

import srsly

from ...errors import InputError

FOLDER, ADDRESSES = Path("assets/corpora"), Path("configs/assets.yml")


def fetch_assets(project: Path, mirror: Path | None, names: Collection[str]) -> None:
    """Fetch the named files of assets/corpora, from their addresses or from a mirror of it.

    A file in the mirror may be compressed, with .xz after its name.
    """
    problems = []
    for name, asset in srsly.read_yaml(project / ADDRESSES).items():
        dest = project / FOLDER / name
        if name not in names or dest.is_file() and _md5(dest.read_bytes()) == asset["md5"]:
            continue
        source = mirror / name if mirror else asset["url"]
        try:
            data = _read(source)
        except (OSError, lzma.LZMAError) as error:
            problems.append(f"{name}: cannot read {source} ({error})")
            continue
        if _md5(data) != asset["md5"]:
            problems.append(f"{name}: {source} is corrupt (its md5 is not {asset['md5']})")
            continue
        dest.parent.mkdir(parents=True, exist_ok=True)
        dest.write_bytes(data)
    if problems:
        raise InputError("\n".join(["Some assets are missing or corrupt:", *problems]))


def _read(source: Path | str) -> bytes:
    if isinstance(source, str):
        with urlopen(source, timeout=60) as response:
            return response.read()
    compressed = source.with_name(f"{source.name}.xz")
    return lzma.decompress(compressed.read_bytes()) if compressed.is_file() else source.read_bytes()


def _md5(data: bytes) -> str:
    return hashlib.md5(data, usedforsecurity=False).hexdigest()
