"""Putting a torch layer on any token features."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from spacy.tokens import Doc, Span
from spacy.util import registry
from thinc.api import Model, xp2torch
from thinc.types import Floats2d
from torch import Tensor, nn

from ..kernels.places import tensor_maker, to_host
from ..layers.losses import Gold, cross_entropy
from ..layers.pooling import Scored
from .encoder import get_shim, split_rows, to_array
from .per_script import copy_for
from .shim import TorchShim
from .words import Ints

# Attributes of a token-feature model. One that reads aspects takes a Span, and encodes its Doc.
FROZEN, READS_ASPECTS = "frozen", "reads_aspects"


@dataclass(frozen=True)
class HeadInput:
    """What a layer is run on.

    `rows` picks the tokens that it reads, in order, across all the Docs; by default it reads all.
    `arguments` are its other inputs. `aspects` has a Span for each Doc, if the features read them.
    `gold` is for training: what each of the layer's outputs should be.
    `sizes` are for initialising: those that the component took from the data.
    """

    docs: list[Doc]
    arguments: Mapping[str, NDArray[Any] | bool] = field(default_factory=dict)
    rows: Ints | None = None
    aspects: Sequence[Span] | None = None
    gold: Mapping[str, Gold] = field(default_factory=dict)
    sizes: Mapping[str, int] = field(default_factory=dict)


class HeadOutput(NamedTuple):
    logits: NDArray[Any]
    attention: dict[str, NDArray[Any]]
    extras: dict[str, NDArray[Any]]
    loss: float


HeadModel = Model[HeadInput, HeadOutput]


def build_head(
    layer: type[nn.Module],
    tok2vec: Model[Any, list[Floats2d]],
    lr_scale: float,
    replace: Mapping[str, str] | None = None,
    labelled: bool = True,
    **settings: Any,
) -> HeadModel:
    """`replace` maps a part of the layer to a registered function from that part to another."""
    settings = {k: [*v] if isinstance(v, tuple) else v for k, v in settings.items()}  # As saved
    makers = {part: registry.get("layers", name) for part, name in (replace or {}).items()}
    return Model(
        layer.__name__,
        _forward,
        init=_init,
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        dims={"nO": None} if labelled else {},
        attrs={"dropout_rate": 0.0},
        shims=[TorchShim(partial(_make, layer, makers), settings, lr_scale=lr_scale)],
    )


def _make(
    layer: type[nn.Module], makers: Mapping[str, Callable[..., Any]], **settings: Any
) -> nn.Module:
    module = layer(**settings)
    for part, make in makers.items():
        if part not in dict(module.named_modules()):
            parts = [name for name, _ in module.named_children()]
            raise ValueError(f"{layer.__name__} has no part {part!r} to replace. It has {parts}.")
        module.set_submodule(part, make(module.get_submodule(part)))
    return module


def _init(model: HeadModel, X: HeadInput, Y: Any = None) -> None:
    tok2vec = model.layers[0]
    tok2vec.initialize(X=X.docs)
    width = tok2vec.maybe_get_dim("nO") or tok2vec.predict(X.docs)[0].shape[1]
    get_shim(model).build(n_in=width, **X.sizes)


def _forward(
    model: HeadModel, batch: HeadInput, is_train: bool
) -> tuple[HeadOutput, Callable[[HeadOutput], Any]]:
    shim, tok2vec = get_shim(model), model.layers[0]
    vectors, backprop_vectors = tok2vec(batch.aspects or batch.docs, is_train)
    learns = is_train and not tok2vec.attrs.get(FROZEN)
    rows = vectors[0] if len(vectors) == 1 and not is_train else model.ops.xp.concatenate(vectors)
    is_plain = isinstance(rows, np.ndarray) and shim.device.type == "cpu" and not learns
    # thinc's way takes several times as long.
    tokens = torch.from_numpy(rows) if is_plain else xp2torch(rows, learns, shim.device)

    def score(whole: nn.Module) -> tuple[Scored, Any]:
        # To predict, a batch must need only one copy. To train, each that it needs learns it all.
        layers = dict.fromkeys(copy_for(whole, d) for d in batch.docs[: None if is_train else 1])
        loss: Any = 0.0
        for layer in layers:
            scored = run_layer(layer, tokens, batch)
            loss += sum(cross_entropy(scored.outputs[n], gold) for n, gold in batch.gold.items())
        return scored, loss

    scored, loss = shim.run(score, is_train=is_train, dropout=model.attrs["dropout_rate"])

    def backprop(_: HeadOutput) -> Any:
        loss.backward()
        if tokens.grad is None:
            return []
        return backprop_vectors(split_rows(to_array(model, tokens.grad), batch.docs))

    weights, extras = (
        {name: to_host(tensor) for name, tensor in tensors.items()}
        for tensors in (scored.attention, scored.extras)
    )
    return HeadOutput(
        to_host(scored.logits), weights, extras, loss.item() if batch.gold else 0.0
    ), backprop


def run_layer(module: nn.Module, tokens: Tensor, batch: HeadInput, **others: Tensor) -> Scored:
    """`others` replace arguments of the batch, or add to them."""
    tensor = tensor_maker(tokens)
    arguments = {k: v if isinstance(v, bool) else tensor(v) for k, v in batch.arguments.items()}
    whole = batch.rows is None or len(batch.rows) == tokens.shape[0]
    read = tokens if whole else tokens.index_select(0, tensor(batch.rows))
    return module(read, **arguments | others)
