"""A run of training steps that can stop, and go on from its last checkpoint."""

import multiprocessing
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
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
        self.state, self.steps, self.checkpoint = state, steps, checkpoint
        self._progress, self._saves = torch.tensor([0, steps]), True
        self._turn: AbstractContextManager[Any] = nullcontext()
        self.parameters = [parameter for some, _ in groups for parameter in some]
        self.optimizer = torch.optim.AdamW(
            [{"params": some, "peak": rate} for some, rate in groups], betas=(0.9, 0.98), fused=True
        )
        if checkpoint.is_file():
            self._load()

    @property
    def done(self) -> int:
        return int(self._progress[0])

    def __iter__(self) -> Iterator[int]:
        """The numbers of the steps that are left. Call `learn` in each."""
        saved = time.monotonic()
        while self.done < self.steps:
            yield self.done
            with self._turn:
                self._progress[0] = min(self.done + 1, self.steps)
                is_due = self._saves and time.monotonic() > saved + CHECKPOINT_SECONDS
                if is_due or self.done == self.steps:
                    self._save()
                    saved = time.monotonic()

    def share(self, work: Callable[[int], None], learners: int) -> None:
        """Call `work` with each learner's number, in forked processes of one thread each.

        They take their steps on the same weights, and wait only for each other's updates (as in
        Hogwild; Niu et al., 2011). Threads would idle through the many small operations.
        """
        if learners == 1:
            work(0)
            return
        for parameter in self.parameters:
            zeros = {name: torch.zeros_like(parameter) for name in ("exp_avg", "exp_avg_sq")}
            self.optimizer.state.setdefault(parameter, {"step": torch.zeros(()), **zeros})
        moments = (tensor for own in self.optimizer.state.values() for tensor in own.values())
        torch.multiprocessing.set_sharing_strategy("file_system")  # Or each keeps a file open.
        for tensor in (self._progress, *self.state.values(), *moments):
            tensor.share_memory_()
        self._turn = multiprocessing.get_context("fork").Lock()

        def learner(number: int) -> None:
            torch.set_num_threads(1)
            self._saves = number == 0
            work(number)

        torch.multiprocessing.start_processes(learner, nprocs=learners, start_method="fork")

    def learn(self, loss: Tensor) -> None:
        rise = (self.done + 1) / (WARM_UP * self.steps)
        fall = (1 - self.done / self.steps) / (1 - WARM_UP)
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * min(rise, fall, 1.0)
        loss.backward()
        nn.utils.clip_grad_norm_(self.parameters, 1.0)
        with self._turn:
            self.optimizer.step()
        self.optimizer.zero_grad()

    def _save(self) -> None:
        tensors = {**self.state, "progress": self._progress}
        for number, moments in self.optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{number}/{name}": value for name, value in moments.items()}
        self.checkpoint.parent.mkdir(parents=True, exist_ok=True)
        safetensors.torch.save_file(tensors, part := self.checkpoint.with_suffix(".part"))
        part.replace(self.checkpoint)

    def _load(self) -> None:
        tensors = safetensors.torch.load_file(self.checkpoint)
        self._progress = tensors.pop("progress")
        if (steps := int(self._progress[1])) != self.steps:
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
