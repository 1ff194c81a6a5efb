"""The issues in a file, before the analyst has a say."""

from typing import Any, NamedTuple

import numpy as np

from .clusters import find_clusters
from .features import Space
from .points import NONE, Points, groups
from .settling import settle


class Part(NamedTuple):
    """Some points, and their theme if they fit one."""

    theme: str | None
    points: Any


def general_points(points: Points) -> Any:
    """Whether each has nothing to act on."""
    themes = [i for i, name in enumerate(points.themes) if name.endswith(" overall")]
    overall = [i for i, name in enumerate(points.categories) if name == "overall"]
    is_vague = (points["theme"] == NONE) & np.isin(points["category"], overall)
    return np.isin(points["theme"], themes) | is_vague


def find_issues(points: Points, some: Any, space: Space | None) -> list[list[Part]]:
    """Among some points of one kind, with the largest part of each first.

    The space has those of them that have vectors.
    """
    general, is_general = len(points.themes), general_points(points)
    theme_of = np.where(is_general, general, points["theme"])
    line_of = settle(space, theme_of, general) if space else {}
    issues: dict[int, list[Part]] = {}
    for code, members in groups(theme_of[some], some):
        if code not in (NONE, general):
            part = Part(points.themes[code], members)
            issues.setdefault(line_of.get(code, -1 - code), []).append(part)
    found = [sorted(parts, key=lambda p: (-len(p.points), p.theme)) for parts in issues.values()]
    if space:
        unplaced = space.some[(theme_of[space.some] == NONE) & ~is_general[space.some]]
        found += ([Part(None, cluster)] for cluster in find_clusters(space, unplaced))
    return found
