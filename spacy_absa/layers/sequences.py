"""Recurrent and convolutional layers for flat batches. No sequence sees padding or a neighbour."""

from collections.abc import Sequence
from itertools import accumulate, groupby, repeat

import torch
from torch import Tensor, nn

from .derived import Deriving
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

    def run_joined(self, weights: list[Tensor], x: Tensor) -> Tensor:
        """[→h; ←h] from one GRU that has each direction's weights on its diagonal."""
        (forwards, ahead), (backwards, behind) = self._layout
        states = []
        for rows in map(torch.stack, zip(forwards, backwards, strict=True), repeat(2)):
            start = x.new_zeros(1, rows.shape[1], weights[1].shape[1])
            inputs = nn.functional.embedding(rows, x).flatten(2)
            states.append(torch.gru(inputs, start, weights, True, 1, 0.0, False, False, False)[0])
        halves = torch.cat([each.view(-1, start.shape[2] // 2) for each in states])
        return nn.functional.embedding(torch.stack([2 * ahead, 2 * behind + 1], 1), halves).flatten(
            1
        )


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


class BiRNN(Deriving):
    """[→h_i; ←h_i], from an LSTM or a GRU in each direction."""

    def __init__(self, kind: type[nn.LSTM] | type[nn.GRU], *, n_in: int, hidden: int) -> None:
        super().__init__()
        self.forwards, self.backwards = kind(n_in, hidden), kind(n_in, hidden)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """Map (n, n_in) to (n, 2 * hidden)."""
        blocks = Blocks(lengths)
        if x.is_cpu and all(type(rnn) is nn.GRU for rnn in self.children()):
            # A GRU has no fused kernel on a CPU, so its time goes with the number of steps.
            return blocks.run_joined(self.derived(self._joined), x)
        forwards = blocks.run(self.forwards, x, backwards=False)
        return torch.cat([forwards, blocks.run(self.backwards, x, backwards=True)], dim=1)

    def _joined(self) -> list[Tensor]:
        pairs = zip(self.forwards.parameters(), self.backwards.parameters(), strict=True)
        return [
            torch.cat(
                [
                    torch.cat(gate) if a.dim() == 1 else torch.block_diag(*gate)
                    for gate in zip(a.chunk(3), b.chunk(3), strict=True)
                ]
            )
            for a, b in pairs
        ]


class Convolutions(Deriving):
    """W * x_{i-(h-1)//2 : i+h//2} + b for each kernel size h, with zeros outside the sequence.

    Each row is multiplied by every tap of every kernel, and each output adds up its own products.
    """

    def __init__(self, *, n_in: int, filters: int, kernels: Sequence[int]) -> None:
        super().__init__()
        self.kernels = nn.ModuleList(nn.Conv1d(n_in, filters, size) for size in kernels)
        self.filters, self.sizes = filters, [*kernels]

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """Map (n, n_in) to (n, filters * len(kernels))."""
        weight, bias, shifts, firsts = self.derived(self._taps)
        sequences, n, n_taps = torch.repeat_interleave(lengths), x.shape[0], shifts.shape[0]
        places = torch.arange(n, device=x.device)[:, None]
        wanted = places + shifts
        rows = wanted.clamp(0, n - 1)
        inside = (rows == wanted) & (sequences[rows] == sequences[:, None])
        sums = nn.functional.embedding_bag(
            torch.arange(n_taps, device=x.device).add(rows, alpha=n_taps).flatten(),
            nn.functional.linear(x, weight).float().view(-1, self.filters),
            firsts.add(places, alpha=n_taps).flatten(),
            mode="sum",
            per_sample_weights=inside.float().flatten(),
        )
        return sums.view(n, -1) + bias

    def _taps(self) -> tuple[Tensor, ...]:
        """The weights and biases, how far each tap looks, and each kernel's first tap."""
        weights, biases = zip(*(kernel.parameters() for kernel in self.kernels), strict=True)
        weight = torch.cat(weights, dim=2).permute(2, 0, 1).flatten(0, 1)
        shifts = [tap - (size - 1) // 2 for size in self.sizes for tap in range(size)]
        firsts = [*accumulate(self.sizes[:-1], initial=0)]
        numbers = (torch.tensor(some, device=weight.device) for some in (shifts, firsts))
        return weight, torch.cat(biases), *numbers
