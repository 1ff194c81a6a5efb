"""Adamax (Kingma and Ba, 2015), which thinc lacks."""

from collections.abc import Iterable
from typing import Any

import torch
from thinc.api import Optimizer, xp2torch
from torch import Tensor
from torch.optim.adamax import adamax


class Adamax(Optimizer):
    """torch's update, in place on thinc's arrays. L2 is added to the gradient."""

    torch_equivalent = torch.optim.Adamax

    def __init__(self, learn_rate: Any, **settings: Any) -> None:
        super().__init__(learn_rate, **settings, use_averages=False, L2_is_weight_decay=False)
        self.grad_clip = 0.0
        self._states: dict[tuple[int, str], tuple[Tensor, Tensor, Tensor]] = {}

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        values, slope = xp2torch(weights), xp2torch(gradient)
        if key not in self._states:
            self._states[key] = torch.zeros_like(values), torch.zeros_like(values), torch.zeros(())
        mean, peak, step = self._states[key]
        settings: Any = {
            "beta1": self.b1,
            "beta2": self.b2,
            "eps": self.eps,
            "weight_decay": self.L2,
        }
        adamax([values], [slope], [mean], [peak], [step], lr=self.learn_rate * lr_scale, **settings)
        slope.zero_()
        return weights, gradient


def create_adamax(
    learn_rate: float | Iterable[float] = 0.002,
    *,
    beta1: float = 0.9,
    beta2: float = 0.999,
    eps: float = 1e-8,
    L2: float = 0.0,
) -> Optimizer:
    return Adamax(learn_rate, beta1=beta1, beta2=beta2, eps=eps, L2=L2)
