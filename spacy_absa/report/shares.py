"""Shares, and their 95% intervals."""

import math
from typing import NamedTuple

Z = 1.96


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

    def without(self, some: "Share") -> "Share":
        return Share(self.part - some.part, self.total - some.total)

    def is_above(self, other: "Share") -> bool:
        """By more than chance explains: Newcombe's interval of the difference leaves out zero."""
        margin = math.hypot(self.value - self.interval[0], other.interval[1] - other.value)
        return self.value - other.value > margin
