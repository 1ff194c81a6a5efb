"""A BERT-style encoder over unpadded sequences."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import cast

import torch
from torch import Tensor, nn

from .dropout import Dropout, random_integers
from .groups import joined
from .int8 import Int8Linear
from .shapes import rounded_up

# (count, length) for each stretch of equally long sequences in a flat batch.
Runs = Sequence[tuple[int, int]]

LAYER_NORM_EPS = 1e-12


@lru_cache(maxsize=1)
def _sequence_ends(runs: tuple[tuple[int, int], ...], device: torch.device) -> Tensor:
    ends = accumulate((length for count, length in runs for _ in range(count)), initial=0)
    return torch.tensor([*ends], dtype=torch.int32, device=device)


class Embeddings(nn.Module):
    """LayerNorm(piece + position + shape). The pieces' vectors are frozen and held as int8."""

    pieces: Tensor
    piece_scales: Tensor

    def __init__(self, *, n_pieces: int, n_positions: int, n_shapes: int, width: int) -> None:
        super().__init__()
        self.register_buffer("pieces", random_integers((n_pieces, width), torch.int8))
        self.register_buffer("piece_scales", torch.full((n_pieces, 1), 0.001))
        self.positions = nn.Parameter(torch.randn(n_positions, width) * 0.02)
        self.shapes = nn.Parameter(torch.zeros(n_shapes, width))
        self.norm = nn.LayerNorm(width, eps=LAYER_NORM_EPS)

    def forward(self, pieces: Tensor, positions: Tensor, shapes: Tensor) -> Tensor:
        x = self.pieces.index_select(0, pieces).float() * self.piece_scales.index_select(0, pieces)
        x = x + self.positions.index_select(0, positions) + self.shapes.index_select(0, shapes)
        return self.norm(x)


class EncoderLayer(nn.Module):
    """Self-attention, then a feed-forward network, each added to its input and normalised."""

    def __init__(self, *, width: int, heads: int, head_width: int, ffn_width: int, int8: bool):
        super().__init__()
        self.heads = heads
        self.qkv = Int8Linear(width, 3 * heads * head_width, int8=int8)
        self.attention_out = Int8Linear(heads * head_width, width, int8=int8)
        self.attention_norm = nn.LayerNorm(width, eps=LAYER_NORM_EPS)
        self.ffn_in = Int8Linear(width, ffn_width, int8=int8)
        self.ffn_out = Int8Linear(ffn_width, width, int8=int8)
        self.ffn_norm = nn.LayerNorm(width, eps=LAYER_NORM_EPS)
        self.dropout = Dropout(0.0)

    def forward(self, x: Tensor, runs: Runs) -> Tensor:
        x = self._add(self.attention_out(self.attend(x, runs)), x, self.attention_norm)
        return self._add(self.ffn_out(self.expand(x)), x, self.ffn_norm)

    def _add(self, change: Tensor, x: Tensor, norm: nn.LayerNorm) -> Tensor:
        if self.training or change.dtype != x.dtype:  # Under autocast, x keeps its precision.
            change = self.dropout(change).float()
        return torch.layer_norm(change.add_(x), x.shape[1:], norm.weight, norm.bias, norm.eps)

    def attend(self, x: Tensor, runs: Runs) -> Tensor:
        """Each head's context, (rows, heads * head_width).

        Attending run by run needs no mask, and gives a sequence the same bits in any batch.
        """
        qkv = self.qkv(x)
        if qkv.is_cuda and qkv.dtype != torch.float32:  # Flash attention takes every run at once.
            from torch.nn.attention.varlen import varlen_attn  # Slow to import.

            ends, longest = _sequence_ends(tuple(runs), x.device), max(n for _, n in runs)
            q, k, v = qkv.view(len(x), 3, self.heads, -1).unbind(1)
            return cast(Tensor, varlen_attn(q, k, v, ends, ends, longest, longest)).flatten(1)
        blocks = qkv.split_with_sizes([count * n for count, n in runs]) if runs[1:] else [qkv]
        contexts = []
        for block, (count, length) in zip(blocks, runs, strict=True):
            q, k, v = block.view(count, length, 3, self.heads, -1).permute(2, 0, 3, 1, 4).unbind()
            if self.training and x.is_cpu:  # The fused kernel's backward pass is slow on a CPU.
                context = (q @ k.mT * q.shape[-1] ** -0.5).softmax(dim=-1) @ v
            else:
                context = nn.functional.scaled_dot_product_attention(q, k, v)
            contexts.append(context.transpose(1, 2).reshape(count * length, -1))
        return joined(contexts)

    def expand(self, x: Tensor) -> Tensor:
        """The feed-forward network's hidden units, (rows, ffn_width)."""
        return nn.functional.gelu(self.ffn_in(x))


class Encoder(nn.Module):
    """Piece ids, positions and shapes (rows,) to contextual vectors (rows, width)."""

    def __init__(
        self,
        *,
        n_pieces: int,
        n_positions: int,
        n_shapes: int,
        width: int,
        depth: int,
        heads: int,
        head_width: int,
        ffn_width: int,
        int8: bool,
    ) -> None:
        super().__init__()
        self.embeddings = Embeddings(
            n_pieces=n_pieces, n_positions=n_positions, n_shapes=n_shapes, width=width
        )
        self.dropout = Dropout(0.0)
        self.layers = nn.ModuleList(
            EncoderLayer(
                width=width, heads=heads, head_width=head_width, ffn_width=ffn_width, int8=int8
            )
            for _ in range(depth)
        )

    def forward(self, pieces: Tensor, positions: Tensor, shapes: Tensor, runs: Runs) -> Tensor:
        x, n = self.dropout(self.embeddings(pieces, positions, shapes)), len(pieces)
        if x.is_cpu and not self.training and (extra := rounded_up(n, digits=5) - n):
            x, runs = nn.functional.pad(x, (0, 0, 0, extra)), [*runs, (1, extra)]
        for layer in self.layers:
            x = layer(x, runs)
        return x[:n]
