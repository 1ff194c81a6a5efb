"""Points: an opinion with one term or none, and its kind, category and theme.

People disagree on where an opinion ends, so a found point matches a labelled one by overlap.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from spacy.tokens import Doc

from ..pipeline.opinion_linker import gold_links
from ..results import OPINIONS, best_label
from .labelled import PARTS

LEAST_OVERLAP = 0.25

# Its `opinion` and `term` are offsets.
Point = dict[str, Any]


def point_labels(gold: Doc) -> list[dict[str, str]]:
    """Each opinion's likeliest kind, category and theme. One that is not labelled is empty."""
    if OPINIONS not in gold.spans:
        return []
    points = gold.spans[OPINIONS].attrs.get("points") or [None] * len(gold.spans[OPINIONS])
    chances = ({part: (point or {}).get(part) for part in PARTS} for point in points)
    return [{part: best_label(c) if c else "" for part, c in each.items()} for each in chances]


def gold_points(gold: Doc) -> list[Point]:
    """Each also has its opinion's `polarity`."""
    links, points = sorted(gold_links(gold) or ()), list[Point]()
    for span, labels in zip(gold.spans.get(OPINIONS, ()), point_labels(gold), strict=True):
        opinion = span.start_char, span.end_char
        terms: list[Any] = [link[2:] for link in links if link[:2] == opinion] or [None]
        points += ({"opinion": opinion, "term": t, "polarity": span.label_} | labels for t in terms)
    return points


def found_points(opinions: Any) -> list[Point]:
    """Those of a result record's opinions."""

    def span(place: Any) -> tuple[int, int] | None:
        return place and (place["start_char"], place["end_char"])

    return [
        {"opinion": span(opinion), "term": span(term)}
        | {key: opinion[key] for key in (*PARTS, "polarity", "confidence")}
        for opinion in opinions or ()
        for term in opinion["aspects"] or [None]
    ]


def overlap(one: Sequence[int] | None, other: Sequence[int] | None) -> float:
    """The share of two spans' characters that both cover."""
    if not (one and other):
        return 0.0
    starts, ends = zip(one, other, strict=True)
    return max(0, min(ends) - max(starts)) / (max(ends) - min(starts))


def best_pairs(scored: Iterable[tuple[float, int, int]]) -> Iterator[tuple[float, int, int]]:
    """The highest first, using each left and each right number once."""
    used: set[tuple[str, int]] = set()
    for score, left, right in sorted(scored, reverse=True):
        if score and used.isdisjoint(ends := {("left", left), ("right", right)}):
            used |= ends
            yield score, left, right


def matched_points(gold: Sequence[Point], found: Sequence[Point]) -> list[tuple[Point, Point]]:
    scored = []
    for (i, one), (j, other) in product(enumerate(gold), enumerate(found)):
        overlaps = [overlap(one[part], other[part]) for part in ("opinion", "term")]
        if one["kind"] == other["kind"] and max(overlaps) >= LEAST_OVERLAP:
            scored.append((sum(overlaps), i, j))
    return [(gold[i], found[j]) for _, i, j in best_pairs(scored)]
