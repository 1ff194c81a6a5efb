"""The attention that THAHNN, Attn-Bi-LCNN and the emotion model all pool with."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..kernels.derived import Layer, Linear
from ..kernels.groups import attend


class Scored(NamedTuple):
    """What a head returns. Each attention has a row for each token and a column for each query."""

    logits: Tensor
    attention: dict[str, Tensor]
    extras: Mapping[str, Tensor] = {}  # Further outputs

    @property
    def outputs(self) -> dict[str, Tensor]:
        return {"logits": self.logits, **self.extras}


class AttentionPooling(Layer):
    """Σ_i α_i h_i, with α = softmax_i(tanh(W h_i + b) · q), for each sequence and each query q."""

    def __init__(self, *, width: int, key_width: int) -> None:
        super().__init__()
        self.key = Linear(width, key_width)

    def forward(self, x: Tensor, lengths: Tensor, queries: Tensor) -> tuple[Tensor, Tensor]:
        """Map x (n, width) and queries (q, key_width) to (sequences, q, width), and α (n, q).

        An empty sequence gives zeros.
        """
        return attend(x, lengths, self.score(x, queries))

    def score(self, x: Tensor, queries: Tensor) -> Tensor:
        return nn.functional.linear(self.key(x).tanh(), queries)


class ContextAttention(Layer):
    """Attention pooling with one learned query, the context vector of Yang et al. (2016)."""

    def __init__(self, *, width: int, key_width: int) -> None:
        super().__init__()
        self.pooling = AttentionPooling(width=width, key_width=key_width)
        self.context = nn.Parameter(torch.randn(1, key_width) * key_width**-0.5)

    def forward(self, x: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Map x (n, width) to (sequences, width), and α (n, 1)."""
        pooled, weights = self.pooling(x, lengths, self.context)
        return pooled.squeeze(1), weights
