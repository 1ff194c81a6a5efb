"""Which aspects each opinion judges."""

import torch
from torch import Tensor, nn

from .dropout import Dropout
from .groups import grouped_max, joined, span_means, span_tokens, within_reach
from .pooling import Scored
from .shapes import gelu

REACH = 48
# Each pair gathers up to 20 kB from the tokens between its spans.
PAIRS_AT_ONCE = 512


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
        step = PAIRS_AT_ONCE if x.is_cpu else len(aspects) + 1
        gaps = zip(gap_start.split(step), gap_end.split(step), strict=True)
        between = self.between(joined([_span_maxima(x, *some) for some in gaps]))
        distance = (gap_end - gap_start + 1) * (opinions[:, 0] - aspects[:, 0]).sign()
        place = self.distance.index_select(0, distance.clamp(-REACH, REACH) + REACH)
        hidden = (a + o + a_match * o_match + between + place).relu()
        return Scored(self.output(self.hidden(hidden).relu()).squeeze(1), {})


def _span_maxima(x: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
    spans, rows = span_tokens(starts, ends)
    return grouped_max(x.index_select(0, rows), spans, len(starts))
