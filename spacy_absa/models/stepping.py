"""Stepping a torch module with thinc's optimizer settings.

thinc steps one parameter at a time, six times slower than torch's fused AdamW. Its PyTorchShim also
wraps each parameter's memory anew at every step, and never frees the wrappers.
"""

from functools import partial
from typing import Any

import torch
from thinc.api import Optimizer, torch2xp, xp2torch
from torch import nn


class Stepper:
    def __init__(self, key: int) -> None:
        self.key = key
        self._source: tuple[nn.Module, Optimizer] | None = None
        self._optimizer: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Stepper, (self.key,)

    def step(self, module: nn.Module, optimizer: Optimizer, lr_scale: float = 1.0) -> bool:
        """Apply the gradients and drop them. Return whether there were any."""
        learning = {name: p for name, p in module.named_parameters() if p.grad is not None}
        if not learning:
            return False
        if kind := _torch_equivalent(optimizer):
            if self._source != (module, optimizer):
                self._source, self._optimizer = (module, optimizer), kind(module.parameters())
            self._optimizer.param_groups[0].update(
                lr=optimizer.learn_rate * lr_scale,
                betas=(optimizer.b1, optimizer.b2),
                eps=optimizer.eps,
                weight_decay=optimizer.L2,
            )
            if optimizer.grad_clip:
                nn.utils.clip_grad_norm_(learning.values(), optimizer.grad_clip)
            self._optimizer.step()
        else:
            for name, parameter in learning.items():
                arrays: Any = [
                    torch2xp(t) for t in (parameter.data, parameter.grad) if t is not None
                ]
                weights, _ = optimizer((self.key, name), *arrays, lr_scale=lr_scale)
                parameter.data.copy_(xp2torch(weights))
        module.zero_grad()
        return True


def _torch_equivalent(optimizer: Optimizer) -> Any:
    if type(optimizer) is not Optimizer:
        return getattr(optimizer, "torch_equivalent", None)
    plain_l2 = optimizer.L2 and not optimizer.L2_is_weight_decay
    if optimizer.use_radam or not optimizer.b2 or plain_l2:
        return None
    return partial(torch.optim.AdamW, fused=True)
