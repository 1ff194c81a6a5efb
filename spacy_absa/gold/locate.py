"""Labelled texts from the tuples that corpora list, by offsets, token numbers or strings."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, product
from typing import NamedTuple

import regex
from msgspec.structs import replace

from ..given import find_term
from ..results import POLARITIES, Offsets
from .labelled import Aspect, Labelled, Mention, Opinion

_REST_OF_WORD = regex.compile(r"[A-Za-z]*")


class Label(NamedTuple):
    term: Offsets | None
    opinion: Offsets | None
    polarity: str
    category: str = ""
    kind: str = ""
    theme: str = ""


def from_labels(text: str, labels: Sequence[Label], *, opinions: bool = True) -> Labelled:
    """`opinions` says whether the corpus marks them. Where labels disagree, a span has none."""

    def merged(role: int) -> list[tuple[int, int, str]]:
        votes: dict[Offsets, set[str]] = {}
        for label in labels:
            if span := label[:2][role]:
                votes.setdefault(span, set()).add(label.polarity)
        return [
            (*span, said.pop() if len(said) == 1 and said <= {*POLARITIES} else "")
            for span, said in sorted(votes.items())
        ]

    def judged(span: Offsets) -> tuple[Offsets, ...]:
        return tuple(sorted({term for term, opinion, *_ in labels if term and opinion == span}))

    return Labelled(
        text,
        tuple(Aspect(*row) for row in merged(0)),
        opinions=tuple(Opinion(*row, judged(row[:2])) for row in merged(1)) if opinions else None,
        mentions=tuple(
            Mention(label.category, label.polarity, tuple(filter(None, label[:2])))
            for label in labels
            if label.category
        ),
    )


def from_tokens(tokens: Sequence[str], labels: Iterable[Label]) -> Labelled:
    """Spans are (first token, token after the last). One that starts below 0 is left out."""
    starts = list(accumulate((len(token) + 1 for token in tokens), initial=0))

    def offsets(span: Offsets | None) -> Offsets | None:
        return (starts[span[0]], starts[span[1]] - 1) if span and 0 <= span[0] < span[1] else None

    placed = [Label(offsets(term), offsets(opinion), *rest) for term, opinion, *rest in labels]
    return from_labels(" ".join(tokens), placed)


def from_strings(
    text: str, labels: Iterable[tuple[str, str, str, str]], *, opinions: bool = True
) -> Labelled:
    """Labels are (term, opinion, polarity, category). Of repeats, the nearest two are meant.

    "NULL" names nothing. A string that is not in the text leaves the record incomplete.
    """
    placed, complete, all_opinions = [], True, True
    for term, opinion, polarity, category in labels:
        terms, phrases = _places(term, text), _places(opinion, text)
        complete, all_opinions = complete and bool(terms), all_opinions and bool(phrases)
        pair = min(product(terms or [None], phrases or [None]), key=lambda pair: gap(*pair))
        placed.append(Label(*pair, polarity, category))
    record = from_labels(text, placed, opinions=opinions)
    return replace(record, complete=complete, all_opinions=all_opinions)


def _places(string: str, text: str) -> Sequence[Offsets | None]:
    string = string.strip()
    if string in ("", "NULL"):
        return [None]
    start = text.find(string)  # Some corpora cut a term's last word short.
    rest = _REST_OF_WORD.match(text, start + len(string))
    return find_term(string, text) or ([(start, rest.end())] if start >= 0 and rest else [])


def gap(term: Offsets | None, opinion: Offsets | None) -> int:
    if not term or not opinion:
        return 0
    # An opinion usually follows its term, so a term after it has to be nearer to win.
    return opinion[0] - term[1] if term[1] <= opinion[0] else 2 * abs(term[0] - opinion[0])
