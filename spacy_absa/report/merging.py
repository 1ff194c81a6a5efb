"""Which themes the model can't keep apart in one file."""

from typing import Any

import numpy as np

from .features import Features
from .points import unit

# Chosen on the dev sets of feedback, as are those of settling.py, clusters.py and examples.py.
SAME, WORDS_WEIGHT, LEAST_COSINE = 0.68, 0.9, 0.6
# How alike a theme's points are taken to be before any is seen, and how many pairs that counts as.
_USUAL, _USUAL_PAIRS = 0.25, 3


def merge_confused(themes: Features, sizes: Any, is_open: Any) -> Any:
    """A number for each theme, which those that merge share. `themes` are sums over their points.

    Two merge if a point of one is nearly as like those of the other as like its own theme's. That
    goes by the mean over all pairs, so no chain of neighbours can link two things that differ.
    """
    raw, sizes, is_open = themes.raw.copy(), sizes.astype(float), is_open.copy()
    pairs = (1 - WORDS_WEIGHT) * raw @ raw.T + WORDS_WEIGHT * (
        themes.words @ themes.words.T
    ).toarray()
    pairs -= np.diag(sizes)
    total = sizes.sum()
    chance = pairs.sum() / max(1, total * (total - 1))
    merged = np.arange(len(sizes))
    while True:
        within = (pairs.diagonal() + _USUAL_PAIRS * _USUAL) / (sizes * (sizes - 1) + _USUAL_PAIRS)
        spread = np.sqrt((within - chance).clip(1e-3))
        alike = (pairs / np.outer(sizes, sizes) - chance) / np.outer(spread, spread)
        allowed = np.outer(is_open, is_open) & (unit(raw) @ unit(raw).T >= LEAST_COSINE)
        alike = np.triu(alike * allowed, 1)
        i, j = np.unravel_index(alike.argmax(), alike.shape)
        if alike[i, j] < SAME:
            return np.unique(merged, return_inverse=True)[1]
        merged[merged == j], is_open[j] = i, False
        for sums in (raw, sizes, pairs, pairs.T):
            sums[i] += sums[j]
