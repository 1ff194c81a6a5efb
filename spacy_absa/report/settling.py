"""Settling each point's theme by the rest of its file."""

from typing import Any

import numpy as np

from .features import Features, Space, membership
from .merging import merge_confused
from .points import NONE, unit

# A line's odds are Σ exp(VECTORS · cos(v, theme)) over its themes, times exp(WORDS · cos(w, line)).
VECTORS, WORDS = 8.0, 10.0
# A point whose best line is less likely is in none. It never moves to a theme that is further off.
LEAST_CHANCE, LEAST_COSINE = 0.4, 0.4
# So that the words of a line with few points count for less.
_DAMPING = 2


def settle(space: Space, theme_of: Any, general: int) -> dict[int, int]:
    """Change `theme_of` in place, and give each theme a number that those of one line share.

    The pipeline read each point alone. Here the themes that it confuses merge, and then each point
    goes to the line whose other points are most like it. `general` is a theme that never
    merges, and that no point leaves.
    """
    has_theme = theme_of[space.known] != NONE
    known, features = space.known[has_theme], space.features.rows(has_theme)
    if not len(known):
        return {}
    lines = _Lines(features, theme_of[known], general)
    theme_of[known] = lines.choose(features, theme_of[known], are_learned=True)
    for block, some in space.others():
        rows = theme_of[block] != NONE
        theme_of[block[rows]] = lines.choose(some.rows(rows), theme_of[block[rows]])
    return dict(zip(lines.codes.tolist(), lines.line_of.tolist(), strict=True))


class _Lines:
    """What the points of each line are like. Learning that again would drift from its name."""

    def __init__(self, features: Features, theme_of: Any, general: int) -> None:
        self.codes, stored, sizes = np.unique(theme_of, return_inverse=True, return_counts=True)
        themes, self._general = features.sums(membership(stored, len(sizes))), general
        self._raw, self._vectors = unit(themes.raw), unit(themes.vectors)
        self.line_of = merge_confused(themes, sizes, self.codes != general)
        self._themes = membership(self.line_of, self.line_of.max() + 1)
        words = self._themes @ themes.words
        self._words, self._squares = words.T.toarray(), words.power(2).sum(axis=1) + _DAMPING

    def choose(self, features: Features, theme_of: Any, are_learned: bool = False) -> Any:
        """Each point's new theme. A point's own words are no evidence for its line."""
        rows, stored = np.arange(len(theme_of)), self.codes.searchsorted(theme_of)
        is_near = (features.raw @ self._raw.T >= LEAST_COSINE) & (theme_of != self._general)[
            :, None
        ]
        is_near[rows, stored] = True
        odds = is_near * np.exp(VECTORS * features.vectors @ self._vectors.T)
        shared, own = features.words @ self._words, self.line_of[stored]
        cosines = shared / np.sqrt(self._squares)
        if are_learned:
            itself = features.words.power(2).sum(axis=1)
            rest = self._squares[own] - 2 * shared[rows, own] + itself
            cosines[rows, own] = (shared[rows, own] - itself) / np.sqrt(rest)
        chances = odds @ self._themes.T * np.exp(WORDS * cosines)
        lines = chances.argmax(axis=1)
        moved = np.flatnonzero(lines != own)
        stored[moved] = (odds[moved] * (self.line_of == lines[moved, None])).argmax(axis=1)
        is_sure = chances[rows, lines] > LEAST_CHANCE * chances.sum(axis=1)
        return np.where(is_sure, self.codes[stored], NONE)
