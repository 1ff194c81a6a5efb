"""Character offsets for corpora that give token numbers or only strings."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import regex

from ..given import find_term
from .record import Aspect, Record, merge_aspects

_REST_OF_WORD = regex.compile(r"[A-Za-z]*")


def from_tokens(tokens: Sequence[str], spans: Iterable[tuple[int, int, str]]) -> Record:
    """Spans are (first token, token after the last, polarity)."""
    starts = list(accumulate((len(token) + 1 for token in tokens), initial=0))
    aspects = (Aspect(starts[first], starts[end] - 1, polarity) for first, end, polarity in spans)
    return Record(" ".join(tokens), merge_aspects(aspects))


def from_strings(text: str, labels: Iterable[tuple[str, str, str]]) -> Record:
    """Labels are (term, opinion, polarity). A repeated term is the one nearest its opinion.

    "NULL" names no term. A term that is not in the text leaves the record incomplete.
    """
    aspects, complete = [], True
    for term, opinion, polarity in labels:
        term = term.strip()
        if term in ("", "NULL"):
            continue
        places = find_term(term, text) or _cut_short(term, text)
        if not places:
            complete = False
            continue
        near = max(text.find(opinion), 0)
        # An opinion usually follows its term, so a term after it has to be nearer to win.
        start, end = min(places, key=lambda p: near - p[1] if p[1] <= near else 2 * (p[0] - near))
        aspects.append(Aspect(start, end, polarity))
    return Record(text, merge_aspects(aspects), complete)


def _cut_short(term: str, text: str) -> list[tuple[int, int]]:
    start = text.find(term)
    rest = _REST_OF_WORD.match(text, start + len(term))
    return [(start, rest.end())] if start >= 0 and rest else []
