"""MWGAT: Zheng, Liu, Sun, Xu and Lin, 融合多窗口局部信息的方面级情感分析模型."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .graph import GraphAttention, grouped_softmax, grouped_sum, tree_edges
from .windows import MultiWindow


def span_tokens(starts: Tensor, ends: Tensor) -> tuple[Tensor, Tensor]:
    """List the spans' tokens: the span that each entry belongs to, and the token's row."""
    lengths = ends - starts
    spans = torch.repeat_interleave(lengths)
    offsets = starts - (lengths.cumsum(0) - lengths)
    return spans, torch.arange(len(spans), device=starts.device) + offsets[spans]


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
    ) -> Tensor:
        """Map tokens (n, width) and pooled aspects (a, width) to contexts (a, width)."""
        first = torch.searchsorted(texts, texts[starts]).maximum(starts - self.reach)
        last = torch.searchsorted(texts, texts[starts], right=True).minimum(ends + self.reach)
        spans, rows = span_tokens(first, last)
        distance = (rows - starts[spans]).clamp_max(0) + (rows - ends[spans] + 1).clamp_min(0)
        split = (self.heads, -1)
        q = self.query(aspects).index_select(0, spans).unflatten(1, split)
        k, v = self.key_value(x).index_select(0, rows).unflatten(1, (2, *split)).unbind(1)
        scores = (q * k).sum(dim=2) * k.shape[2] ** -0.5
        scores = scores + self.distance.index_select(0, distance + self.reach)
        weights = grouped_softmax(scores, spans, len(starts))
        return grouped_sum((weights[:, :, None] * v).flatten(1), spans, len(starts))


class GatedFusion(nn.Module):
    """γ ∘ h_g + (1 - γ) ∘ h_l, with γ = σ(W_g [h_g; h_l] + b_g) (equations 13-14)."""

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.gate = nn.Linear(2 * width, width)

    def forward(self, syntax: Tensor, local: Tensor) -> Tensor:
        gamma = self.gate(torch.cat([syntax, local], dim=1)).sigmoid()
        return gamma * syntax + (1 - gamma) * local


class MWGAT(nn.Module):
    """Graph attention and local windows over each text, pooled and fused for each aspect."""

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
        self.project = nn.Linear(n_in, width)
        self.graph = nn.ModuleList(GraphAttention(width=width, heads=heads) for _ in range(depth))
        self.local = MultiWindow(width=width, sizes=windows)
        self.fusion = GatedFusion(width=width)
        self.context = ContextPooling(width=width, heads=heads, reach=reach) if reach else None
        self.classifier = nn.Linear(width, n_out)
        self.dropout = nn.Dropout(0.0)

    def forward(
        self, tokens: Tensor, *, texts: Tensor, parents: Tensor, starts: Tensor, ends: Tensor
    ) -> Tensor:
        """Logits (a, n_out) for the aspects that cover rows starts..ends of tokens (n, n_in).

        texts (n,) numbers each token's text, in rising order; parents (n,) gives its head's row.
        """
        x = self.project(self.dropout(tokens))
        syntax, edges = x, tree_edges(parents)
        for layer in self.graph:
            syntax = layer(syntax, *edges)
        local = self.local(x, texts)

        spans, rows = span_tokens(starts, ends)
        pooled = (
            grouped_sum(h.index_select(0, rows), spans, len(starts)) / (ends - starts)[:, None]
            for h in (syntax, local)
        )
        fused = self.fusion(*pooled)
        if self.context is not None:
            fused = fused + self.context(syntax, texts, fused, starts, ends)
        return self.classifier(self.dropout(fused))
