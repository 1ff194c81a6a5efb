"""MWGAT's multi-window local feature learning (Zheng et al., section 2.3)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..kernels.derived import Layer, Linear
from ..kernels.dropout import Dropout
from ..kernels.places import same_text
from .groups import neighbours


class LocalAttention(Layer):
    """softmax(QKᵀ/√d + M)V, where M hides tokens more than β = size // 2 away (equations 3-8).

    Only the band that M leaves is computed, so the cost is linear in the length of the text.
    """

    def __init__(self, *, width: int, size: int) -> None:
        super().__init__()
        if size < 1 or size % 2 == 0:
            raise ValueError(f"A window's size must be a positive odd number, but got {size}.")
        self.size = size
        self.qkv = Linear(width, 3 * width)
        self.dropout = Dropout(0.0)

    def forward(self, x: Tensor, texts: Tensor) -> tuple[Tensor, Tensor]:
        """Map tokens (n, width), and the text of each (n,), to (n, width) and weights (n, size)."""
        beta = self.size // 2
        rows = neighbours(self.qkv(x), before=beta, after=beta)
        q, k, v = rows.chunk(3, dim=2)
        scores = q.narrow(1, beta, 1).bmm(k.mT).squeeze(1).mul_(q.shape[2] ** -0.5)
        scores = scores.where(same_text(texts, beta, beta), -torch.inf)
        weights = self.dropout(scores.softmax(dim=1))
        return weights.unsqueeze(1).bmm(v).squeeze(1), weights


class MultiWindow(Layer):
    """W_l [X; H_1; ...; H_L], with a local attention H for each window size (section 2.3.3)."""

    def __init__(self, *, width: int, sizes: Sequence[int]) -> None:
        super().__init__()
        self.windows = nn.ModuleList(LocalAttention(width=width, size=size) for size in sizes)
        self.merge = Linear((len(sizes) + 1) * width, width)

    def forward(self, x: Tensor, texts: Tensor) -> tuple[Tensor, tuple[Tensor, ...]]:
        outputs, weights = zip(*(window(x, texts) for window in self.windows), strict=True)
        return self.merge(torch.cat([x, *outputs], dim=1)), weights
