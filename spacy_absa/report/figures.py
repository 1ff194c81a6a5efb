"""Counting reviews. script/figures.js does the same for a view, and a test holds the two equal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .columns import Column
from .lines import Line
from .periods import Periods
from .rises import LEAST_REVIEWS, Rise, find_rise
from .shares import Share

# Stars are compared only between this many ratings or more on each side.
LEAST_RATINGS = 5
# A product with fewer reviews is uncertain. Each is ranked as if it had some average ones too.
SURE_REVIEWS, USUAL_REVIEWS = 30, 10


class Stars(NamedTuple):
    """The mean rating with a line and without, and what its reviews take off the mean of all."""

    inside: float
    outside: float
    cost: float


@dataclass
class Figure:
    line: Line
    reviews: Any
    share: Share
    stars: Stars | None
    by_period: list[int]
    rise: Rise | None = None


class Product(NamedTuple):
    place: int
    name: str
    complaining: Share
    stars: float | None
    # Its commonest complaint, and how many reviews make it.
    worst: tuple[Line, int] | None

    @property
    def is_uncertain(self) -> bool:
        return self.complaining.total < SURE_REVIEWS


class Figures:
    """`totals` has a figure for each kind as a whole, and `ranked` the others, by section."""

    def __init__(
        self,
        lines: Sequence[Line],
        review_of: Any,
        columns: Mapping[str, Column],
        periods: Periods | None,
    ) -> None:
        self.size, self._periods = int(review_of[-1]) + 1, periods
        self._ratings, self._products = columns.get("ratings"), columns.get("products")
        rated = self._ratings.values[self._ratings.known] if self._ratings else np.empty(0)
        self.rated, self._stars = len(rated), float(rated.sum())
        self.mean_rating = self._stars / self.rated if self.rated else None
        self.by_period: list[int] = periods.count().tolist() if periods else []
        found = [self._figure(line, np.unique(review_of[line.texts])) for line in lines]
        self._ranked = sorted(found, key=lambda figure: -figure.share.part)
        self.totals = {figure.line.name: figure for figure in self.ranked("total")}
        tested = [f for f in self.ranked("complaint") if f.share.part >= LEAST_REVIEWS]
        for figure in tested:
            figure.rise = find_rise(figure.by_period, self.by_period, len(tested))
        self.products = self._rank_products(self._products) if self._products else []

    def ranked(self, section: str) -> list[Figure]:
        return [figure for figure in self._ranked if figure.line.section == section]

    def rising(self) -> list[Figure]:
        """The largest rise first."""
        found = [(f.rise, f) for f in self.ranked("complaint") if f.rise]
        return [f for _, f in sorted(found, key=lambda x: x[0].before.value - x[0].after.value)]

    def costly(self) -> list[tuple[Figure, Stars]]:
        found = [(f, f.stars) for f in self.ranked("complaint") if f.stars and f.stars.cost > 0]
        return sorted(found, key=lambda pair: -pair[1].cost)

    def by_product(self, reviews: Any) -> Any:
        """By each product's place."""
        assert self._products
        places = self._products.values[reviews].astype(int)
        return np.bincount(places, minlength=len(self._products.labels))

    def _figure(self, line: Line, reviews: Any) -> Figure:
        stars, own = None, self._ratings.values[reviews] if self._ratings else np.empty(0)
        rated, given = int((~np.isnan(own)).sum()), float(np.nansum(own))
        if min(rated, self.rated - rated) >= LEAST_RATINGS:
            inside, outside = given / rated, (self._stars - given) / (self.rated - rated)
            stars = Stars(inside, outside, (outside - inside) * rated / self.rated)
        by_period = self._periods.count(reviews).tolist() if self._periods else []
        return Figure(line, reviews, Share(len(reviews), self.size), stars, by_period)

    def _rank_products(self, column: Column) -> list[Product]:
        total, complaints = self.totals["complaint"], self.ranked("complaint")
        sizes, complaining = self.by_product(slice(None)), self.by_product(total.reviews)
        most, which = np.zeros_like(sizes), np.zeros_like(sizes)
        for i, figure in enumerate(complaints):
            counts = self.by_product(figure.reviews)
            which[counts > most], most = i, np.maximum(most, counts)
        rated = stars = np.zeros_like(sizes)
        if ratings := self._ratings:
            rated = self.by_product(ratings.known)
            stars = np.bincount(column.values.astype(int), np.nan_to_num(ratings.values))
        badness = (complaining + USUAL_REVIEWS * total.share.value) / (sizes + USUAL_REVIEWS)
        return [
            Product(
                i,
                column.labels[i],
                Share(int(complaining[i]), int(sizes[i])),
                float(stars[i] / rated[i]) if rated[i] else None,
                (complaints[which[i]].line, int(most[i])) if most[i] else None,
            )
            for i in np.argsort(-badness, kind="stable").tolist()
        ]
