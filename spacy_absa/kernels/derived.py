"""Weights in the form that a forward pass wants, worked out once while they don't change."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from .products import Product

T = TypeVar("T")

_version = attrgetter("_version")  # It counts the changes to a tensor.


class Layer(nn.Module):
    """To predict, it skips what torch does for each call, unless it has a hook to run."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.training or self._forward_hooks or self._forward_pre_hooks:
            return super().__call__(*args, **kwargs)
        return self.forward(*args, **kwargs)


class Deriving(Layer):
    """It notices new weights, unless they were written through `.data`. Then call `eval()`."""

    def derived(self, make: Callable[[], T]) -> T:
        """What `make` gives. It is kept only where no gradient could flow through it."""
        if self.training or torch.is_grad_enabled():
            return make()
        kept = self.__dict__.get("_derived")
        if kept is None or kept[1] != sum(map(_version, kept[0])):
            sources = [t for t in (*self.parameters(), *self.buffers()) if not t.is_inference()]
            kept = self.__dict__["_derived"] = sources, sum(map(_version, sources)), make()
        return kept[2]

    def train(self, mode: bool = True) -> Any:
        self.__dict__.pop("_derived", None)
        return super().train(mode)

    def _load_from_state_dict(self, *args: Any) -> None:
        self.__dict__.pop("_derived", None)  # Loading may replace a tensor, and not change it.
        super()._load_from_state_dict(*args)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_derived"}


class Linear(Deriving, nn.Linear):
    def forward(self, x: Tensor) -> Tensor:
        if x.dim() != 2 or not torch.is_inference_mode_enabled():
            return super().forward(x)
        return self.derived(self._product)(x)

    def _product(self) -> Product:
        return Product(self.weight, self.bias)
