"""Settling each point's theme by the rest of its file."""

from typing import Any

import numpy as np

from .features import Features, Space, membership
from .merging import merge_confused
from .points import NONE, unit

# A line's odds are Σ exp(VECTORS · cos(v, theme)) over its themes, times exp(WORDS · cos(w, line)).
VECTORS, WORDS, ROUNDS = 6.0, 10.0, 3
# A point whose best line is less likely is in none. It never moves to a theme that is further off.
LEAST_CHANCE, LEAST_COSINE = 0.4, 0.4
# So that the words of a line with few points count for less.
_DAMPING = 2


def settle(space: Space, theme_of: Any, general: int) -> dict[int, int]:
    """Change `theme_of` in place, and give each theme a number that those of one line share.

    The pipeline read each point alone. Here the themes that it confuses merge, and then each point
    goes to the line whose other points are most like it. `general` is a theme that never merges.
    """
    has_theme = theme_of[space.known] != NONE
    known, features = space.known[has_theme], space.features.rows(has_theme)
    codes, stored, sizes = np.unique(theme_of[known], return_inverse=True, return_counts=True)
    themes = features.sums(membership(stored, len(codes)))
    if len(codes) < 2:
        return {}
    line_of = merge_confused(themes, sizes, codes != general)
    lines, current = _Lines(themes, line_of), line_of[stored]
    for _ in range(ROUNDS):
        lines.learn(features, current)
        current, chosen = lines.choose(features, stored, current)
    theme_of[known] = np.where(current == NONE, NONE, codes[chosen])
    for block, some in space.others():
        rows = theme_of[block] != NONE
        block, some = block[rows], some.rows(rows)
        current, chosen = lines.choose(some, codes.searchsorted(theme_of[block]))
        theme_of[block] = np.where(current == NONE, NONE, codes[chosen])
    return dict(zip(codes.tolist(), line_of.tolist(), strict=True))


class _Lines:
    def __init__(self, themes: Features, line_of: Any) -> None:
        self._raw, self._vectors, self._line_of = unit(themes.raw), unit(themes.vectors), line_of
        self._themes = membership(line_of, line_of.max() + 1)

    def learn(self, features: Features, lines: Any) -> None:
        words = membership(lines, self._themes.shape[0]) @ features.words
        self._words, self._squares = words.T.toarray(), words.power(2).sum(axis=1) + _DAMPING

    def choose(self, features: Features, stored: Any, learned: Any = None) -> tuple[Any, Any]:
        """Each point's line and theme. Its own words don't count for the line that learned them."""
        rows = np.arange(len(stored))
        is_near = features.raw @ self._raw.T >= LEAST_COSINE
        is_near[rows, stored] = True
        odds = np.exp(VECTORS * features.vectors @ self._vectors.T)
        shared = features.words @ self._words
        cosines = shared / np.sqrt(self._squares)
        if learned is not None:
            own = rows[learned != NONE], learned[learned != NONE]
            itself = features.words.power(2).sum(axis=1)[own[0]]
            rest = self._squares[own[1]] - 2 * shared[own] + itself
            cosines[own] = (shared[own] - itself) / np.sqrt(rest)
        odds *= is_near
        chances = odds @ self._themes.T * np.exp(WORDS * cosines)
        lines = chances.argmax(axis=1)
        is_sure = chances[rows, lines] > LEAST_CHANCE * chances.sum(axis=1)
        themes, moved = stored.copy(), np.flatnonzero(self._line_of[stored] != lines)
        themes[moved] = (odds[moved] * (self._line_of == lines[moved, None])).argmax(axis=1)
        return np.where(is_sure, lines, NONE), themes
