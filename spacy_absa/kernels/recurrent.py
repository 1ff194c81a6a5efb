"""Running a pair of RNNs, one in each direction, over sequences that lie end to end."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from .derived import Deriving
from .places import SHORT_SEQUENCE, tensor_maker, to_host
from .probes import agrees, has_x86_onednn
from .shapes import joined, rounded_up

# From the inputs (steps, sequences, n_in) of each direction to its states.
BothWays = Callable[[Tensor, Tensor], Sequence[Tensor]]

ONEDNN_LSTM = 2  # The number of that kind of cell


class Blocks:
    """Sequences of like length side by side, padded after their ends, for one-way RNNs.

    On a CPU, a PackedSequence has no fused kernel, and its backward pass is quadratic.
    """

    def __init__(self, lengths: Tensor) -> None:
        sizes, tensor = to_host(lengths), tensor_maker(lengths)
        ends, order = sizes.cumsum(), sizes.argsort(kind="stable")[(sizes == 0).sum() :].tolist()
        # A GPU minds padding less than another call, and so do a few short sentences.
        least = 1 if lengths.is_cpu and ends[-1] > SHORT_SEQUENCE else int(sizes.max())
        heights = [rounded_up(max(size, least), digits=2) for size in sizes.tolist()]
        self._rows = []
        (firsts, strides), done = np.zeros((2, len(sizes)), np.int64), 0
        for n_steps, group in groupby(order, heights.__getitem__):
            chosen = [*group]
            width = rounded_up(len(chosen), digits=2)
            firsts[chosen], strides[chosen] = done + np.arange(len(chosen)), width
            done += n_steps * width
            columns = chosen + chosen[:1] * (width - len(chosen))
            length, end = sizes[columns], ends[columns]
            steps = np.minimum(np.arange(n_steps)[:, None], length - 1)
            self._rows.append((tensor(end - length + steps), tensor(end - 1 - steps)))
        first, stride, length, end = np.stack([firsts, strides, sizes, ends]).repeat(sizes, axis=1)
        to_go = end - 1 - np.arange(len(end))
        self._places = tensor(first + stride * (length - 1 - to_go)), tensor(first + stride * to_go)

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


def read_both_ways(both_ways: BothWays, x: Tensor, lengths: Tensor) -> Tensor:
    """Each row's two states, side by side."""
    # oneDNN gets a shape for each length of a short sequence, and few beyond.
    if lengths.shape[0] > 1 or x.shape[0] > SHORT_SEQUENCE:
        return torch.cat(Blocks(lengths).run(both_ways, x, x), dim=1)
    block = x.unsqueeze(1)
    forwards, backwards = both_ways(block, block.flip(0))
    return torch.cat([forwards, backwards.flip(0)], dim=2).squeeze(1)


class RecurrentPair(Deriving):
    def __init__(self, forwards: nn.LSTM | nn.GRU, backwards: nn.LSTM | nn.GRU) -> None:
        super().__init__()
        self.forwards, self.backwards = self._own = forwards, backwards

    def _fast(self, *inputs: Tensor) -> Sequence[Tensor]:
        kernel = self._joined_grus if isinstance(self.forwards, nn.GRU) else self._packed_lstms
        return kernel(*inputs)

    def states(self, ahead: Tensor, behind: Tensor) -> Sequence[Tensor]:
        is_own = ahead.is_cpu and (self.forwards, self.backwards) == self._own  # Not replaced
        predicts = torch.is_inference_mode_enabled() and not self.training
        packs = predicts and has_x86_onednn() and torch.backends.mkldnn.enabled
        if is_own and (packs or isinstance(self.forwards, nn.GRU)) and self._fast_agrees:
            return self._fast(ahead, behind)
        return self._plain(ahead, behind)

    def _plain(self, ahead: Tensor, behind: Tensor) -> Sequence[Tensor]:
        return self.forwards(ahead)[0], self.backwards(behind)[0]

    @cached_property
    def _fast_agrees(self) -> bool:
        x = next(self.parameters())[:3, None].detach()  # Any three steps of the input's width
        fast, plain = partial(self._fast, x, -x), partial(self._plain, x, -x)
        return agrees(lambda: torch.cat([*fast()]), lambda: torch.cat([*plain()]), within=1e-4)

    def _joined_grus(self, ahead: Tensor, behind: Tensor) -> Sequence[Tensor]:
        """A GRU has no fused kernel on a CPU, and one of twice the size takes half the time of two.

        Its weights have each direction's on the diagonal of each gate.
        """

        def join(a: Tensor, b: Tensor) -> Tensor:
            return torch.cat([a, b]) if a.dim() == 1 else torch.block_diag(a, b)

        def weights() -> list[Tensor]:
            pairs = zip(self.forwards.parameters(), self.backwards.parameters(), strict=True)
            return [torch.cat([*map(join, a.chunk(3), b.chunk(3))]) for a, b in pairs]

        start = ahead.new_zeros(1, ahead.shape[1], 2 * self.forwards.hidden_size)
        options = self.derived(weights), True, 1, 0.0, self.training, False, False
        return torch.gru(torch.cat([ahead, behind], dim=2), start, *options)[0].chunk(2, dim=2)

    def _packed_lstms(self, *inputs: Tensor) -> Sequence[Tensor]:
        """nn.LSTM lays its weights out for oneDNN at each call, which doubles a sentence's time."""
        size = self.forwards.hidden_size

        def weights() -> list[Any]:
            pack = torch.ops.mkldnn._reorder_mkldnn_rnn_layer_weight
            shape = 16, 1, self.forwards.input_size  # It suits any other, too.
            each = ([*rnn.parameters()] for rnn in self.children())
            return [[*pack(*own[:2], size, False, True, False, shape), *own[2:]] for own in each]

        start = inputs[0].new_zeros(inputs[0].shape[1], size)
        options: Any = start, start, False, (), ONEDNN_LSTM, size, 1, True, False, False, False
        pairs = zip(inputs, self.derived(weights), strict=True)
        return [torch.mkldnn_rnn_layer(x.contiguous(), *own, *options)[0] for x, own in pairs]
