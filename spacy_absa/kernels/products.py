"""Multiplying rows of floats by a matrix that doesn't change."""

from functools import cache, cached_property
from typing import Any

import torch
from torch import Tensor

from .probes import agrees, has_x86_onednn
from .shapes import joined

# oneDNN compiles a kernel for each shape, so it only ever gets this many rows.
BLOCK = 384


class Product:
    """xWᵀ + b, for x (rows, n_in). On AMD's processors, oneDNN takes half the time of MKL."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        self.columns, self.bias = weight.T.contiguous(), bias  # Faster so, for a few rows

    def __call__(self, x: Tensor) -> Tensor:
        many = x.shape[0] >= BLOCK and x.is_cpu and torch.is_inference_mode_enabled()
        if not (many and torch.backends.mkldnn.enabled and _has_onednn()):
            return self.plain(x)
        blocks = x.contiguous().split(BLOCK)
        return joined([self.onednn(b) if b.shape[0] == BLOCK else self.plain(b) for b in blocks])

    def plain(self, x: Tensor) -> Tensor:
        return x.mm(self.columns) if self.bias is None else self.bias.addmm(x, self.columns)

    def onednn(self, x: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(x, self._packed, self.bias, "none", [], "")

    @cached_property
    def _packed(self) -> Any:
        return torch.ops.mkldnn._reorder_linear_weight(self.columns.T.contiguous(), BLOCK)


@cache
def _has_onednn() -> bool:
    x = torch.arange(8.0 * BLOCK, device="cpu").sin().view(BLOCK, 8)
    product = Product(x[:3], x[0, :3])
    return has_x86_onednn() and agrees(lambda: product.onednn(x), lambda: product.plain(x), 1e-5)
