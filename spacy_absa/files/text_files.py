"""The lines of a text file."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chardet

from ..errors import InputError
from ..records import SURROGATE

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp1252")
# How many times likelier than the next one an encoding must be.
_CLEAR_LEAD = 2.5


def choose_encoding(path: Path, given: str | None) -> str:
    try:
        name = codecs.lookup(given).name if given else _detect(path)
        "".encode(name)
    except LookupError:
        raise InputError(f"{given!r} is no encoding. Try utf-8, gb18030, big5 or cp1252.") from None
    return "cp950" if name.startswith("big5") and given != "big5hkscs" else name  # Windows' Big5


def _detect(path: Path) -> str:
    with path.open("rb") as file:
        telling = (line for line in file if not line.isascii() or b"\0" in line)
        sample = b"".join(islice(telling, 1000))
    # chardet rules UTF-8 out for one damaged character, and would give a legacy encoding.
    as_utf8 = sample.decode(errors="replace")
    if len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) > 10 * as_utf8.count("\ufffd") > 0:
        return "utf-8"
    best, *others = chardet.detect_all(
        sample, True, include_encodings=_ENCODINGS, compat_names=False, no_match_encoding=None
    )
    if best["encoding"] is None:
        raise InputError(
            f"{path.name} is not text in UTF-8, UTF-16, GB18030, Big5 or Windows-1252. "
            "If it is text, name its encoding with --encoding."
        )
    if others and best["confidence"] < _CLEAR_LEAD * others[0]["confidence"]:
        raise InputError(
            f"The encoding of {path.name} is unclear: it could be {best['encoding']} or "
            f"{others[0]['encoding']}. Name it with --encoding, or save the file as UTF-8."
        )
    if not best["encoding"].startswith(("utf", "ascii")):
        _refuse_utf8_lines(path, best["encoding"])
    return best["encoding"]


def _refuse_utf8_lines(path: Path, encoding: str) -> None:
    """Files that were joined together. Chinese in UTF-8 decodes as GB18030 too, as nonsense."""
    with path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            text = line.decode(errors="replace")
            if "\ufffd" not in text and re.search("[\u4e00-\u9fff]{4}", text):
                raise InputError(
                    f"{path.name} is in {encoding}, but its line {number} is in UTF-8. Save its "
                    "parts in one encoding."
                )


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    """Each line with its ending. Bytes that don't decode stop the reading."""
    number = 0
    try:
        with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
            for number, line in enumerate(file, start=1):
                if SURROGATE.search(line):
                    raise UnicodeError
                yield line.lstrip("\ufeff") if number == 1 else line
    except UnicodeError:
        raise InputError(
            f"Line {max(number, 1)} of {path.name} is not valid {encoding}. If the file has "
            "another encoding, name it with --encoding. Otherwise correct that line."
        ) from None
