"""A linear layer that trains in float and predicts in 8-bit integers."""

import math
import os
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property

import torch
from torch import Tensor, nn

from .derived import Deriving

# Without VNNI, x86 adds pairs of products in 16 bits, which 255 * 127 * 2 overflows. Weights keep
# to 7 bits everywhere, so that every processor computes the same sums.
WEIGHT_LIMIT = 63
RANGE_MOMENTUM = 0.05
RANGE_MARGIN = 1.25
# oneDNN's AVX2 kernel runs at under half its peak for fewer rows than this, and float beats it.
AVX2_LEAST_ROWS = 256


class Kernel(Enum):
    """What multiplies the integers. All give the same sums."""

    VNNI = "vnni"
    AVX2 = "avx2"
    FLOAT = "float"


@cache
def cpu_kernel() -> Kernel:
    """The fastest kernel that is exact on this processor."""
    cap = os.environ.get("ONEDNN_MAX_CPU_ISA", "").upper()
    if (
        not torch.backends.mkldnn.is_available()
        or torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512")
        or cap in ("SSE41", "AVX")
    ):
        return Kernel.FLOAT
    if _sums_exactly(127):
        return Kernel.VNNI
    return Kernel.AVX2 if _sums_exactly(WEIGHT_LIMIT) else Kernel.FLOAT


def _sums_exactly(weight: int) -> bool:
    weights = IntegerWeights(torch.full((64, 64), weight, dtype=torch.int8))
    sums = weights.onednn(torch.full((64, 64), 255, dtype=torch.uint8))
    return bool((sums == 64 * 255 * weight).all())


class IntegerWeights:
    """An int8 matrix (n_out, n_in), laid out for each kernel when that kernel is first used."""

    def __init__(self, values: Tensor) -> None:
        self.values = values

    def __call__(self, codes: Tensor) -> Tensor:
        """Multiply codes (rows, n_in), which are rounded down, by the weights: (rows, n_out).

        Both are floats. The codes lie from 0 to 255, and are overwritten.
        """
        kernel = cpu_kernel()
        if kernel is Kernel.FLOAT:
            return nn.functional.linear(codes.floor_(), self._floats)
        if kernel is Kernel.AVX2 and codes.shape[0] < AVX2_LEAST_ROWS:
            copies = codes.floor_().expand(self._panels.shape[0], -1, -1)
            return copies.bmm(self._panels).transpose(0, 1).flatten(1)
        return self.onednn(codes.short().byte())  # torch casts floats to bytes one at a time.

    def onednn(self, codes: Tensor) -> Tensor:
        return torch.ops.onednn.qlinear_pointwise(
            codes, 1.0, 0, *self._packed, None, 1.0, 0, torch.float32, "none", [], ""
        )

    @cached_property
    def _floats(self) -> Tensor:
        return self.values.float()

    @cached_property
    def _panels(self) -> Tensor:
        """A few rows keep only one core busy, unless each core has columns of its own."""
        panels = self.values.unflatten(0, (-1, math.gcd(len(self.values), 16)))
        return panels.mT.contiguous().float()

    @cached_property
    def _packed(self) -> tuple[Tensor, Tensor, Tensor]:
        n_out = len(self.values)
        packed = torch.ops.onednn.qlinear_prepack(self.values, None)
        return packed, torch.ones(n_out, dtype=torch.float32), torch.zeros(n_out, dtype=torch.long)


def quantize_rows(matrix: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    """Return int8 values within ±limit and a scale for each row: matrix ≈ values * scale."""
    scale = matrix.abs().amax(dim=1, keepdim=True).clamp_min(1e-12) / limit
    return (matrix / scale).round().to(torch.int8), scale


@dataclass(frozen=True)
class _Quantized:
    gain: Tensor
    offset: Tensor
    weights: IntegerWeights
    scale: Tensor
    bias: Tensor

    def __call__(self, x: Tensor) -> Tensor:
        sums = self.weights(torch.addcmul(self.offset, x, self.gain).clamp_(0, 255))
        return torch.addcmul(self.bias, sums, self.scale, out=sums)


class Int8Linear(Deriving, nn.Linear):
    """y = Wx + b, with x rounded to 8 bits and W to 7 when predicting on a CPU.

    Training tracks the range of each input channel. The rounding depends on those ranges and not
    on the batch, so a row's result is independent of its neighbours. A wide channel's range is
    shared evenly between input and weights, as in SmoothQuant (Xiao et al., 2023).
    """

    low: Tensor
    high: Tensor

    def __init__(self, n_in: int, n_out: int, *, int8: bool) -> None:
        super().__init__(n_in, n_out)
        self.int8 = int8
        self.register_buffer("low", torch.zeros(n_in))
        self.register_buffer("high", torch.zeros(n_in))

    def forward(self, x: Tensor) -> Tensor:
        if self.int8 and self.training:
            self.observe(x.detach())
        elif self.int8 and x.is_cpu and (quantized := self.derived(self._quantize)):
            return quantized(x.detach() if x.requires_grad else x)
        return super().forward(x)

    def observe(self, x: Tensor) -> None:
        """Move the tracked ranges towards those of x (rows, n_in)."""
        momentum = torch.where((self.high > self.low).any(), RANGE_MOMENTUM, 1.0)
        self.low.lerp_(x.amin(dim=0).float(), momentum)
        self.high.lerp_(x.amax(dim=0).float(), momentum)

    @property
    def has_ranges(self) -> bool:
        return bool((self.high > self.low).any())

    def compressed_weight(self) -> tuple[Tensor, Tensor, Tensor]:
        """The int8 values, row scales and column scales whose product predictions use as W."""
        step = self._step()
        return *quantize_rows(self.weight.detach() * step, WEIGHT_LIMIT), 1 / step

    def _step(self) -> Tensor:
        reach = ((self.high - self.low) * RANGE_MARGIN / 2).clamp_min(1e-3)
        return (reach * reach.max()).sqrt() / 127

    def _quantize(self) -> _Quantized | None:
        if not self.has_ranges:
            return None
        values, scale, gain = self.compressed_weight()
        zero = 128 - (self.low + self.high) / 2 * gain
        scale = scale.squeeze(1)
        bias = self.bias.detach() - scale * (values.double() @ zero.double()).float()
        # Codes are rounded down, so the added half rounds them to the nearest.
        return _Quantized(gain, zero + 0.5, IntegerWeights(values), scale, bias)
