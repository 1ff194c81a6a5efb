"""Shares and differences, with their 95% intervals."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

Z = NormalDist().inv_cdf(0.975)


class Share(NamedTuple):
    part: int
    total: int

    @property
    def value(self) -> float:
        return self.part / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds for small samples."""
        centre = (self.part + Z**2 / 2) / (self.total + Z**2)
        half = Z * math.sqrt(self.part * (1 - self.value) + Z**2 / 4) / (self.total + Z**2)
        return max(centre - half, 0.0), min(centre + half, 1.0)


def chance_of_rise(before: Share, after: Share) -> float:
    """How often chance alone would put this many mentions in the later reviews: Fisher's test."""
    total, said = before.total + after.total, before.part + after.part
    counts = range(after.part, min(said, after.total) + 1)
    whole = _log_choose(total, after.total)
    return sum(
        math.exp(_log_choose(said, k) + _log_choose(total - said, after.total - k) - whole)
        for k in counts
    )


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


class Gap(NamedTuple):
    """The means of some values and of the rest."""

    inside: float
    outside: float
    margin: float
    share: Share

    @property
    def size(self) -> float:
        return self.inside - self.outside


def gap(inside: Any, outside: Any) -> Gap | None:
    """A few ratings often agree by chance, so the spread of all stands for both sides."""
    if min(len(inside), len(outside)) < 2:
        return None
    spread = max(np.concatenate([inside, outside]).var(ddof=1), inside.var(ddof=1))
    margin = Z * math.sqrt(spread / len(inside) + spread / len(outside))
    share = Share(len(inside), len(inside) + len(outside))
    return Gap(float(inside.mean()), float(outside.mean()), margin, share)
