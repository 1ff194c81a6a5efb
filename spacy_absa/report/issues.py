"""The issues in a file, before the analyst has a say."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .clusters import find_clusters
from .features import Space
from .points import NONE, Points, groups, sample
from .settling import settle

# The pipeline nearly always names some theme. A line whose points lie further than this from its
# themes fits none, and their names would mislead. If most points do, they are another pipeline's.
# Both suit the shipped weights, whose lines on the dev sets have a median cosine of 0.39.
FITS, _SAME_PIPELINE = 0.28, 0.2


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


def find_issues(
    points: Points, some: Any, space: Space | None, theme_vectors: Mapping[str, Any]
) -> list[list[Part]]:
    """Among some points of one kind, with the largest part of each first.

    The space has those of them that have vectors.
    """
    general = len(points.themes)
    stored = np.where(general_points(points), general, points["theme"])
    theme_of, clusters, line_of = stored.copy(), [], {}
    if space:
        line_of = settle(space, theme_of, general)
        for cluster in find_clusters(space, space.some[theme_of[space.some] == NONE]):
            # Points that were unsure one by one may together bear the pipeline out.
            codes, counts = np.unique(stored[cluster], return_counts=True)
            theme_of[cluster] = codes[counts.argmax()] if 2 * counts.max() > len(cluster) else NONE
            clusters += [cluster] * int(theme_of[cluster[0]] == NONE)
    lines: dict[int, list[Part]] = {}
    for code, members in groups(theme_of[some], some):
        if code not in (NONE, general):
            part = Part(points.themes[code], members)
            lines.setdefault(line_of.get(code, -1 - code), []).append(part)
    issues = [sorted(parts, key=lambda p: (-len(p.points), p.theme)) for parts in lines.values()]
    fits = [_fits(points, parts, theme_vectors) for parts in issues]
    if any(map(len, fits)) and np.median(np.concatenate(fits)) >= _SAME_PIPELINE:
        for parts, own in zip(issues, fits, strict=True):
            if len(own) and np.median(own) < FITS:
                parts[:] = [Part(None, np.sort(np.concatenate([part.points for part in parts])))]
    return issues + [[Part(None, cluster)] for cluster in clusters]


def _fits(points: Points, parts: list[Part], theme_vectors: Mapping[str, Any]) -> Any:
    """For some points of a line, the cosine with the nearest of its themes."""
    some = sample(np.concatenate([part.points for part in parts]), 500)
    themes = [theme_vectors[name] for name, _ in parts if name and name in theme_vectors]
    vectors = points.directions(some[points.vectors[some].any(axis=1)])
    return (vectors @ np.transpose(themes)).max(axis=1) if themes else np.empty(0)
