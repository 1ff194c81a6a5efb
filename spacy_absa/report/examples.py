"""Which points belong to the themes that a user describes by example phrases."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .points import NONE, Points, unit
from .reader import Reader


def match_examples(
    points: Points, some: Any, themes: Sequence[Sequence[str]], reader: Reader
) -> Any:
    """For each of some points of one kind, which of the themes takes it, or NONE."""
    centres = unit([reader.phrases(phrases).sum(axis=0) for phrases in themes])
    best, cosines = points.nearest(some, centres)
    return np.where(cosines >= 0.7, best, NONE)
