"""Polarities as people spell them."""

import re
from collections.abc import Iterable

from ..errors import InputError
from ..lang.scripts import fold
from ..results import POLARITIES
from .entries import UNJUDGED

_SPELLINGS = {
    "positive": "positive pos 正面 正向 积极 好评 正",
    "neutral": "neutral neu 中性 中立 中评 中",
    "negative": "negative neg 负面 负向 消极 差评 负",
    UNJUDGED: "conflict mixed 冲突",
}
_NAMED = {word: polarity for polarity, words in _SPELLINGS.items() for word in words.split()}
_SIGNED = dict(zip(("-1", "0", "1"), POLARITIES, strict=True))
_NUMBER = re.compile(r"\+?(-?\d{1,9})([.,]0*)?")


def _key(spelling: str) -> str:
    text = fold(spelling).strip().replace("−", "-")
    return number[1] if (number := _NUMBER.fullmatch(text)) else text


def named_polarity(spelling: str) -> str | None:
    return _NAMED.get(_key(spelling))


def parse_map(option: str) -> dict[str, str]:
    """Read "0=negative,1=positive"."""
    pairs = [part.partition("=")[::2] for part in re.split("[,;]", option) if part.strip()]
    found = {_key(spelling): named_polarity(name) or "" for spelling, name in pairs}
    if not all(found.values()):
        raise InputError(f'Expected --polarity-map like "0=negative,1=positive", not {option!r}.')
    return found


def read_polarities(spellings: Iterable[str], given: dict[str, str]) -> dict[str, str]:
    """The polarity of each spelling that has one. Numbers speak for themselves only beside -1."""
    keys = {spelling: _key(spelling) for spelling in spellings}
    numbers = sorted({key for key in keys.values() if _NUMBER.fullmatch(key)}, key=int)
    if given or not numbers:
        meanings = _NAMED | given
    elif "-1" in numbers and all(-1 <= int(number) <= 1 for number in numbers):
        meanings = _NAMED | _SIGNED
    else:
        example = ",".join(f"{number}=…" for number in numbers[:6])
        raise InputError(
            f"The polarities {', '.join(numbers[:12])} could mean several things. Say which is "
            f'negative, neutral or positive with --polarity-map "{example}".'
        )
    return {spelling: meanings[key] for spelling, key in keys.items() if key in meanings}
