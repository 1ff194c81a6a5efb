"""Telling scripts apart, and reading Traditional characters as Simplified."""

import unicodedata
from functools import cache

import opencc
import regex

HAN = regex.compile(r"\p{Han}+")
SPACE_IN_CHINESE = regex.compile(r"(?<=[\p{Han}，。！？、])\x20+|\x20+(?=[\p{Han}，。！？、])")
_LATIN_WORD = regex.compile(r"(?!https?://)\P{Latin}*+\p{Latin}")


def language_of(word: str) -> str:
    """ "zh" for Han characters, "en" for a word with Latin letters, otherwise "other"."""
    if HAN.match(word):
        return "zh"
    return "en" if _LATIN_WORD.match(word) else "other"


@cache
def _converter() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


class _SimplifiedForms(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        form = _converter().convert(char) if HAN.match(char) else char
        # Some rare characters map outside the Basic Multilingual Plane, where no dictionary goes.
        self[code] = form if len(form) == 1 and ord(form) <= 0xFFFF else char
        return self[code]


_SIMPLIFIED = _SimplifiedForms()


def simplify(text: str) -> str:
    """Convert to Simplified one character at a time, so that offsets stay the same."""
    return text.translate(_SIMPLIFIED)


def fold(text: str) -> str:
    """Remove differences of letter case, character width and Chinese script."""
    if text.isascii():
        return text.lower()
    return simplify(unicodedata.normalize("NFKC", text).lower().replace("’", "'"))
