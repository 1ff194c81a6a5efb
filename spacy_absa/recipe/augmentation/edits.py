"""Making corpus sentences look like users' texts: longer, untidy, and in two languages."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random

import regex
import rjieba
from msgspec.structs import replace

from ...gold.labelled import Labelled
from ...lang.scripts import HAN, fold
from ...results import Offsets

_FINAL_STOP = regex.compile(r"\s*[.。!！]+\s*$")
_ENDS_IN_PUNCTUATION = regex.compile(r"\p{P}\s*$")
_DEGREE = regex.compile(r"(?:很|太|非常|有[点點]|比[较較]|超|挺|真的?)*")
_TIGHT_MARK = regex.compile(r"(?<=\w)(?=[.,!?;:)](?!\d)|(?:n't|'s|'m|'ve|'re)\b)|(?<=[($])(?=\w)")
_DECORATIONS = "#*~-=>★♥✨😀😂👍👀🍜📱"


class Lexicon:
    """Terms and opinions in the other language, from (English, Chinese) pairs."""

    def __init__(self, pairs: Iterable[Sequence[str]]) -> None:
        self._translations: dict[str, list[str]] = {}
        for english, chinese in pairs:
            self._translations.setdefault(fold(english), []).append(chinese)
            self._translations.setdefault(fold(chinese), []).append(english)

    def translate(self, term: str, rng: Random) -> str | None:
        choices = self._translations.get(fold(term))
        return rng.choice(choices) if choices else None


def reworded(record: Labelled, changes: dict[Offsets, str]) -> Labelled:
    """Replace the words of some terms or opinions. One that overlaps another label stays."""
    spans = {*record.spans, *(span for mention in record.mentions for span in mention.spans)}
    for (start, end), new in sorted(changes.items(), reverse=True):
        if sum(a < end and start < b for a, b in spans) == 1:
            before, after = record.text[start - 1 : start] + new[0], new[-1] + record.text[end:][:1]
            gaps = [" " * (len(s) == 2 and s.isascii() and s.isalnum()) for s in (before, after)]
            record = record.edited(
                [(start, start, gaps[0]), (start, end, new), (end, end, gaps[1])]
            )
    return record


def switch_terms(
    record: Labelled, lexicon: Lexicon, rng: Random, opinions: float = 0.3
) -> Labelled:
    """Put most of a record's terms into the other language, and a share of its opinions."""
    changes = {}
    for labels, share in (record.aspects, 0.8), (record.opinions, opinions):
        for start, end, *_ in labels or ():
            words = record.text[start:end]
            degree = _DEGREE.findall(words)[0]  # 很好 becomes 很good.
            if (new := lexicon.translate(words.removeprefix(degree), rng)) and rng.random() < share:
                changes[start, end] = degree + new
    # A teacher's doubts about the old words say nothing of the new.
    return reworded(replace(record, chances=()), changes) if changes else record


def without_final_stop(record: Labelled) -> Labelled:
    stop = _FINAL_STOP.search(record.text)
    if not stop or not stop.start() or any(end > stop.start() for _, end in record.spans):
        return record
    if record.words:
        last = len(record.words) - 1
        is_leaf = all(word.head != last for word in record.words)
        if not is_leaf or record.words[last].start != stop.start():
            return record
        record = replace(record, words=record.words[:last])
    return record.edited([(stop.start(), stop.end(), "")])


def join(first: Labelled, second: Labelled, rng: Random, run_on_rate: float = 0.0) -> Labelled:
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


def append(record: Labelled, clauses: Labelled, rng: Random) -> Labelled:
    """Go on with further opinions in the same sentence, which must not sway the first ones."""
    joints = (
        ["，", "，但是", "，不过"] if HAN.search(clauses.text) else [", but ", ", and ", " but "]
    )
    clauses = replace(clauses, text=clauses.text[0].lower() + clauses.text[1:])
    return without_final_stop(record).followed_by(rng.choice(joints), clauses)


def shorten(record: Labelled, size: int) -> Labelled:
    """Keep the opening and the close of a text that has no spans, about `size` words in all."""
    half = size * (3 if record.text[:200].isascii() else 1) * 3 // 4
    if len(record.text) <= 2 * half or record.spans or record.words:
        return record
    return replace(record, text=f"{record.text[:half]} {record.text[-half:]}")


def tokenised(record: Labelled) -> Labelled:
    """Put spaces between words and marks, as some exports and corpora have."""
    places = {match.start() for match in _TIGHT_MARK.finditer(record.text)}
    for run in HAN.finditer(record.text):
        places.update(accumulate(map(len, rjieba.cut(run[0], False)), initial=run.start()))
    inner = (i for i in sorted(places) if len(record.text[i - 1 : i + 1].strip()) == 2)
    return record.edited([(i, i, " ") for i in inner])


def roughen(record: Labelled, rng: Random) -> Labelled:
    """Now and then drop the last stop, change the case or spacing, or add symbols at one end."""
    if rng.random() < 0.12:
        record = without_final_stop(record)
    case = rng.random()
    if case < 0.07:
        text = record.text.upper() if case < 0.03 else record.text.lower()
        if len(text) == len(record.text):
            record = replace(record, text=text)
    if not record.words and rng.random() < (0.15 if record.text.isascii() else 0.06):
        record = tokenised(record)
    if record.aspects is not None and rng.random() < 0.04:
        symbols = rng.choice(_DECORATIONS) * rng.randint(1, 3)
        end = len(record.text)
        record = record.edited([rng.choice([(0, 0, f"{symbols} "), (end, end, f" {symbols}")])])
    return record
