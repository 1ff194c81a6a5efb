"""Making lines of the categories that a user named for the analysis."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..records import KINDS
from .points import NONE, POINT, Points

SIDES = {"criticised": "complaint", "praised": "praise"}


def with_verdicts(points: Points, tags: Mapping[tuple[str, str], Any]) -> Points:
    """The pipeline's verdict on a whole text decides whether it counts under a category.

    A point against the verdict loses its category, and a verdict with no point gets a wordless one.
    """
    names = [*dict.fromkeys([*points.categories, *(n for side, n in tags if side in SIDES)])]
    tables = [points.table]
    for code, name in enumerate(names):
        for side, kind in SIDES.items():
            texts = np.asarray(tags.get((side, name), ()), np.int32)
            own = (points["category"] == code) & (points["kind"] == KINDS.index(kind))
            points["category"][own & ~np.isin(points["text"], texts)] = NONE
            lacking = np.setdiff1d(texts, points["text"][own])
            tables.append(added := np.zeros(len(lacking), POINT))
            added["text"], added["kind"] = lacking, KINDS.index(kind)
            added["theme"], added["category"] = NONE, code
    table = np.concatenate(tables)
    vectors = np.pad(points.vectors, [(0, len(table) - len(points)), (0, 0)])
    order = np.argsort(table["text"], kind="stable")
    return replace(points, table=table[order], vectors=vectors[order], categories=names)
