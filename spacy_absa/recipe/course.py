"""A run of training steps that can stop, and go on from its last checkpoint."""

import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import Tensor, nn

WARM_UP = 0.06
CHECKPOINT_SECONDS = 120


class Course:
    """AdamW, with rates that rise for the first steps and then fall to zero.

    `groups` give each set of parameters its peak rate. A checkpoint holds the optimizer's state
    and `state`, which is whatever training changes.
    """

    def __init__(
        self,
        groups: Sequence[tuple[Sequence[nn.Parameter], float]],
        state: Mapping[str, Tensor],
        steps: int,
        checkpoint: Path,
    ) -> None:
        self.state, self.steps, self.checkpoint, self.done = state, steps, checkpoint, 0
        self.parameters = [parameter for some, _ in groups for parameter in some]
        self.optimizer = torch.optim.AdamW(
            [{"params": some, "peak": rate} for some, rate in groups], betas=(0.9, 0.98), fused=True
        )
        if checkpoint.is_file():
            self._load()

    def __iter__(self) -> Iterator[int]:
        """The numbers of the steps that are left. Call `learn` in each."""
        saved = time.monotonic()
        while self.done < self.steps:
            yield self.done
            self.done += 1
            if self.done == self.steps or time.monotonic() > saved + CHECKPOINT_SECONDS:
                self._save()
                saved = time.monotonic()

    def learn(self, loss: Tensor) -> None:
        rise = (self.done + 1) / (WARM_UP * self.steps)
        fall = (1 - self.done / self.steps) / (1 - WARM_UP)
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * min(rise, fall, 1.0)
        loss.backward()
        nn.utils.clip_grad_norm_(self.parameters, 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()

    def _save(self) -> None:
        tensors = {**self.state, "progress": torch.tensor([self.done, self.steps])}
        for number, moments in self.optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{number}/{name}": value for name, value in moments.items()}
        self.checkpoint.parent.mkdir(parents=True, exist_ok=True)
        safetensors.torch.save_file(tensors, part := self.checkpoint.with_suffix(".part"))
        part.replace(self.checkpoint)

    def _load(self) -> None:
        tensors = safetensors.torch.load_file(self.checkpoint)
        self.done, steps = tensors.pop("progress").tolist()
        if steps != self.steps:
            raise ValueError(
                f"{self.checkpoint} is from a run of {steps} steps, and this one has {self.steps}. "
                "Delete it to start again."
            )
        for name, tensor in self.state.items():
            tensor.copy_(tensors.pop(name))
        moments: dict[int, Any] = {}
        for key, value in tensors.items():
            _, number, name = key.split("/")
            moments.setdefault(int(number), {})[name] = value
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": moments})
