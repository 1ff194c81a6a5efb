"""A linear layer that trains in float and predicts in 8-bit integers."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import torch
from torch import Tensor, nn

from .derived import Deriving
from .probes import agrees, has_x86_onednn

# Without VNNI, x86 adds pairs of products in 16 bits, which 255 * 127 * 2 overflows. Weights keep
# to 7 bits everywhere, so that every processor computes the same sums.
WEIGHT_LIMIT = 63
RANGE_MOMENTUM = 0.05
RANGE_MARGIN = 1.25
# For fewer rows than this, oneDNN's cost for each call outweighs its speed.
FEW_ROWS = 256


@dataclass(frozen=True)
class IntegerWeights:
    """An int8 matrix (n_out, n_in), with a scale and a bias for each of its rows.

    Each kernel maps float codes (rows, n_in) to (rows, n_out). It rounds them down into 0..255,
    and may overwrite them. The matrix is laid out for a kernel when that is first used.
    """

    values: Tensor
    scale: Tensor
    bias: Tensor

    def floats(self, codes: Tensor) -> Tensor:
        return self._scaled(nn.functional.linear(codes.clamp_(0, 255).floor_(), self._for_floats))

    def onednn(self, codes: Tensor) -> Tensor:
        codes = codes.clamp_(0, 255).short().byte()  # torch casts floats to bytes one at a time.
        return self._scaled(self.sums_of_bytes(codes))

    def sums_of_bytes(self, codes: Tensor) -> Tensor:
        """oneDNN's bare product."""
        options = None, 1.0, 0, torch.float32, "none", (), ""
        return torch.ops.onednn.qlinear_pointwise(codes, 1.0, 0, *self._for_onednn, *options)

    def fbgemm(self, codes: Tensor) -> Tensor:
        multiply, packed = self._for_fbgemm
        # Or torch would ask `packed` for __torch_function__, and raise a slow C++ exception.
        with torch._C.DisableTorchFunctionSubclass():
            return multiply(codes.floor_(), 1.0, 0, packed)

    def _scaled(self, sums: Tensor) -> Tensor:
        return torch.addcmul(self.bias, sums, self.scale, out=sums)

    @cached_property
    def _for_floats(self) -> Tensor:
        return self.values.float()

    @cached_property
    def _for_onednn(self) -> tuple[Tensor, Tensor, Tensor]:
        packed = torch.ops.onednn.qlinear_prepack(self.values, None)
        return packed, torch.ones_like(self.scale), torch.zeros_like(self.scale, dtype=torch.long)

    @cached_property
    def _for_fbgemm(self) -> tuple[Any, Any]:
        operators, zeros = torch.ops.quantized, torch.zeros_like(self.scale, dtype=torch.long)
        weight = torch._make_per_channel_quantized_tensor(self.values, self.scale, zeros, 0)
        multiply = operators.linear_with_input_q_dq_qweight_dq_output_fp32.op
        return multiply, operators.linear_prepack(weight, self.bias)


Kernel = Callable[[IntegerWeights, Tensor], Tensor]


def cpu_kernels() -> tuple[Kernel, Kernel]:
    """The fastest kernels that are exact here, for many rows and for few."""
    return _choose_kernels(torch.backends.quantized.engine)  # The host program may change that.


@cache
def _choose_kernels(engine: str) -> tuple[Kernel, Kernel]:
    many: Kernel = IntegerWeights.floats
    if not has_x86_onednn():
        return many, many
    if _is_exact(IntegerWeights.onednn):
        many = IntegerWeights.onednn
    has_fbgemm = engine in ("x86", "fbgemm") and _is_exact(IntegerWeights.fbgemm)
    return many, IntegerWeights.fbgemm if has_fbgemm else many


def _is_exact(kernel: Kernel) -> bool:
    """Whether it gives the bits that float arithmetic does, up to the largest sums."""
    steps = partial(torch.linspace, steps=64, dtype=torch.float32, device="cpu")
    values = steps(-WEIGHT_LIMIT, WEIGHT_LIMIT).to(torch.int8)[:, None].repeat(1, 64)
    weights, codes = IntegerWeights(values, steps(1e-4, 1e-3), steps(-1, 1)), steps(-9, 300)
    codes = codes[:, None].repeat(1, 64)
    # torch has deprecated the way to FBGEMM, and says so once. A later release may lack it.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return agrees(lambda: kernel(weights, codes.clone()), lambda: weights.floats(codes))


def quantize_rows(matrix: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    """Return int8 values within ±limit and a scale for each row: matrix ≈ values * scale."""
    scale = matrix.abs().amax(dim=1, keepdim=True).clamp_min(1e-12) / limit
    return (matrix / scale).round().to(torch.int8), scale


@dataclass(frozen=True)
class _Quantized:
    gain: Tensor
    offset: Tensor
    weights: IntegerWeights
    kernels: tuple[Kernel, Kernel]

    def __call__(self, x: Tensor) -> Tensor:
        kernel = self.kernels[x.shape[0] < FEW_ROWS]
        return kernel(self.weights, torch.addcmul(self.offset, x, self.gain))


class Int8Linear(Deriving, nn.Linear):
    """y = Wx + b, with x rounded to 8 bits and W to 7 when predicting on a CPU.

    Training tracks the range of each input channel. The rounding depends on those ranges and not
    on the batch, so a row's result is independent of its neighbours. A wide channel's range is
    shared evenly between input and weights, as in SmoothQuant (Xiao et al., 2023).
    """

    low: Tensor
    high: Tensor
    loaded_scales: Tensor | None = None  # Those of its rows, if it was loaded as int8

    def __init__(self, n_in: int, n_out: int, *, int8: bool) -> None:
        super().__init__(n_in, n_out)
        self.int8 = int8
        if int8:
            cpu_kernels()  # Choosing them mutes warnings, which is unsafe once threads are at work.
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
        weights, kernels = IntegerWeights(values, scale, bias), cpu_kernels()
        if IntegerWeights.fbgemm in kernels:  # Pack them now, while the engine is the same.
            weights.fbgemm(torch.zeros_like(gain)[None])
        # Codes are rounded down, so the added half rounds them to the nearest.
        return _Quantized(gain, zero + 0.5, weights, kernels)
