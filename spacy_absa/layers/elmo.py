"""ELMo (Peters et al., 2018), as in section 3.1 of the emotion paper."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn

from ..kernels.groups import grouped_max
from ..kernels.places import row_groups
from ..kernels.recurrent import Blocks
from .sequences import Convolutions


class Highway(nn.Module):
    """t ⊙ relu(W_H e + b_H) + (1 - t) ⊙ e, with t = σ(W_T e + b_T) (equation 3)."""

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.transform, self.gate = nn.Linear(width, width), nn.Linear(width, width)
        nn.init.constant_(self.gate.bias, -1.0)  # Start by carrying most of the input.

    def forward(self, x: Tensor) -> Tensor:
        return torch.lerp(x, self.transform(x).relu(), self.gate(x).sigmoid())


class CharCNN(nn.Module):
    """A word's vector: the maximum of tanh(H * C + b) over its characters (equations 1-2)."""

    def __init__(
        self, *, n_chars: int, char_width: int, filters: int, kernels: Sequence[int], width: int
    ) -> None:
        super().__init__()
        n_maps = filters * len(kernels)
        self.register_buffer("alphabet", torch.zeros(n_chars, dtype=torch.int64))
        self.embedding = nn.Embedding(n_chars + 1, char_width)
        self.cnn = Convolutions(n_in=char_width, filters=filters, kernels=kernels)
        self.highway = Highway(width=n_maps)
        self.project = nn.Linear(n_maps, width)

    def forward(self, code_points: Tensor, lengths: Tensor) -> Tensor:
        """Map the words' characters, and each word's length, to (words, width).

        `alphabet` lists the known code points in rising order. All others share the last row.
        """
        alphabet = self.get_buffer("alphabet")
        rows = torch.searchsorted(alphabet, code_points).clamp_max(len(alphabet) - 1)
        rows = rows.where(alphabet[rows] == code_points, len(alphabet))
        maps = self.cnn(self.embedding(rows), lengths).tanh()
        peaks = grouped_max(maps, row_groups(lengths), len(lengths))
        return self.project(self.highway(peaks))


class BiLM(nn.Module):
    """A language model in each direction: stacked LSTMs, each projected and added to its input."""

    def __init__(self, *, width: int, hidden: int, depth: int) -> None:
        super().__init__()
        self.lstms = nn.ModuleList(nn.LSTM(width, hidden) for _ in range(2 * depth))
        self.projections = nn.ModuleList(nn.Linear(hidden, width) for _ in range(2 * depth))

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """Map words (n, width) to (depth + 1, n, 2 * width): [x; x], then each layer's [→h; ←h]."""
        levels, blocks = [[x, x]], Blocks(lengths)
        for i in range(0, len(self.lstms), 2):
            states = blocks.run(partial(self._both_ways, i), *levels[-1])
            levels.append([levels[-1][j] + self.projections[i + j](states[j]) for j in (0, 1)])
        return torch.stack([torch.cat(level, dim=1) for level in levels])

    def _both_ways(self, i: int, ahead: Tensor, behind: Tensor) -> Sequence[Tensor]:
        return self.lstms[i](ahead)[0], self.lstms[i + 1](behind)[0]


class ScalarMix(nn.Module):
    """γ Σ_j softmax(s)_j h_j, over layers that are first normalised (equation 5)."""

    def __init__(self, *, n_layers: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(n_layers))
        self.gamma = nn.Parameter(torch.ones(1))

    def forward(self, layers: Tensor) -> Tensor:
        normalised = nn.functional.layer_norm(layers, layers.shape[-1:])
        return self.gamma * torch.tensordot(self.weights.softmax(0), normalised, dims=1)


class ELMo(nn.Module):
    """Vectors of `width` for words in context. A task trains the mix, and nothing below it."""

    def __init__(
        self,
        *,
        n_chars: int,
        char_width: int,
        filters: int,
        max_kernel: int,
        width: int,
        hidden: int,
        depth: int,
    ) -> None:
        super().__init__()
        if width % 2:
            raise ValueError(f"ELMo's width holds two directions, so it must be even, not {width}.")
        self.characters = CharCNN(
            n_chars=n_chars,
            char_width=char_width,
            filters=filters,
            kernels=range(1, max_kernel + 1),
            width=width // 2,
        )
        self.bilm = BiLM(width=width // 2, hidden=hidden, depth=depth)
        self.mix = ScalarMix(n_layers=depth + 1)

    def layers(
        self, *, code_points: Tensor, word_lengths: Tensor, words: Tensor, lengths: Tensor
    ) -> Tensor:
        """Each distinct word is spelled once; `words` (n,) picks from them, text after text."""
        spelled = self.characters(code_points, word_lengths)
        return self.bilm(spelled.index_select(0, words), lengths)

    def forward(self, **texts: Tensor) -> Tensor:
        with torch.no_grad():
            layers = self.layers(**texts)
        return self.mix(layers)
