"""Scores for every short span of a text."""

import torch
from torch import Tensor, nn

from ..kernels.derived import Deriving, Linear
from ..kernels.dropout import Dropout
from ..kernels.places import remembered, same_text
from ..kernels.shapes import gelu, in_blocks, joined
from .groups import neighbours
from .pooling import Scored

# The spans from this many tokens fit in a processor's cache.
ROWS_AT_ONCE = 256


class SpanScorer(Deriving):
    """The logit that tokens i..j are a term: w·relu(start_i + end_j + mean(inside_i..j) + length).

    A token's start vector also reads the token before it, and its end vector the token after.
    """

    def __init__(self, *, n_in: int, width: int, max_length: int) -> None:
        super().__init__()
        self.project = Linear(n_in, width)
        self.start = Linear(2 * width, width)
        self.end = Linear(2 * width, width)
        self.inside = Linear(width, width)
        self.lengths = nn.Parameter(torch.zeros(max_length, width))
        self.output = Linear(width, 1)
        self.dropout = Dropout(0.0)
        nn.init.constant_(self.output.bias, -4.0)  # Few spans are terms.

    def forward(self, tokens: Tensor, *, texts: Tensor) -> Scored:
        """Map tokens (n, n_in), and the text of each (n,), to logits (n, max_length).

        Entry [i, k] is the span of k + 1 tokens from i, and is -inf if that leaves its text.
        """
        x, longest = gelu(self.project(self.dropout(tokens))), self.lengths.shape[0]
        has_before, has_after, exists = _masks(texts, longest)
        start = self.start(torch.cat([x.roll(1, 0) * has_before, x], dim=1)).unsqueeze(1)
        end = self.end(torch.cat([x, x.roll(-1, 0) * has_after], dim=1))
        later = neighbours(torch.cat([end, self.inside(x)], dim=1), before=0, after=longest - 1)
        parts = zip(*(in_blocks(each, ROWS_AT_ONCE) for each in (start, later)), strict=True)
        logits = joined([self._score(starts, *others.chunk(2, dim=2)) for starts, others in parts])
        return Scored(logits.where(exists, -torch.inf), {})

    def _score(self, starts: Tensor, ends: Tensor, insides: Tensor) -> Tensor:
        means = self.derived(self._means).expand(insides.shape[0], -1, -1).bmm(insides)
        return self.output(means.add_(ends).add_(starts).add_(self.lengths).relu_()).squeeze(2)

    def _means(self) -> Tensor:
        """Row k averages the first k + 1 rows of what it multiplies."""
        ones = self.lengths.new_ones(len(self.lengths), len(self.lengths)).tril_()
        return ones / ones.sum(dim=1, keepdim=True)


@remembered
def _masks(texts: Tensor, longest: int) -> tuple[Tensor, Tensor, Tensor]:
    """Whether each token has one before it and one after, and whether each of its spans exists."""
    inside = same_text(texts, 1, longest)
    return inside[:, :1].float(), inside[:, 2:3].float(), inside[:, 1:-1]
