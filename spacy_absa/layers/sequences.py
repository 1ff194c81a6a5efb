"""Recurrent and convolutional layers for flat batches. No sequence sees padding or a neighbour."""

from collections.abc import Sequence
from itertools import groupby

import torch
from torch import Tensor, nn

from .groups import same_text
from .shapes import rounded_up

# For each direction: the rows of each block (steps, sequences), and each row's place among them.
Layout = list[tuple[list[Tensor], Tensor]]


class Blocks:
    """Sequences of like length side by side, padded after their ends, for one-way RNNs.

    On a CPU, a PackedSequence has no fused kernel, and its backward pass is quadratic.
    """

    def __init__(self, lengths: Tensor) -> None:
        self._layout = _lay_out_one(lengths) if len(lengths) == 1 else _lay_out(lengths)

    def run(self, rnn: nn.RNNBase, x: Tensor, *, backwards: bool) -> Tensor:
        """The RNN's state at each row of x (n, n_in)."""
        blocks, places = self._layout[backwards]
        states = [rnn(nn.functional.embedding(rows, x))[0].flatten(0, 1) for rows in blocks]
        return torch.cat(states).index_select(0, places)


def _lay_out_one(lengths: Tensor) -> Layout:
    n = int(lengths)
    forwards = torch.arange(rounded_up(n, digits=3), device=lengths.device).clamp_max_(n - 1)
    return [([rows[:, None]], rows[:n]) for rows in (forwards, n - 1 - forwards)]


def _lay_out(lengths: Tensor) -> Layout:
    sizes, ends = lengths.tolist(), lengths.cumsum(0)
    order = sorted((i for i, size in enumerate(sizes) if size), key=sizes.__getitem__)
    least = 1 if lengths.is_cpu else max(sizes)  # A GPU minds padding less than another call.
    forwards, backwards = [], []
    firsts, strides, done = [0] * len(sizes), [0] * len(sizes), 0
    for n_steps, group in groupby(order, lambda i: rounded_up(max(sizes[i], least), digits=2)):
        chosen = [*group]
        width = rounded_up(len(chosen), digits=2)
        for column, i in enumerate(chosen):
            firsts[i], strides[i] = done + column, width
        done += n_steps * width
        columns = lengths.new_tensor(chosen + chosen[:1] * (width - len(chosen)))
        length, end = lengths[columns], ends[columns]
        steps = torch.arange(n_steps, device=lengths.device)[:, None].minimum(length - 1)
        forwards.append(end - length + steps)
        backwards.append(end - 1 - steps)
    facts = lengths.new_tensor([firsts, strides, sizes, ends.tolist()])
    first, stride, length, end = facts.repeat_interleave(lengths, dim=1)
    to_go = end - 1 - torch.arange(len(end), device=lengths.device)
    return [(forwards, first + stride * (length - 1 - to_go)), (backwards, first + stride * to_go)]


class BiRNN(nn.Module):
    """[→h_i; ←h_i], from an LSTM or a GRU in each direction."""

    def __init__(self, kind: type[nn.LSTM] | type[nn.GRU], *, n_in: int, hidden: int) -> None:
        super().__init__()
        self.forwards, self.backwards = kind(n_in, hidden), kind(n_in, hidden)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """Map (n, n_in) to (n, 2 * hidden)."""
        blocks = Blocks(lengths)
        forwards = blocks.run(self.forwards, x, backwards=False)
        return torch.cat([forwards, blocks.run(self.backwards, x, backwards=True)], dim=1)


class Convolutions(nn.Module):
    """W * x_{i-(h-1)//2 : i+h//2} + b for each kernel size h, with zeros outside the sequence.

    Each row is multiplied by every tap of a kernel, and each output adds up its window's products.
    """

    def __init__(self, *, n_in: int, filters: int, kernels: Sequence[int]) -> None:
        super().__init__()
        self.kernels = nn.ModuleList(nn.Conv1d(n_in, filters, size) for size in kernels)
        self.reach = max(kernels) // 2

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """Map (n, n_in) to (n, filters * len(kernels))."""
        reach = self.reach
        inside = same_text(torch.repeat_interleave(lengths), before=reach, after=reach).float()
        rows = torch.arange(-reach, len(x) + reach, device=x.device).clamp_(0, len(x) - 1)
        windows = rows.unfold(0, 2 * reach + 1, 1)
        maps = []
        for kernel in self.kernels:
            assert isinstance(kernel, nn.Conv1d)
            filters, _, size = kernel.weight.shape
            products = nn.functional.linear(x, kernel.weight.permute(2, 0, 1).flatten(0, 1))
            taps = slice(reach - (size - 1) // 2, reach + size // 2 + 1)
            picked = torch.arange(size, device=x.device).add(windows[:, taps], alpha=size)
            sums = nn.functional.embedding_bag(
                picked,
                products.float().view(-1, filters),
                mode="sum",
                per_sample_weights=inside[:, taps].contiguous(),
            )
            maps.append(sums + kernel.get_parameter("bias"))
        return torch.cat(maps, dim=1)
