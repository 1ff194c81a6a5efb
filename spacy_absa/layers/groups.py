"""Operations on flat batches, in which the rows of several sequences are laid end to end."""

import torch
from torch import Tensor

from ..kernels.groups import grouped_sum as grouped_sum  # For users' layers
from ..kernels.groups import span_sums
from ..kernels.places import Ints, tensor_maker


def span_means(x: Tensor, starts: Ints, ends: Ints) -> Tensor:
    """The mean of each span's rows of x (n, width)."""
    return span_sums(x, starts, ends) / tensor_maker(x)((ends - starts).astype("float32")[:, None])


def neighbours(x: Tensor, *, before: int, after: int) -> Tensor:
    """A view of the rows around each row of x (n, width): (n, before + 1 + after, width)."""
    return torch.constant_pad_nd(x, (0, 0, before, after)).unfold(0, before + 1 + after, 1).mT
