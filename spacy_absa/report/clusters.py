"""Finding issues among the points that fit no known theme."""

from typing import Any

import numpy as np

from .features import Space, membership
from .points import NONE, groups, sample

# The least likeness of a point to a cluster's points, on average.
NEAR = 0.45
LEAST_TEXTS, MOST_CLUSTERS, _COMPARED = 2, 60, 3000


def find_clusters(space: Space, some: Any) -> list[Any]:
    """The point with the most neighbours takes them, and then the next, among a sample."""
    features = space.of(sample(some, _COMPARED))
    near = features.dot(features) >= NEAR
    neighbours, labels, size = near.sum(axis=1), np.full(len(near), NONE), 0
    while size < MOST_CLUSTERS and (free := neighbours * (labels == NONE)).max(initial=0) > 1:
        taken = near[free.argmax()] & (labels == NONE)
        neighbours -= near[taken].sum(axis=0)
        labels[taken], size = size, size + 1
    if not size:
        return []
    members = membership(labels, size)
    means = features.sums(members / members.sum(axis=1)[:, None])
    likeness = (each.dot(means) for _, each in space.blocks(some))
    best = np.concatenate(
        [np.where(x.max(axis=1) >= NEAR, x.argmax(axis=1), NONE) for x in likeness]
    )
    found = (each for label, each in groups(best, some) if label != NONE)
    return [each for each in found if len(np.unique(space.points["text"][each])) >= LEAST_TEXTS]
