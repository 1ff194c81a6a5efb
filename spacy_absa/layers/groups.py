"""Operations on flat batches, in which the rows of several sequences are laid end to end."""

import torch
from torch import Tensor

from ..kernels.groups import grouped_sum
from ..kernels.places import Ints, span_tokens, tensor_maker


def span_means(x: Tensor, starts: Ints, ends: Ints) -> Tensor:
    """The mean of each span's rows of x (n, width)."""
    tensor, (spans, rows) = tensor_maker(x), span_tokens(starts, ends)
    sums = grouped_sum(x.index_select(0, tensor(rows)), tensor(spans), len(starts))
    return sums / tensor((ends - starts).astype("float32")[:, None])


def neighbours(x: Tensor, *, before: int, after: int) -> Tensor:
    """A view of the rows around each row of x (n, width): (n, before + 1 + after, width)."""
    return torch.constant_pad_nd(x, (0, 0, before, after)).unfold(0, before + 1 + after, 1).mT
