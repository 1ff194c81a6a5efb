"""Which points belong to the themes that a user describes by example phrases."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .features import Features, Space, membership
from .points import NONE, unit
from .reader import Reader

# A point that is this like a theme's examples becomes one more, and one that is then this like
# them all belongs to it. Each of the user's own counts as several.
SEED, BELONGS, WEIGHT = 0.42, 0.38, 2.0
# How much a point's likeness is that of the line that it would otherwise be in.
LINE_SHARE = 0.3
# A line goes to the examples whole if they take this share of it.
ADOPTED = 0.5
# Words alone would give "great battery" to "bad battery".
LEAST_COSINE = 0.3


def match_examples(
    space: Space, lines: Any, themes: Sequence[Sequence[str]], reader: Reader
) -> Any:
    """Which theme takes each of the space's points, or NONE. `lines` has each one's line."""
    phrases = [phrase for some in themes for phrase in some]
    owners = np.repeat(np.arange(len(themes)), [*map(len, themes)])
    given = space.describe(reader.phrases(phrases), phrases).sums(membership(owners, len(themes)))
    first = _likeness(space.features, given)
    seeds = np.where(first.max(axis=1) > SEED, first.argmax(axis=1), NONE)
    found = space.features.sums(membership(seeds, len(themes)))
    centres = Features(*(WEIGHT * a + b for a, b in zip(given, found, strict=True)))

    places = lines[space.some.searchsorted(space.known)]
    members = membership(places, lines.max() + 2)  # The last row stands for no line.
    of_lines = members @ _likeness(space.features, centres) / members.sum(axis=1).clip(1)[:, None]
    chosen = []
    for block, features in space.blocks(space.some):
        own, line = _likeness(features, centres), lines[space.some.searchsorted(block)]
        own += LINE_SHARE * (line != NONE)[:, None] * (of_lines[line] - own)
        chosen.append(np.where(own.max(axis=1) > BELONGS, own.argmax(axis=1), NONE))
    return _with_whole_lines(np.concatenate(chosen), lines, len(themes))


def _likeness(features: Features, sums: Features) -> Any:
    is_near = features.raw @ unit(sums.raw).T >= LEAST_COSINE
    return is_near * features.dot(sums) / np.sqrt(sums.squares).clip(1e-9)


def _with_whole_lines(chosen: Any, lines: Any, size: int) -> Any:
    """What is left of a line would look like a second issue."""
    members = membership(lines, lines.max() + 2)
    taken = (members @ membership(chosen, size).T).toarray()
    is_adopted = taken.sum(axis=1) > ADOPTED * members.sum(axis=1)
    return np.where((chosen == NONE) & is_adopted[lines], taken.argmax(axis=1)[lines], chosen)
