"""Laying out texts of any length as unpadded sequences for the encoder."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ..kernels.places import ranges
from .pieces import START_ID, PieceBatch
from .words import Ints


class Window(NamedTuple):
    """A stretch of a batch's pieces that is read together, and the part whose vectors are kept."""

    length: int
    start: int
    keep_start: int
    keep_end: int


@dataclass(frozen=True)
class Chunk:
    """The input of one pass of the encoder. Output row `rows[i]` belongs to token `tokens[i]`."""

    ids: Ints
    positions: Ints
    shapes: Ints
    runs: list[tuple[int, int]]
    rows: Ints
    tokens: Ints


def cut_windows(start: int, length: int, size: int) -> Iterator[Window]:
    """A text that fits is one window. Others keep each piece once, with context on both sides."""
    margin = size // 8
    count = max(1, -(-(length - 2 * margin) // (size - 2 * margin)))
    inner = length - 2 * margin
    cuts = [0, *(margin + inner * i // count for i in range(1, count)), length]
    for keep_start, keep_end in pairwise(cuts):
        first, last = max(0, keep_start - margin), min(length, keep_end + margin)
        yield Window(last - first, start + first, start + keep_start, start + keep_end)


def make_chunks(batch: PieceBatch, *, window: int, max_pieces: int) -> Iterator[Chunk]:
    """Sort the windows by length, and share them evenly among passes of about max_pieces."""
    lengths = batch.pieces_per_doc
    docs = zip((lengths.cumsum() - lengths).tolist(), lengths.tolist(), strict=True)
    windows = np.array(sorted(w for start, n in docs if n for w in cut_windows(start, n, window)))
    if len(windows):
        ends = (windows[:, 0] + 1).cumsum()
        n_chunks = -(-ends[-1] // max_pieces)
        chunk_of_window = (ends - 1) * n_chunks // ends[-1]
        for start, end in pairwise(chunk_of_window.searchsorted(range(n_chunks + 1)).tolist()):
            if end > start:
                yield _make_chunk(batch, *windows[start:end].T)


def _make_chunk(
    batch: PieceBatch, lengths: Ints, starts: Ints, keep_starts: Ints, keep_ends: Ints
) -> Chunk:
    sizes = lengths + 1  # Each window opens with the start piece.
    positions = ranges(np.zeros_like(sizes), sizes)
    pieces = ranges(starts - 1, sizes)
    kept = keep_ends - keep_starts
    rows = ranges(sizes.cumsum() - lengths + keep_starts - starts, kept)
    return Chunk(
        ids=np.where(positions == 0, START_ID, batch.ids[pieces]),
        positions=positions,
        shapes=np.where(positions == 0, 0, batch.shapes[pieces]),
        runs=[(len(list(same)), size) for size, same in groupby(sizes.tolist())],
        rows=rows,
        tokens=batch.tokens[pieces[rows]],
    )
