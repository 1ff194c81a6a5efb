"""Users' lists of words."""

from pathlib import Path

import regex

from ..errors import InputError
from .scripts import fold

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")


def read_word_list(path: Path) -> list[str]:
    """The first field of each line, folded."""
    import chardet  # Loading a pipeline doesn't need it.

    # A short list of words cannot tell GB18030 from Big5, so neither is guessed.
    data = path.read_bytes()
    found = chardet.detect(
        data, include_encodings=_ENCODINGS, compat_names=False, no_match_encoding="utf-8"
    )
    try:
        text = data.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise InputError(
            f"The word list {path} is not in UTF-8 or UTF-16. Save it as UTF-8."
        ) from None
    return [fold(word) for word in regex.findall(r'(?:^|[\r\n])[\s"]*+([^\s",;]+)', text)]
