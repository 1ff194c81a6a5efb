"""Finding issues among the points that fit no known theme."""

from typing import Any

import numpy as np

from .points import Points, groups, sample, unit

# The least cosine of a point with its cluster's centre.
NEAR = 0.75
LEAST_TEXTS, MOST_CLUSTERS, _COMPARED = 2, 60, 3000


def find_clusters(points: Points, some: Any) -> list[Any]:
    """The point with the most neighbours takes them, and then the next, among a sample."""
    vectors = points.directions(sample(some, _COMPARED))
    near, centres = vectors @ vectors.T >= NEAR, list[Any]()
    neighbours, free = near.sum(axis=1), np.ones(len(vectors), bool)
    while len(centres) < MOST_CLUSTERS and (neighbours * free).max(initial=0) >= LEAST_TEXTS:
        taken = near[(neighbours * free).argmax()] & free
        centres.append(unit(vectors[taken].sum(axis=0)))
        neighbours -= near[taken].sum(axis=0)
        free &= ~taken
    if not centres:
        return []
    best, cosines = points.nearest(some, np.array(centres))
    found = (members for _, members in groups(best[cosines >= NEAR], some[cosines >= NEAR]))
    return [each for each in found if len(np.unique(points["text"][each])) >= LEAST_TEXTS]
