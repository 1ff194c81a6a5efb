"""Choosing spans that don't overlap, from the probability of each."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

# When overlaps are pooled, a span this likely may be chosen for what those around it add.
LEAST_POOLED = 0.03


class Chosen(NamedTuple):
    start: int
    end: int
    chance: float


def choose_spans(chances: np.ndarray, threshold: float, *, pool: bool) -> list[Chosen]:
    """chances[i, k] is for the k + 1 tokens from i. The likeliest span is taken first, and those
    that overlap it are set to zero.

    Doubt about where an opinion ends spreads its probability over spans that overlap. With `pool`,
    the chosen span gets all of that, and leaves none for a fragment beside it.
    """
    return sorted(c for c in _ranked(chances, threshold, pool) if c.chance > threshold)


def _ranked(free: np.ndarray, threshold: float, pool: bool) -> Iterator[Chosen]:
    starts, extras = np.nonzero(free > (min(LEAST_POOLED, threshold) if pool else threshold))
    longest = free.shape[1]
    reaches = _reaches(longest)
    ranked = zip((-free[starts, extras]).tolist(), starts.tolist(), extras.tolist(), strict=True)
    for negated, start, extra in sorted(ranked):
        if free[start, extra]:
            first, end = max(start - longest, 0), start + extra + 1
            near, overlaps = free[first:end], reaches[longest - start + first : longest + extra + 1]
            yield Chosen(start, end, min(1.0, float(near[overlaps].sum())) if pool else -negated)
            near[overlaps] = 0


@cache
def _reaches(longest: int) -> np.ndarray:
    """For the tokens around a span's first, which of their spans reach that token or beyond."""
    return np.add.outer(np.arange(-longest, longest), np.arange(longest)) >= 0
