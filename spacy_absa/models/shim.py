"""How thinc holds a torch module here.

thinc's own PyTorchShim saves through pickle, ignores the config's dropout, and leaves the module in
training mode under other threads.
"""

import multiprocessing
import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

import torch
from thinc.api import Optimizer, Shim, get_torch_default_device
from torch import nn
from torch.overrides import TorchFunctionMode

from .per_script import PerScript
from .stepping import Stepper
from .weights import dump_weights, load_weights, read_header

_IMPORTING_PROCESS = os.getpid()
T = TypeVar("T")


class TorchShim(Shim):
    """A module built from `settings`, which the config fixes, and `sizes`, which the data does."""

    def __init__(
        self, make: Callable[..., nn.Module], settings: dict[str, Any], *, lr_scale: float = 1.0
    ) -> None:
        super().__init__(None)
        self.make = make
        self.settings = settings
        self.lr_scale = lr_scale
        self.sizes: dict[str, int] = {}
        self.compressed = False
        self.device = get_torch_default_device()
        self._stepper = Stepper(self.id)

    @property
    def module(self) -> nn.Module:
        """Of a fine-tuned head, the first of its copies."""
        return self.modules[0]

    @property
    def modules(self) -> list[nn.Module]:
        return [*self.whole] if isinstance(self.whole, PerScript) else [self.whole]

    @property
    def whole(self) -> nn.Module:
        if self._model is None:
            raise ValueError("The model has no weights. Call nlp.initialize(), or load a pipeline.")
        return self._model

    def build(self, **sizes: int) -> None:
        """Start from random weights."""
        self.sizes = sizes
        self._adopt(self.make(**self.settings, **sizes))

    def split_by_script(self) -> None:
        if not isinstance(self.whole, PerScript):
            self._adopt(PerScript(self.whole))

    def _adopt(self, module: nn.Module) -> None:
        self._model = module.to(self.device, torch.float32).eval()
        # torch finds a part or weight only after a failed look-up. From here on, one may be
        # replaced only by assigning another.
        for part in self._model.modules():
            vars(part).update(part._modules, **part._parameters)

    def run(self, compute: Callable[[nn.Module], T], *, is_train: bool, dropout: float = 0.0) -> T:
        """Call compute on the module, in training mode only for the length of a training call."""
        module = self.whole
        survive_fork()
        if not is_train:
            # Under the host program's autocast, the integer sums would be rounded.
            with torch.inference_mode(), _full_precision(self.device):
                return compute(module)
        set_dropout(module, dropout)
        module.train()
        try:
            with torch.enable_grad():
                return compute(module)
        finally:
            module.eval()

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._stepper.step(self.whole, optimizer, self.lr_scale):
            self.whole.eval()  # Drops integer weights made from the old values.
            self.compressed = False

    def to_device(self, device_type: str, device_id: int) -> None:
        self.device = (
            torch.device("cpu") if device_type == "cpu" else torch.device("cuda", device_id)
        )
        if self._model is not None:
            self._adopt(self._model)

    def to_bytes(self) -> bytes:
        if self._model is None:
            return b""
        header = {"settings": self.settings, "sizes": self.sizes, "compressed": self.compressed}
        header |= {"copies": 2} if len(self.modules) > 1 else {}
        return dump_weights(self._model, header, compress=self.compressed)

    def from_bytes(self, data: bytes) -> "TorchShim":
        if not data:
            return self
        survive_fork()
        header = read_header(data)
        saved = header["settings"]
        differences = [
            f"{name} is {value} in the config but {saved.get(name)} in the weights"
            for name, value in self.settings.items()
            if saved.get(name) != value
        ]
        if differences:
            raise ValueError(f"The weights don't match the config: {'; '.join(differences)}.")
        self.sizes, self.compressed = header["sizes"], header["compressed"]
        with torch.random.fork_rng(devices=[]), _NoLargeDraws():  # The caller's seed stays.
            module = self.make(**self.settings, **self.sizes)
        module = PerScript(module) if "copies" in header else module
        load_weights(module, data)
        self._adopt(module)
        return self

    def __getstate__(self) -> dict[str, Any]:
        # Tensors would reach a worker through shared memory, of which containers have little.
        return self.__dict__ | {"_model": None, "weights": self.to_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        weights = state.pop("weights")
        self.__dict__.update(state)
        if getattr(multiprocessing.current_process(), "_inheriting", False):
            torch.set_num_threads(1)  # Spawned workers share the cores.
        self.from_bytes(weights)


class _NoLargeDraws(TorchFunctionMode):
    """Skips the random values that saved weights are about to replace."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func in (nn.init.kaiming_uniform_, torch.Tensor.random_):
            return args[0] if args else kwargs["tensor"]
        return func(*args, **kwargs or {})


def _full_precision(device: torch.device) -> AbstractContextManager[Any]:
    if torch.is_autocast_enabled(device.type):
        return torch.autocast(device.type, enabled=False)
    return nullcontext()


def set_dropout(module: nn.Module, rate: float) -> None:
    for layer in module.modules():
        if isinstance(layer, nn.Dropout):
            layer.p = rate


def survive_fork() -> None:
    if os.getpid() != _IMPORTING_PROCESS:
        torch.set_num_threads(1)  # A forked child hangs on its parent's thread pool.
