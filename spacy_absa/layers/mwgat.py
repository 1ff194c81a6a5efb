"""MWGAT: Zheng, Liu, Sun, Xu and Lin, 融合多窗口局部信息的方面级情感分析模型."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .graph import GraphAttention, tree_edges
from .groups import grouped_softmax, grouped_sum, span_tokens, within_reach
from .pooling import Scored
from .windows import MultiWindow

# Weights (k,), with the token's row and the query's number for each.
Links = tuple[Tensor, Tensor, Tensor]


class ContextPooling(nn.Module):
    """Attention from an aspect to the tokens within `reach` of it, with a bias for each distance.

    The paper encodes the sentence again with each aspect. When a text is encoded once, this is
    what lets each of its aspects look for its own opinion.
    """

    def __init__(self, *, width: int, heads: int, reach: int) -> None:
        super().__init__()
        self.heads, self.reach = heads, reach
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        nearness = -torch.arange(-reach, reach + 1).abs().log1p()
        self.distance = nn.Parameter(nearness[:, None] * torch.linspace(0.5, 1.5, heads))

    def forward(
        self, x: Tensor, texts: Tensor, aspects: Tensor, starts: Tensor, ends: Tensor
    ) -> tuple[Tensor, Links]:
        """Map tokens (n, width) and pooled aspects (a, width) to contexts (a, width)."""
        spans, rows = span_tokens(*within_reach(texts, starts, ends, self.reach))
        distance = (rows - starts[spans]).clamp_max(0) + (rows - ends[spans] + 1).clamp_min(0)
        split = (self.heads, -1)
        q = self.query(aspects).index_select(0, spans).unflatten(1, split)
        k, v = self.key_value(x).index_select(0, rows).unflatten(1, (2, *split)).unbind(1)
        scores = (q * k).sum(dim=2) * k.shape[2] ** -0.5
        scores = scores + self.distance.index_select(0, distance + self.reach)
        weights = grouped_softmax(scores, spans, len(starts))
        contexts = grouped_sum((weights[:, :, None] * v).flatten(1), spans, len(starts))
        return contexts, (weights.mean(dim=1), rows, spans)


class GatedFusion(nn.Module):
    """γ ∘ h_g + (1 - γ) ∘ h_l, with γ = σ(W_g [h_g; h_l] + b_g) (equations 13-14)."""

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.gate = nn.Linear(2 * width, width)

    def forward(self, syntax: Tensor, local: Tensor) -> Tensor:
        gamma = self.gate(torch.cat([syntax, local], dim=1)).sigmoid()
        return gamma * syntax + (1 - gamma) * local


class MWGAT(nn.Module):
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
        self.project = nn.Identity() if n_in == width else nn.Linear(n_in, width)
        self.graph = nn.ModuleList(GraphAttention(width=width, heads=heads) for _ in range(depth))
        self.local = MultiWindow(width=width, sizes=windows) if windows else None
        self.fusion = GatedFusion(width=width) if depth and windows else None
        self.context = ContextPooling(width=width, heads=heads, reach=reach) if reach else None
        self.classifier = nn.Linear(width, n_out)
        self.dropout = nn.Dropout(0.0)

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
        x = self.project(self.dropout(tokens))
        spans, rows = span_tokens(starts, ends)

        def pool(h: Tensor) -> Tensor:
            return grouped_sum(h, spans, len(starts)) / (ends - starts)[:, None]

        branches: list[Tensor] = []
        links: dict[str, Links] = {}
        if self.graph:
            syntax, (targets, sources) = x, tree_edges(parents)
            for layer in self.graph:
                syntax, weights = layer(syntax, targets, sources)
            branches.append(syntax)
            if explain:
                links["graph"] = weights.mean(dim=1), sources, targets
        if self.local is not None:
            local, bands = self.local(x, texts)
            branches.append(local)
            if explain:
                links |= {f"window {band.shape[1]}": _band_links(band) for band in bands}
        attention = {
            name: pool(_matrix(found, len(x), len(x)).index_select(1, rows).to_dense().T).T
            for name, found in links.items()
        }

        pooled = [pool(h.index_select(0, rows)) for h in branches]
        fused = pooled[0] if self.fusion is None else self.fusion(*pooled)
        if self.context is not None:
            contexts, found = self.context(branches[0], texts, fused, starts, ends)
            fused = fused + contexts
            if explain:
                attention["context"] = _matrix(found, len(x), len(starts)).to_dense()
        return Scored(self.classifier(self.dropout(fused)), attention)


def _band_links(band: Tensor) -> Links:
    queries, offsets = band.nonzero().T
    return band[queries, offsets], queries + offsets - band.shape[1] // 2, queries


def _matrix(links: Links, n_tokens: int, n_queries: int) -> Tensor:
    weights, *places = links
    size = n_tokens, n_queries
    return torch.sparse_coo_tensor(
        torch.stack(places), weights, size, device=weights.device, check_invariants=True
    )
