"""Which themes the model can't keep apart in one file."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .points import Points

SAME = 0.8


def merge_confused(points: Points, themes: Sequence[Any]) -> list[int]:
    """For the points of each theme, the largest first: which theme it counts under.

    Nothing joins a follower, so no chain of neighbours can link two things that differ.
    """
    centres = np.array([points.centre(some) for some in themes])
    leaders: list[int] = []
    for i, centre in enumerate(centres):
        near = centres[:i] @ centre * (np.array(leaders) == np.arange(i))
        leaders.append(int(near.argmax()) if i and near.max() >= SAME else i)
    return leaders
