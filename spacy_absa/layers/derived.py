"""Weights in the form that a forward pass wants, worked out once while they don't change."""

from collections.abc import Callable
from typing import Any, TypeVar

import torch
from torch import nn

T = TypeVar("T")


class Deriving(nn.Module):
    """Whatever changes the weights must then call `train()` or `eval()`, as training does."""

    def derived(self, make: Callable[[], T]) -> T:
        """What `make` gives. It is kept only where no gradient could flow through it."""
        if self.training or torch.is_grad_enabled():
            return make()
        if "_derived" not in self.__dict__:
            self.__dict__["_derived"] = make()
        return self.__dict__["_derived"]

    def train(self, mode: bool = True) -> Any:
        self.__dict__.pop("_derived", None)
        return super().train(mode)
