"""Recurrent and convolutional layers for flat batches. No sequence sees padding or a neighbour."""

from collections.abc import Sequence

from torch import Tensor, nn

from ..kernels.convolution import convolve, taps
from ..kernels.derived import Deriving
from ..kernels.recurrent import RecurrentPair, read_both_ways


class BiRNN(RecurrentPair):
    """[→h_i; ←h_i], from an LSTM or a GRU in each direction."""

    def __init__(self, kind: type[nn.LSTM] | type[nn.GRU], *, n_in: int, hidden: int) -> None:
        super().__init__(kind(n_in, hidden), kind(n_in, hidden))

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """Map (n, n_in) to (n, 2 * hidden)."""
        return read_both_ways(self.states, x, lengths)


class Convolutions(Deriving):
    """W * x_{i-(h-1)//2 : i+h//2} + b for each kernel size h, with zeros outside the sequence."""

    def __init__(self, *, n_in: int, filters: int, kernels: Sequence[int]) -> None:
        super().__init__()
        self.kernels = nn.ModuleList(nn.Conv1d(n_in, filters, size) for size in kernels)
        self.sizes = tuple(kernels)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """Map (n, n_in) to (n, filters * len(kernels))."""
        return convolve(x, lengths, self.sizes, *self.derived(lambda: taps(self.kernels)))
