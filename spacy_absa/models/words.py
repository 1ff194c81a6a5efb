"""Facts about a batch's words, worked out once for each distinct word."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from spacy.attrs import ORTH
from spacy.tokens import Doc, Span

from ..kernels.places import Ints
from ..lang.markup import shown

Floats = NDArray[np.float32]


def distinct_words(docs: Sequence[Doc]) -> tuple[list[str], Ints]:
    """The distinct words as a browser shows them, and each token's place among them."""
    keys = b"".join(doc.to_array(ORTH).tobytes() for doc in docs)
    known = _known_words(keys)
    if not known:
        hashes, firsts, places = np.unique(np.frombuffer(keys, np.uint64), True, True)
        # A Doc from another process or pipeline may have its own vocabulary.
        owners = zip(text_numbers(docs)[firsts].tolist(), hashes.tolist(), strict=True)
        known.append(([shown(docs[d].vocab.strings[key]) for d, key in owners], places))
    return known[0]


@lru_cache(maxsize=16)
def _known_words(keys: bytes) -> list[tuple[list[str], Ints]]:
    """A place to keep them, since each component asks about the same few batches."""
    return []


def map_words(
    function: Callable[[str], Any], docs: Sequence[Doc], dtype: DTypeLike
) -> NDArray[Any]:
    """The function's value for each token of the Docs, laid end to end."""
    words, places = distinct_words(docs)
    return np.array([*map(function, words)], dtype=dtype)[places]


def text_numbers(docs: Sequence[Doc]) -> Ints:
    """The number of each token's Doc."""
    return np.arange(len(docs)).repeat([len(doc) for doc in docs])


def runs_of(numbers: Ints) -> tuple[Ints, Ints]:
    """Where each run of equal numbers starts, and its length."""
    changes = np.ones(len(numbers) + 1, dtype=bool)
    changes[1:-1] = numbers[1:] != numbers[:-1]
    (limits,) = changes.nonzero()
    return limits[:-1], limits[1:] - limits[:-1]


def places_in_runs(numbers: Ints) -> Ints:
    """Count from 0 through each run of equal numbers, which must never fall."""
    return np.arange(len(numbers)) - np.searchsorted(numbers, numbers)


def span_rows(docs: Sequence[Doc], groups: Iterable[Iterable[Span]]) -> Ints:
    """(start, end) of each Doc's spans, counting tokens across all the Docs."""
    firsts = zip(accumulate(map(len, docs), initial=0), groups, strict=False)
    rows = [(first + span.start, first + span.end) for first, spans in firsts for span in spans]
    return np.array(rows, dtype=np.int64).reshape(-1, 2)
