"""Dropout that is cheap on a CPU."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn


def random_integers(shape: Sequence[int], dtype: torch.dtype) -> Tensor:
    """Draws only the bits that it needs. torch draws 64 for each value, on one thread."""
    n = math.prod(shape)
    bits = torch.empty(n * dtype.itemsize // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
    return bits.view(dtype)[:n].view(shape)


class Dropout(nn.Dropout):
    def __call__(self, x: Tensor) -> Tensor:
        return super().__call__(x) if self.training else x

    def forward(self, x: Tensor) -> Tensor:
        if not (self.training and self.p):
            return x
        if not x.is_cpu:
            return super().forward(x)
        draws = random_integers(x.shape, torch.int16)
        return x * (draws >= int(self.p * 2**16) - 2**15).to(x.dtype).div_(1 - self.p)
