"""What points are compared by: the pipeline's vector, and their own words.

The vectors know what kind of trouble a point is. Only the words know that in this file "late" is
said of one thing, whichever theme the pipeline chose.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..lang.scripts import simplify
from .points import Points, sample, unit

# How many points everything is learned from, and how many are compared at once.
SAMPLE, _BLOCK = 20_000, 10_000
_STEM, _HASH_BITS, _PRIME = 5, 20, np.uint64(0x9E3779B97F4A7C15)
# A few points say little about what all have in common.
_CAUTION = 20


class Features(NamedTuple):
    """A row for each point. `vectors` lack what all the points share, and `raw` ones have it."""

    raw: Any
    vectors: Any
    words: Any

    def sums(self, members: Any) -> "Features":
        """A row for each row of `members`, which has a weight for each point."""
        return Features(*(members @ part for part in self))

    def rows(self, some: Any) -> "Features":
        return Features(*(part[some] for part in self))

    def dot(self, other: "Features") -> Any:
        """Between two points, the mean of their vectors' cosine and their words'."""
        return (self.vectors @ other.vectors.T + (self.words @ other.words.T).toarray()) / 2

    @property
    def squares(self) -> Any:
        return ((self.vectors**2).sum(axis=1) + self.words.power(2).sum(axis=1)) / 2


def membership(labels: Any, size: int) -> Any:
    """A row for each label, with 1 under the points that have it. A negative label is none."""
    some = np.flatnonzero(labels >= 0)
    return csr_array((np.ones(len(some), np.float32), (labels[some], some)), (size, len(labels)))


def _word_hashes(phrases: Sequence[str]) -> tuple[Any, Any]:
    """Each Chinese character, each pair of them, and each Latin word's first letters, once."""
    text = simplify("\0".join(phrase.replace("\0", " ") for phrase in phrases).lower())
    codes = np.frombuffer(f"\0{text}".ljust(len(text) + 1 + _STEM, "\0").encode("utf-32-le"), "<u4")
    is_han, is_latin = (codes >= 0x3400) & (codes <= 0x9FFF), (codes >= 97) & (codes <= 122)
    singles, pairs = np.flatnonzero(is_han), np.flatnonzero(is_han[:-1] & is_han[1:])
    starts = np.flatnonzero(is_latin[1:] & ~is_latin[:-1]) + 1
    stems, goes_on = np.zeros(len(starts), np.uint64), np.ones(len(starts), bool)
    for i in range(_STEM):
        goes_on &= is_latin[starts + i]
        stems = stems * np.uint64(128) + codes[starts + i] * goes_on
    keys = np.concatenate(
        [codes[singles], codes[pairs] * np.uint32(2**16) + codes[pairs + 1], stems]
    )
    hashes = (keys * _PRIME >> np.uint64(64 - _HASH_BITS)).astype(np.int64)
    owners = np.cumsum(codes == 0)[np.concatenate([singles, pairs, starts])] - 1
    found = np.sort(owners << _HASH_BITS | hashes)
    found = found[np.diff(found, prepend=-1) > 0]
    return found >> _HASH_BITS, found & (2**_HASH_BITS - 1)


class Space:
    """The features of some points of one kind. `known` is a sample, with some of every theme."""

    def __init__(self, points: Points, some: Any) -> None:
        self.points, self.some = points, some
        firsts = np.unique(points["theme"][some], return_index=True)[1]
        self.known = np.union1d(sample(some, SAMPLE), some[firsts])
        raw, phrases = points.directions(self.known), points.words(self.known)
        self._mean = raw.sum(axis=0) / (len(raw) + _CAUTION)
        counts = np.bincount(_word_hashes(phrases)[1], minlength=2**_HASH_BITS)
        self._rarity = np.log((len(raw) + 1) / counts.clip(1)).astype(np.float32)
        # Column 0 takes the words that the sample lacks, and is dropped.
        self._columns = np.cumsum(counts > 0) * (counts > 0)
        self._width = int(self._columns.max()) + 1
        self.features = self.describe(raw, phrases)

    def describe(self, raw: Any, phrases: Sequence[str]) -> Features:
        """A word weighs by its rarity, and each phrase's weights have a length of 1."""
        owners, hashes = _word_hashes(phrases)
        weights = self._rarity[hashes]
        weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
        words = csr_array((weights, (owners, self._columns[hashes])), (len(raw), self._width))
        return Features(raw, unit(raw - self._mean), words[:, 1:])

    def of(self, some: Any) -> Features:
        return self.describe(self.points.directions(some), self.points.words(some))

    def blocks(self, some: Any) -> Iterator[tuple[Any, Features]]:
        for start in range(0, len(some), _BLOCK):
            yield (block := some[start : start + _BLOCK]), self.of(block)

    def others(self) -> Iterator[tuple[Any, Features]]:
        """Those outside the sample."""
        return self.blocks(np.setdiff1d(self.some, self.known, assume_unique=True))
