"""Recurrent and convolutional layers for flat batches. No sequence sees padding or a neighbour."""

from collections.abc import Callable, Sequence
from itertools import accumulate, groupby

import torch
from torch import Tensor, nn

from .derived import Deriving
from .groups import joined, row_groups
from .shapes import rounded_up

# From the inputs (steps, sequences, n_in) of each direction to its states.
BothWays = Callable[[Tensor, Tensor], Sequence[Tensor]]

# oneDNN gets a shape for each length up to this, and few beyond.
SHORT_SEQUENCE = 64


class Blocks:
    """Sequences of like length side by side, padded after their ends, for one-way RNNs.

    On a CPU, a PackedSequence has no fused kernel, and its backward pass is quadratic.
    """

    def __init__(self, lengths: Tensor) -> None:
        sizes, ends = lengths.tolist(), lengths.cumsum(0)
        order = sorted((i for i, size in enumerate(sizes) if size), key=sizes.__getitem__)
        least = 1 if lengths.is_cpu else max(sizes)  # A GPU minds padding less than another call.
        self._rows = []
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
            self._rows.append((end - length + steps, end - 1 - steps))
        facts = lengths.new_tensor([firsts, strides, sizes, ends.tolist()])
        first, stride, length, end = facts.repeat_interleave(lengths, dim=1)
        to_go = end - 1 - torch.arange(len(end), device=lengths.device)
        self._places = first + stride * (length - 1 - to_go), first + stride * to_go

    def run(self, both_ways: BothWays, forwards: Tensor, backwards: Tensor) -> list[Tensor]:
        """The states at each row of each direction's inputs (n, n_in)."""
        blocks = (
            both_ways(torch.embedding(forwards, ahead), torch.embedding(backwards, behind))
            for ahead, behind in self._rows
        )
        return [
            joined([block.flatten(0, 1) for block in states]).index_select(0, places)
            for states, places in zip(zip(*blocks, strict=True), self._places, strict=True)
        ]


class BiRNN(Deriving):
    """[→h_i; ←h_i], from an LSTM or a GRU in each direction."""

    def __init__(self, kind: type[nn.LSTM] | type[nn.GRU], *, n_in: int, hidden: int) -> None:
        super().__init__()
        self.forwards, self.backwards = kind(n_in, hidden), kind(n_in, hidden)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """Map (n, n_in) to (n, 2 * hidden)."""
        if lengths.shape[0] > 1 or x.shape[0] > SHORT_SEQUENCE:
            return torch.cat(Blocks(lengths).run(self._both_ways, x, x), dim=1)
        block = x[:, None]
        forwards, backwards = self._both_ways(block, block.flip(0))
        return torch.cat([forwards, backwards.flip(0)], dim=2)[:, 0]

    def _both_ways(self, ahead: Tensor, behind: Tensor) -> Sequence[Tensor]:
        kind = type(self.forwards)
        if not ahead.is_cpu or kind is not type(self.backwards) or kind not in (nn.LSTM, nn.GRU):
            return self.forwards(ahead)[0], self.backwards(behind)[0]
        # torch's functions skip the modules' checks, which take as long as a sentence does.
        weights, options = self.derived(self._weights), (True, 1, 0.0, self.training, False, False)
        start = ahead.new_zeros(1, ahead.shape[1], weights[0][1].shape[1])
        if kind is nn.GRU:
            both = torch.cat([ahead, behind], dim=2)
            return torch.gru(both, start, weights[0], *options)[0].chunk(2, dim=2)
        pairs = zip((ahead, behind), weights, strict=True)
        return [torch.lstm(x, (start, start), own, *options)[0] for x, own in pairs]

    def _weights(self) -> list[list[Tensor]]:
        """Each LSTM's. A GRU has no fused kernel on a CPU, and one of twice the size takes half
        the time of two: so those of one GRU, with each direction's on the diagonal of each gate.
        """

        def join(a: Tensor, b: Tensor) -> Tensor:
            return torch.cat([a, b]) if a.dim() == 1 else torch.block_diag(a, b)

        each: list[list[Tensor]] = [[*rnn.parameters()] for rnn in self.children()]
        if isinstance(self.forwards, nn.LSTM):
            return each
        return [
            [torch.cat([*map(join, a.chunk(3), b.chunk(3))]) for a, b in zip(*each, strict=True)]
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
        n, n_taps = x.shape[0], shifts.shape[0]
        places = torch.arange(n, device=x.device)[:, None]
        wanted = places + shifts
        rows = wanted.clamp(0, n - 1)
        inside = rows == wanted
        if lengths.shape[0] > 1:
            sequences = row_groups(lengths)
            inside &= sequences[rows] == sequences[:, None]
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
