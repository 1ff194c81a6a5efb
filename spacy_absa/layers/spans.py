"""Scores for every short span of a text."""

import torch
from torch import Tensor, nn

from .pooling import Scored
from .windows import shift


class SpanScorer(nn.Module):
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
        self.dropout = nn.Dropout(0.0)
        nn.init.constant_(self.output.bias, -4.0)  # Few spans are terms.

    def forward(self, tokens: Tensor, *, texts: Tensor) -> Scored:
        """Map tokens (n, n_in), and the text of each (n,), to logits (n, max_length).

        Entry [i, k] is the span of k + 1 tokens from i, and is -inf if that leaves its text.
        """
        x = nn.functional.gelu(self.project(self.dropout(tokens)))
        before, after = (shift(x, by) * (shift(texts, by, -1) == texts)[:, None] for by in (-1, 1))
        start = self.start(torch.cat([before, x], dim=1))
        n, extra = len(x), (0, 0, 0, len(self.lengths))
        end = nn.functional.pad(self.end(torch.cat([x, after], dim=1)), extra)
        inside = nn.functional.pad(self.inside(x), extra)
        total = torch.zeros_like(start)
        logits = []
        for k, length in enumerate(self.lengths):
            total = total + inside[k : k + n]
            hidden = (start + end[k : k + n]).add_(total, alpha=1 / (k + 1)).add_(length).relu_()
            logit = self.output(hidden).squeeze(1)
            logits.append(logit.masked_fill(shift(texts, k, -1) != texts, -torch.inf))
        return Scored(torch.stack(logits, dim=1), {})
