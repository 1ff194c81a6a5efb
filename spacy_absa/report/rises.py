"""Whether a complaint has risen, and since when. script/rises.js does the same for a view."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from .shares import Share

# How often chance alone may put a rise on a page, and the least growth that is worth telling.
FALSE_ALARMS, LEAST_GROWTH = 0.01, 1.25
# A complaint with fewer reviews is not tested.
LEAST_REVIEWS = 8
# A rise is over if the latest reviews are e to this power times as likely at the old level.
ENDED = 1.5


class Rise(NamedTuple):
    period: int
    before: Share
    after: Share


def _likelihood(share: Share, level: Share | None = None) -> float:
    """Its logarithm, at the share's own level or at another, which is kept from 0 and 1."""
    chance = (level.part + 0.5) / (level.total + 1) if level else share.value
    sides = (share.part, chance), (share.total - share.part, 1 - chance)
    return sum(count * math.log(p) for count, p in sides if count)


def find_rise(counts: Sequence[int], totals: Sequence[int], tested: int) -> Rise | None:
    """The step up that best explains each period's count, among `tested` complaints."""
    upto = [*map(Share, accumulate(counts, initial=0), accumulate(totals, initial=0))]
    whole = upto[-1]
    starts = [i for i, total in enumerate(totals) if total and upto[i].total]
    best, gain = None, 0.0
    for start in starts:
        before, after = upto[start], whole.without(upto[start])
        own = _likelihood(before) + _likelihood(after) - _likelihood(whole)
        if after.value > before.value and own > gain:
            best, gain = Rise(start, before, after), own
    if not best or best.after.value < LEAST_GROWTH * best.before.value:
        return None
    # The tail of the likelihood-ratio test, times the number of tests.
    if tested * len(starts) * math.exp(-gain) / math.sqrt(4 * math.pi * gain) > FALSE_ALARMS:
        return None
    for end in (start for start in starts if start > best.period):
        raised, latest = upto[end].without(best.before), whole.without(upto[end])
        has_fallen = latest.value < raised.value
        if has_fallen and _likelihood(latest, best.before) - _likelihood(latest, raised) > ENDED:
            return None
    return best
