"""Moving tuned weights part of the way back, as in WiSE-FT (Wortsman et al., 2022).

A head that has learned a few hundred texts by heart doubts every span that differs from theirs.
Between its first weights and those, it keeps what the labels have in common.
"""

from itertools import cycle

from ..models.encoder import get_shim
from ..pipeline.base import Head

TUNED_SHARE = 0.6


def blend(tuned: Head, first: Head) -> None:
    """The rows that were added for new themes and categories stay as they were learned."""
    for new, old in zip(get_shim(tuned.model).modules, cycle(get_shim(first.model).modules)):
        for name, weights in old.named_parameters():
            new.get_parameter(name).data[: len(weights)].lerp_(weights.data, 1 - TUNED_SHARE)
        new.eval()  # Drops what it derived from the old weights.
