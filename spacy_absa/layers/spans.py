"""Scores for every short span of a text."""

import torch
from torch import Tensor, nn

from .derived import Deriving
from .dropout import Dropout
from .groups import joined, neighbours, same_text
from .pooling import Scored
from .shapes import gelu

# The spans from this many tokens fit in a processor's cache.
ROWS_AT_ONCE = 256


class SpanScorer(Deriving):
    """The logit that tokens i..j are a term: w·relu(start_i + end_j + mean(inside_i..j) + length).

    A token's start vector also reads the token before it, and its end vector the token after.
    """

    def __init__(self, *, n_in: int, width: int, max_length: int) -> None:
        super().__init__()
        self.project = nn.Linear(n_in, width)
        self.start = nn.Linear(2 * width, width)
        self.end = nn.Linear(2 * width, width)
        self.inside = nn.Linear(width, width)
        self.lengths = nn.Parameter(torch.zeros(max_length, width))
        self.output = nn.Linear(width, 1)
        self.dropout = Dropout(0.0)
        nn.init.constant_(self.output.bias, -4.0)  # Few spans are terms.

    def forward(self, tokens: Tensor, *, texts: Tensor) -> Scored:
        """Map tokens (n, n_in), and the text of each (n,), to logits (n, max_length).

        Entry [i, k] is the span of k + 1 tokens from i, and is -inf if that leaves its text.
        """
        x, n, longest = gelu(self.project(self.dropout(tokens))), len(tokens), len(self.lengths)
        exists = same_text(texts, before=1, after=longest)
        before, after = x.roll(1, 0) * exists[:, :1], x.roll(-1, 0) * exists[:, 2:3]
        start = self.start(torch.cat([before, x], dim=1))[:, None]
        end, inside = (
            neighbours(rows, before=0, after=longest - 1)
            for rows in (self.end(torch.cat([x, after], dim=1)), self.inside(x))
        )
        means = self.derived(self._means)
        logits, step = [], ROWS_AT_ONCE if x.is_cpu else n
        for starts, ends, insides in zip(
            *(r.split(step) for r in (start, end, inside)), strict=True
        ):
            hidden = (
                means.expand(insides.shape[0], -1, -1)
                .bmm(insides)
                .add_(ends)
                .add_(starts)
                .add_(self.lengths)
            )
            logits.append(self.output(hidden.relu_()).squeeze(2))
        return Scored(joined(logits).where(exists[:, 1:-1], -torch.inf), {})

    def _means(self) -> Tensor:
        """Row k averages the first k + 1 rows of what it multiplies."""
        ones = self.lengths.new_ones(len(self.lengths), len(self.lengths)).tril_()
        return ones / ones.sum(dim=1, keepdim=True)
