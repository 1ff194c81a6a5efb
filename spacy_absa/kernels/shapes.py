"""Giving a CPU few distinct shapes, and blocks that fit its cache.

torch compiles a oneDNN kernel for each new shape and keeps the last 1,024. Their steady turnover
fragments the heap by hundreds of megabytes, and the cache's size is the host program's to set.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


def rounded_up(n: int, *, digits: int) -> int:
    """The least number from n up that has only zeros after its first few binary digits."""
    step = 1 << max(0, n.bit_length() - digits)
    return n + -n % step


def spare_rows(x: Tensor, training: bool) -> int:
    """How many rows to add to x, for a size that recurs."""
    return 0 if training or not x.is_cpu else rounded_up(len(x), digits=5) - len(x)


def blocks(n: int, size: int, like: Tensor) -> list[slice]:
    """Cut n items into one block or more. A GPU takes them all at once."""
    size = size if like.is_cpu else n + 1
    return [slice(i, min(i + size, n)) for i in range(0, max(n, 1), size)]


def in_blocks(x: Tensor, size: int) -> Sequence[Tensor]:
    """The same blocks of x's rows. Slices would each take a gradient as large as x."""
    return x.split(size) if x.is_cpu and x.shape[0] > size else [x]


def joined(parts: list[Tensor]) -> Tensor:
    """torch.cat, which would copy even a single part."""
    return parts[0] if len(parts) == 1 else torch.cat(parts)


def gelu(x: Tensor) -> Tensor:
    """For any number of rows. torch hands only contiguous tensors to oneDNN."""
    return nn.functional.gelu(x.T).T
