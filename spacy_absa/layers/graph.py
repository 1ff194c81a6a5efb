"""Graph attention over a dependency tree (Zheng et al., section 1)."""

import numpy as np
import torch
from torch import Tensor, nn

from ..kernels.derived import Layer, Linear
from ..kernels.dropout import Dropout
from ..kernels.groups import grouped_softmax, grouped_sum
from ..kernels.places import tensor_maker, to_host


def tree_edges(parents: Tensor) -> tuple[Tensor, Tensor]:
    """Targets and sources of the undirected tree, with self-loops. A root is its own parent."""
    heads, tensor = to_host(parents), tensor_maker(parents)
    nodes = np.arange(len(heads))
    children = nodes[heads != nodes]
    ends = children, heads[children]
    return tensor(np.concatenate([nodes, *ends])), tensor(np.concatenate([nodes, *ends[::-1]]))


class GraphAttention(Layer):
    """h_i + ELU(‖_k Σ_j α_ij W_k h_j), α_ij = softmax_j LeakyReLU(a_k·[W_k h_i; W_k h_j]).

    j runs over i's neighbours and k over the heads (equations 1-2; Veličković et al., 2018).
    """

    def __init__(self, *, width: int, heads: int) -> None:
        super().__init__()
        if width % heads:
            raise ValueError(f"The width, {width}, must be a multiple of the {heads} heads.")
        self.heads = heads
        self.project = Linear(width, width, bias=False)
        self.attention = nn.Parameter(torch.randn(2, heads, width // heads) * 0.1)
        self.dropout = Dropout(0.0)

    def forward(self, x: Tensor, targets: Tensor, sources: Tensor) -> tuple[Tensor, Tensor]:
        """Map nodes (n, width) and the edges' ends (edges,) to (n, width) and α (edges, heads)."""
        n = x.shape[0]
        h = self.project(self.dropout(x)).view(n, 1, self.heads, -1)
        as_target, as_source = (h * self.attention).sum(dim=3).unbind(1)
        scores = as_target.index_select(0, targets) + as_source.index_select(0, sources)
        weights = grouped_softmax(nn.functional.leaky_relu(scores, 0.2), targets, n)
        messages = (weights.view(-1, 1, self.heads, 1) * h.index_select(0, sources)).flatten(1)
        return x + nn.functional.elu(grouped_sum(messages, targets, n)), weights
