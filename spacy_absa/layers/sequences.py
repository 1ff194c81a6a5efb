"""Recurrent and convolutional layers for flat batches. No sequence sees padding or a neighbour."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn


def run_forwards(rnn: nn.RNNBase, x: Tensor, lengths: Tensor) -> Tensor:
    """Run a one-way RNN over each sequence of x (n, n_in), given their lengths.

    Sequences of like length run together, padded after their ends. On a CPU, the backward pass of
    a PackedSequence is quadratic in the length.
    """
    starts = lengths.cumsum(0) - lengths
    # A GPU minds padding less than it minds another call.
    buckets = (lengths.log() / math.log(1.7)).clamp_min(4).ceil() * x.is_cpu
    states, places = [], []
    for bucket in buckets[lengths > 0].unique():
        chosen = (buckets == bucket) & (lengths > 0)
        steps = torch.arange(int(lengths[chosen].max()), device=x.device)[:, None]
        rows = starts[chosen] + steps.minimum(lengths[chosen] - 1)
        real = (steps < lengths[chosen]).flatten().nonzero().squeeze(1)
        output, _ = rnn(x.index_select(0, rows.flatten()).unflatten(0, rows.shape))
        states.append(output.flatten(0, 1).index_select(0, real))
        places.append(rows.flatten()[real])
    return torch.cat(states).index_select(0, torch.cat(places).argsort())


def run_backwards(rnn: nn.RNNBase, x: Tensor, lengths: Tensor) -> Tensor:
    return run_forwards(rnn, x.flip(0), lengths.flip(0)).flip(0)


class BiRNN(nn.Module):
    """[→h_i; ←h_i], from an LSTM or a GRU in each direction."""

    def __init__(self, kind: type[nn.LSTM] | type[nn.GRU], *, n_in: int, hidden: int) -> None:
        super().__init__()
        self.forwards, self.backwards = kind(n_in, hidden), kind(n_in, hidden)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """Map (n, n_in) to (n, 2 * hidden)."""
        halves = run_forwards(self.forwards, x, lengths), run_backwards(self.backwards, x, lengths)
        return torch.cat(halves, dim=1)


class Convolutions(nn.Module):
    """W * x_{i-(h-1)//2 : i+h//2} + b for each kernel size h, with zeros outside the sequence."""

    def __init__(self, *, n_in: int, filters: int, kernels: Sequence[int]) -> None:
        super().__init__()
        self.gap = max(kernels) // 2
        self.kernels = nn.ModuleList(nn.Conv1d(n_in, filters, size) for size in kernels)
        self.sizes = [*kernels]

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """Map (n, n_in) to (n, filters * len(kernels))."""
        gaps_before = torch.repeat_interleave(lengths) + 1
        places = torch.arange(len(x), device=x.device) + self.gap * gaps_before
        n = len(x) + self.gap * (len(lengths) + 1)
        n += 0 if x.is_cpu else -n % 2048  # cuDNN plans anew for each length.
        spread = x.new_zeros(n, x.shape[1])
        spread = spread.index_copy_(0, places, x).T.contiguous()[None]
        maps = [
            kernel(spread)[0].T.index_select(0, places - (size - 1) // 2)
            for kernel, size in zip(self.kernels, self.sizes, strict=True)
        ]
        return torch.cat(maps, dim=1)
