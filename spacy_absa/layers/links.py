"""Which aspects each opinion judges."""

import numpy as np
import torch
from torch import Tensor, nn

from ..kernels.derived import Layer, Linear
from ..kernels.dropout import Dropout
from ..kernels.groups import span_maxima
from ..kernels.places import Ints, span_tokens, tensor_maker, to_host, within_reach
from ..kernels.shapes import gelu
from .groups import span_means
from .pooling import Scored

REACH = 48


def nearby_pairs(texts: Ints, aspects: Ints, opinions: Ints) -> tuple[Ints, Ints]:
    """The numbers of each aspect that starts within reach of an opinion, and of that opinion.

    The spans are (k, 2) rows of the tokens that texts (n,) numbers; aspects are in rising order.
    """
    limits = within_reach(texts, opinions[:, 0], opinions[:, 1], REACH)
    return span_tokens(*map(aspects[:, 0].searchsorted, limits))[::-1]


class OpinionLinks(Layer):
    """The logit that an opinion judges an aspect, from both, what lies between and how far."""

    def __init__(self, *, n_in: int, width: int) -> None:
        super().__init__()
        self.project = Linear(n_in, width)
        self.aspect, self.opinion = Linear(width, 2 * width), Linear(width, 2 * width)
        self.between = Linear(width, width)
        self.distance = nn.Parameter(torch.zeros(2 * REACH + 1, width))
        self.hidden = Linear(width, width)
        self.output = Linear(width, 1)
        self.dropout = Dropout(0.0)

    def forward(self, tokens: Tensor, *, aspects: Tensor, opinions: Tensor) -> Scored:
        """Logits (p,) for pairs of spans, each (p, 2), of tokens (n, n_in)."""
        x = gelu(self.project(self.dropout(tokens)))
        starts, ends = np.concatenate([to_host(aspects), to_host(opinions)]).T
        terms, phrases = span_means(x, starts, ends).tensor_split(2)
        a, a_match = self.aspect(terms).chunk(2, dim=1)
        o, o_match = self.opinion(phrases).chunk(2, dim=1)
        (a_start, o_start), (a_end, o_end) = starts.reshape(2, -1), ends.reshape(2, -1)
        gap_start = np.minimum(a_end, o_end)
        gap_end = np.maximum(np.maximum(a_start, o_start), gap_start)
        between = self.between(span_maxima(x, gap_start, gap_end))
        distance = np.minimum(gap_end - gap_start + 1, REACH) * np.sign(o_start - a_start)
        place = self.distance.index_select(0, tensor_maker(x)(distance + REACH))
        hidden = between.addcmul(a_match, o_match).add_(a).add_(o).add_(place).relu_()
        return Scored(self.output(self.hidden(hidden).relu()).squeeze(1), {})
