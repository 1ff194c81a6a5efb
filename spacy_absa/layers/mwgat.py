"""MWGAT: Zheng, Liu, Sun, Xu and Lin, 融合多窗口局部信息的方面级情感分析模型."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ..kernels.derived import Layer, Linear
from ..kernels.dropout import Dropout
from ..kernels.groups import grouped_softmax, weighted_sums
from ..kernels.places import Ints, span_tokens, tensor_maker, to_host, within_reach
from ..kernels.shapes import blocks, joined
from .graph import GraphAttention, tree_edges
from .groups import span_means
from .pooling import Scored
from .windows import MultiWindow

# Weights (k, heads), with the token's row and the query's number for each.
Links = tuple[Tensor, Tensor, Tensor]

# Each aspect gathers 100 kB from the tokens within its reach.
ASPECTS_AT_ONCE = 256


class ContextPooling(Layer):
    """Attention from an aspect to the tokens within `reach` of it, with a bias for each distance.

    The paper encodes the sentence again with each aspect. When a text is encoded once, this is
    what lets each of its aspects look for its own opinion.
    """

    def __init__(self, *, width: int, heads: int, reach: int) -> None:
        super().__init__()
        self.heads, self.reach = heads, reach
        self.query = Linear(width, width)
        self.key_value = Linear(width, 2 * width)
        nearness = -torch.arange(-reach, reach + 1).abs().log1p()
        self.distance = nn.Parameter(nearness[:, None] * torch.linspace(0.5, 1.5, heads))

    def forward(
        self, x: Tensor, texts: Tensor, aspects: Tensor, starts: Ints, ends: Ints
    ) -> tuple[Tensor, list[Links]]:
        """Map tokens (n, width) and pooled aspects (a, width) to contexts (a, width)."""
        keys, values = self.key_value(x).view(x.shape[0], 2, self.heads, -1).unbind(1)
        queries, values = self.query(aspects).view(-1, *keys.shape[1:]), values.contiguous()
        firsts, lasts = within_reach(to_host(texts), starts, ends, self.reach)
        contexts, links, tensor, scale = [], [], tensor_maker(x), keys.shape[2] ** -0.5
        for some in blocks(len(starts), ASPECTS_AT_ONCE, x):
            numbers, places = span_tokens(firsts[some], lasts[some])
            own, n = numbers + some.start, some.stop - some.start
            distances = places - np.minimum(np.maximum(places, starts[own]), ends[own] - 1)
            spans, rows, owners = map(tensor, (numbers, places, own))
            q, k = queries.index_select(0, owners), keys.index_select(0, rows)
            bias = self.distance.index_select(0, tensor(distances + self.reach))
            weights = grouped_softmax(bias.add_((q * k).sum(dim=2), alpha=scale), spans, n)
            contexts.append(weighted_sums(values, places, weights, numbers.searchsorted(range(n))))
            links.append((weights, rows, owners))
        return joined(contexts), links


class GatedFusion(Layer):
    """γ ∘ h_g + (1 - γ) ∘ h_l, with γ = σ(W_g [h_g; h_l] + b_g) (equations 13-14)."""

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.gate = Linear(2 * width, width)

    def forward(self, syntax: Tensor, local: Tensor) -> Tensor:
        gamma = self.gate(torch.cat([syntax, local], dim=1)).sigmoid()
        return local.lerp(syntax, gamma)


class MWGAT(Layer):
    """Graph attention and local windows over each text, pooled and fused for each aspect.

    With a depth of 0, or no windows, that branch and the fusion are left out.
    """

    def __init__(
        self,
        *,
        n_in: int,
        n_out: int,
        width: int,
        heads: int,
        depth: int,
        windows: Sequence[int],
        reach: int,
    ) -> None:
        super().__init__()
        if not depth and not windows:
            raise ValueError("MWGAT needs a depth above 0, or at least one window.")
        self.project = nn.Identity() if n_in == width else Linear(n_in, width)
        self.graph = nn.ModuleList(GraphAttention(width=width, heads=heads) for _ in range(depth))
        self.local = MultiWindow(width=width, sizes=windows) if windows else None
        self.fusion = GatedFusion(width=width) if depth and windows else None
        self.context = ContextPooling(width=width, heads=heads, reach=reach) if reach else None
        self.classifier = Linear(width, n_out)
        self.dropout = Dropout(0.0)

    def forward(
        self,
        tokens: Tensor,
        *,
        texts: Tensor,
        parents: Tensor,
        starts: Tensor,
        ends: Tensor,
        explain: bool = False,
    ) -> Scored:
        """Logits (a, n_out) for the aspects that cover rows starts..ends of tokens (n, n_in).

        texts (n,) numbers each token's text, in rising order; parents (n,) gives its head's row.
        Attention takes work to gather, so it is returned only with `explain`.
        """
        x, spans = self.project(self.dropout(tokens)), (to_host(starts), to_host(ends))
        branches: list[Tensor] = []
        links: dict[str, Links] = {}
        if self.graph:
            syntax, (targets, sources) = x, tree_edges(parents)
            for layer in self.graph:
                syntax, weights = layer(syntax, targets, sources)
            branches.append(syntax)
            if explain:
                links["graph"] = weights, sources, targets
        if self.local is not None:
            local, bands = self.local(x, texts)
            branches.append(local)
            if explain:
                links |= {f"window {band.shape[1]}": _band_links(band) for band in bands}
        attention = {
            name: _pooled(_matrix(found, len(x), len(x)), *spans) for name, found in links.items()
        }

        pooled = span_means(torch.cat(branches, dim=1), *spans).chunk(len(branches), dim=1)
        fused = pooled[0] if self.fusion is None else self.fusion(*pooled)
        if self.context is not None:
            contexts, found = self.context(branches[0], texts, fused, *spans)
            fused = fused + contexts
            if explain:
                parts = [_matrix(some, len(x), len(starts)) for some in found]
                attention["context"] = sum(parts[1:], parts[0]).to_dense()
        return Scored(self.classifier(self.dropout(fused)), attention)


def _pooled(attention: Tensor, starts: Ints, ends: Ints) -> Tensor:
    """The mean of each span's columns of a sparse matrix."""
    rows, limits = tensor_maker(attention)(span_tokens(starts, ends)[1]), (ends - starts).cumsum()
    columns = attention.index_select(1, rows).to_dense().T
    return span_means(columns, limits - ends + starts, limits).T


def _band_links(band: Tensor) -> Links:
    queries, offsets = band.nonzero().T
    return band[queries, offsets, None], queries + offsets - band.shape[1] // 2, queries


def _matrix(links: Links, n_tokens: int, n_queries: int) -> Tensor:
    weights, *places = links
    size = n_tokens, n_queries
    return torch.sparse_coo_tensor(
        torch.stack(places), weights.mean(dim=1), size, device=weights.device, check_invariants=True
    )
