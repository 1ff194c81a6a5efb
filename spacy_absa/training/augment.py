"""Making corpus sentences look like users' texts: longer, untidy, and in two languages."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

import regex

from ..corpora.record import Edit, Record
from ..lang.scripts import HAN, fold

_FINAL_STOP = regex.compile(r"\s*[.。!！]+\s*$")
_ENDS_IN_PUNCTUATION = regex.compile(r"\p{P}\s*$")
_DECORATIONS = "#*~-=>★♥✨😀😂👍👀🍜📱"


class Lexicon:
    """Terms in the other language, from (English, Chinese) pairs."""

    def __init__(self, pairs: Iterable[Sequence[str]]) -> None:
        self._translations: dict[str, list[str]] = {}
        for english, chinese in pairs:
            self._translations.setdefault(fold(english), []).append(chinese)
            self._translations.setdefault(fold(chinese), []).append(english)

    def translate(self, term: str, rng: Random) -> str | None:
        choices = self._translations.get(fold(term))
        return rng.choice(choices) if choices else None


def switch_terms(record: Record, lexicon: Lexicon, rng: Random) -> Record:
    """Put most of a record's terms into the other language."""
    spans = sorted({aspect[:2] for aspect in record.aspects or ()})
    if any(following[0] <= span[1] for span, following in pairwise(spans)):
        return record  # Touching terms would run together.
    edits: list[Edit] = []
    for start, end in spans:
        translation = lexicon.translate(record.text[start:end], rng)
        if translation and rng.random() < 0.8:
            edits.append((start, end, translation))
    return record.edited(edits)


def without_final_stop(record: Record) -> Record:
    stop = _FINAL_STOP.search(record.text)
    if not stop or not stop.start() or any(a.end > stop.start() for a in record.aspects or ()):
        return record
    if record.words:
        last = len(record.words) - 1
        is_leaf = all(word.head != last for word in record.words)
        if not is_leaf or record.words[last].start != stop.start():
            return record
        record = replace(record, words=record.words[:last])
    return record.edited([(stop.start(), stop.end(), "")])


def join(first: Record, second: Record, rng: Random, run_on_rate: float = 0.0) -> Record:
    """Two records as one text, sometimes with only a comma, a space or a new line between.

    `run_on_rate` is the chance that an English treebank sentence loses its stop.
    """
    chinese = bool(HAN.search(first.text[-4:]))
    if first.words:
        separator = rng.choices(["" if chinese else " ", "\n", "  "], [0.92, 0.05, 0.03])[0]
        if (rate := 0.08 if chinese else run_on_rate) and rng.random() < rate:
            first = without_final_stop(first)
        runs_on = not separator and not _ENDS_IN_PUNCTUATION.search(first.text)
        return first.followed_by(" " if runs_on else separator, second)
    if rng.random() < (0.6 if chinese else 0.15):
        first = without_final_stop(first)
    if _ENDS_IN_PUNCTUATION.search(first.text):
        separators = ["" if chinese else " "] * 9 + ["\n"]
    else:
        separators = ["，" if chinese else ", "] * 6 + [" "] * 3 + ["\n"]
    return first.followed_by(rng.choice(separators), second)


def roughen(record: Record, rng: Random) -> Record:
    """Now and then drop the last stop, change the letter case, or add symbols at one end."""
    if rng.random() < 0.12:
        record = without_final_stop(record)
    case = rng.random()
    if case < 0.07:
        text = record.text.upper() if case < 0.03 else record.text.lower()
        if len(text) == len(record.text):
            record = replace(record, text=text)
    if record.aspects is not None and rng.random() < 0.04:
        symbols = rng.choice(_DECORATIONS) * rng.randint(1, 3)
        end = len(record.text)
        record = record.edited([rng.choice([(0, 0, f"{symbols} "), (end, end, f" {symbols}")])])
    return record
