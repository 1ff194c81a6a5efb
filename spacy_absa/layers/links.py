"""Which aspects each opinion judges."""

import torch
from torch import Tensor, nn

from .dropout import Dropout
from .groups import grouped_max, span_means, span_tokens, within_reach
from .pooling import Scored
from .shapes import gelu

REACH = 48


def nearby_pairs(texts: Tensor, aspects: Tensor, opinions: Tensor) -> Tensor:
    """(aspect's number, opinion's number) for each aspect that starts within reach of an opinion.

    The spans are (k, 2) rows of the tokens that texts (n,) numbers; aspects are in rising order.
    """
    limits = within_reach(texts, opinions[:, 0], opinions[:, 1], REACH)
    numbers, found = span_tokens(
        *(torch.searchsorted(aspects[:, 0].contiguous(), i) for i in limits)
    )
    return torch.stack([found, numbers], dim=1)


class OpinionLinks(nn.Module):
    """The logit that an opinion judges an aspect, from both, what lies between and how far."""

    def __init__(self, *, n_in: int, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(n_in, width)
        self.aspect, self.opinion = nn.Linear(width, 2 * width), nn.Linear(width, 2 * width)
        self.between = nn.Linear(width, width)
        self.distance = nn.Parameter(torch.zeros(2 * REACH + 1, width))
        self.hidden = nn.Linear(width, width)
        self.output = nn.Linear(width, 1)
        self.dropout = Dropout(0.0)

    def forward(self, tokens: Tensor, *, aspects: Tensor, opinions: Tensor) -> Scored:
        """Logits (p,) for pairs of spans, each (p, 2), of tokens (n, n_in)."""
        x = gelu(self.project(self.dropout(tokens)))
        terms, phrases = span_means(x, *torch.cat([aspects, opinions]).T).tensor_split(2)
        a, a_match = self.aspect(terms).chunk(2, dim=1)
        o, o_match = self.opinion(phrases).chunk(2, dim=1)
        gap_start = aspects[:, 1].minimum(opinions[:, 1])
        gap_end = aspects[:, 0].maximum(opinions[:, 0]).maximum(gap_start)
        pairs, rows = span_tokens(gap_start, gap_end)
        between = self.between(grouped_max(x.index_select(0, rows), pairs, len(aspects)))
        distance = (gap_end - gap_start + 1) * (opinions[:, 0] - aspects[:, 0]).sign()
        place = self.distance.index_select(0, distance.clamp(-REACH, REACH) + REACH)
        hidden = (a + o + a_match * o_match + between + place).relu()
        return Scored(self.output(self.hidden(hidden).relu()).squeeze(1), {})
