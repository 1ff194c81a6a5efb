"""Calendar weeks and months."""

import datetime
from typing import Any, Literal, NamedTuple

import numpy as np

from .points import NONE

Grain = Literal["auto", "week", "month"]

_WEEKLY_DAYS = 140


class Periods(NamedTuple):
    """Every period from the first review's to the last's, and each review's place there."""

    grain: str
    starts: list[datetime.date]
    of_review: Any

    def count(self, reviews: Any = slice(None)) -> Any:
        return np.bincount(self.of_review[reviews] + 1, minlength=len(self.starts) + 1)[1:]


def find_periods(days: Any, grain: Grain) -> Periods:
    """`days` has each review's ordinal, or NaN. Weeks start on Monday."""
    known = ~np.isnan(days)
    distinct, places = np.unique(days[known].astype(int), return_inverse=True)
    dates = [*map(datetime.date.fromordinal, distinct.tolist())]
    if grain == "auto":
        has_days = any(date.day > 1 for date in dates)
        grain = "week" if has_days and distinct[-1] - distinct[0] < _WEEKLY_DAYS else "month"
    if grain == "week":
        numbers = (distinct - 1) // 7
        starts = [datetime.date.fromordinal(7 * n + 1) for n in range(numbers[0], numbers[-1] + 1)]
    else:
        numbers = np.array([12 * date.year + date.month - 1 for date in dates])
        starts = [datetime.date(n // 12, n % 12 + 1, 1) for n in range(numbers[0], numbers[-1] + 1)]
    of_review = np.full(len(days), NONE, np.int32)
    of_review[known] = (numbers - numbers[0])[places]
    return Periods(grain, starts, of_review)
