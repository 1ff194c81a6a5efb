"""The lines of a text file."""

import codecs
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import chardet

from ..errors import InputError
from ..records import SURROGATE

Lines = Callable[[], Iterator[str]]

_UTF16 = ("utf-16", "utf-16-le", "utf-16-be")
_LEGACY = ("gb18030", "big5", "cp1252")
# Japanese, Korean and Russian are never read unasked, but would otherwise pass for those above.
_FOREIGN = ("cp932", "cp949", "cp1251")
# What Windows writes under each name.
_SUPERSETS = {"big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030"}
_UTF8_CHINESE = re.compile(rb"[\xe4-\xe9][\x80-\xbf]{2}" * 4)
# How sure chardet must be, and how many times surer than of the next encoding.
_LEAST_CONFIDENCE, _CLEAR_LEAD = 0.02, 2.5


def choose_encoding(path: Path, given: str | None) -> str:
    try:
        name = codecs.lookup(given).name if given else _detect(path)
        "".encode(name)
    except LookupError:
        raise InputError(f"{given!r} is no encoding. Try utf-8, gb18030, big5 or cp1252.") from None
    return _SUPERSETS.get(name, name)


def _detect(path: Path) -> str:
    """Damage must not change the answer: `read_lines` then names the damaged line."""
    with path.open("rb") as file:
        lines = iter(partial(file.readline, 4096), b"")
        telling = (line for line in lines if not line.isascii() or b"\0" in line)
        sample = b"".join(islice(telling, 1000))
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in sample and (found := _guess(sample, *_UTF16))[0] > 0.5:
        return found[1]
    as_utf8 = sample.decode(errors="ignore")
    damaged = len(sample.decode(errors="replace")) - len(as_utf8)
    if len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) >= 2 * damaged:
        return "utf-8"
    # chardet rules an encoding out for one bad byte, so each is judged on what it can decode.
    (confidence, best), (second, _), *_ = sorted(
        (
            _guess(sample.decode(name, "ignore").encode(name, "ignore"), name)
            for name in (*_LEGACY, *_FOREIGN)
        ),
        reverse=True,
    )
    if confidence < max(_LEAST_CONFIDENCE, _CLEAR_LEAD * second):
        # A lone £ or é tells chardet little, but Chinese has such bytes side by side.
        best = "" if re.search(rb"[\x80-\xff]{2}|\0", sample) else "cp1252"
    if not best or best in _FOREIGN:
        raise InputError(
            f"{path.name} is not plainly text in UTF-8, UTF-16, GB18030, Big5 or Windows-1252. "
            f"Name its encoding with --encoding{best and f' (it may be {best})'}, or save it as "
            "UTF-8."
        )
    best = "big5" if best == "big5hkscs" else best  # chardet's name for any Big5
    _refuse_utf8_lines(path, best)
    return best


def _guess(sample: bytes, *names: str) -> tuple[float, str]:
    found = chardet.detect(
        sample,
        max_bytes=16_384,  # Its statistics look no further.
        include_encodings=names,
        compat_names=False,
        no_match_encoding=None,
        empty_input_encoding=None,
    )
    return (found["confidence"], found["encoding"]) if found["encoding"] else (0, "")


def _refuse_utf8_lines(path: Path, encoding: str) -> None:
    """Files that were joined together. Chinese in UTF-8 decodes as GB18030 too, as nonsense."""
    with path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            if _UTF8_CHINESE.search(line) and "\ufffd" not in line.decode(errors="replace"):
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
                    if encoding in _SUPERSETS.values():
                        line = line.replace("\udc80", "€")  # As Windows writes it: the byte 0x80
                    if SURROGATE.search(line):
                        raise UnicodeError
                yield line.lstrip("\ufeff") if number == 1 else line
    except UnicodeError:
        raise InputError(
            f"Line {max(number, 1)} of {path.name} is not valid {encoding}. If the file has "
            "another encoding, name it with --encoding. Otherwise correct that line."
        ) from None
