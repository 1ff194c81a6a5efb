"""A BERT-style encoder over unpadded sequences."""

from typing import Any

import torch
from torch import Tensor, nn

from ..kernels.attention import Runs, add_and_norm, self_attention
from ..kernels.derived import Layer
from ..kernels.dropout import Dropout, random_integers
from ..kernels.int8 import Int8Linear
from ..kernels.shapes import spare_rows

LAYER_NORM_EPS = 1e-12


class Embeddings(Layer):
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


class EncoderLayer(Layer):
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
        attended = self.attention_out(self.attend(x, runs))
        x = add_and_norm(self.dropout(attended), x, self.attention_norm)
        return add_and_norm(self.dropout(self.ffn_out(self.expand(x))), x, self.ffn_norm)

    def attend(self, x: Tensor, runs: Runs) -> Tensor:
        """Each head's context, (rows, heads * head_width)."""
        return self_attention(self.qkv(x), self.heads, runs, self.training)

    def expand(self, x: Tensor) -> Tensor:
        """The feed-forward network's hidden units, (rows, ffn_width)."""
        return nn.functional.gelu(self.ffn_in(x))


class Encoder(Layer):
    """Piece ids, positions and shapes (rows,) to contextual vectors (rows, width)."""

    def __init__(
        self,
        *,
        n_pieces: int,
        n_positions: int,
        n_shapes: int,
        width: int,
        depth: int,
        **layer: Any,
    ) -> None:
        super().__init__()
        self.embeddings = Embeddings(
            n_pieces=n_pieces, n_positions=n_positions, n_shapes=n_shapes, width=width
        )
        self.dropout = Dropout(0.0)
        self.layers = nn.ModuleList(EncoderLayer(width=width, **layer) for _ in range(depth))

    def forward(self, pieces: Tensor, positions: Tensor, shapes: Tensor, runs: Runs) -> Tensor:
        x, n = self.dropout(self.embeddings(pieces, positions, shapes)), len(pieces)
        if extra := spare_rows(x, self.training):
            x, runs = nn.functional.pad(x, (0, 0, 0, extra)), [*runs, (1, extra)]
        for layer in self.layers:
            x = layer(x, runs)
        return x[:n]
