"""Architectures that put a torch layer on any token features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import torch
from spacy.attrs import HEAD
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model, xp2torch
from thinc.types import Floats2d
from torch import nn

from ..layers.mwgat import MWGAT
from ..layers.spans import SpanScorer
from .encoder import Tok2VecModel, get_shim, split_rows, to_array
from .pieces import Ints
from .shim import TorchShim


@dataclass(frozen=True)
class HeadInput:
    """Docs, and the spans to judge as (start, end) token numbers counted across all the Docs."""

    docs: list[Doc]
    spans: Sequence[tuple[int, int]] = field(default=())


HeadModel = Model[HeadInput, Floats2d]
Prepare = Callable[[HeadInput], dict[str, Ints]]


@registry.architectures("spacy_absa.SpanScorer.v1")
def build_span_scorer(
    tok2vec: Tok2VecModel, *, width: int = 96, max_length: int = 10, lr_scale: float = 1.0
) -> HeadModel:
    """Logits (tokens, max_length) for the spans that start at each token."""
    shim = TorchShim(SpanScorer, {"width": width, "max_length": max_length}, lr_scale=lr_scale)
    return build_head("span_scorer", tok2vec, shim, _text_numbers, labelled=False)


@registry.architectures("spacy_absa.MWGAT.v1")
def build_mwgat(
    tok2vec: Tok2VecModel,
    *,
    width: int = 128,
    heads: int = 4,
    depth: int = 2,
    windows: Sequence[int] = (5, 3),
    reach: int = 24,
    lr_scale: float = 1.0,
) -> HeadModel:
    """Logits (spans, labels) for spans of parsed Docs."""
    settings = {
        "width": width,
        "heads": heads,
        "depth": depth,
        "windows": [*windows],
        "reach": reach,
    }
    shim = TorchShim(MWGAT, settings, lr_scale=lr_scale)
    return build_head("mwgat", tok2vec, shim, _trees_and_spans, labelled=True)


def build_head(
    name: str, tok2vec: Tok2VecModel, shim: TorchShim, prepare: Prepare, *, labelled: bool
) -> HeadModel:
    """Run the shim's module on the token vectors, with the index arrays that `prepare` makes."""
    return Model(
        name,
        partial(_forward, prepare=prepare),
        init=_init,
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        dims={"nO": None} if labelled else {},
        attrs={"dropout_rate": 0.0},
        shims=[shim],
    )


def _text_numbers(batch: HeadInput) -> dict[str, Ints]:
    return {"texts": np.repeat(np.arange(len(batch.docs)), [len(doc) for doc in batch.docs])}


def _trees_and_spans(batch: HeadInput) -> dict[str, Ints]:
    offsets = np.concatenate([doc.to_array(HEAD) for doc in batch.docs]).view(np.int64)
    starts, ends = np.array(batch.spans, dtype=np.int64).T
    parents = np.arange(len(offsets)) + offsets
    return _text_numbers(batch) | {"parents": parents, "starts": starts, "ends": ends}


def _init(model: HeadModel, X: HeadInput, Y: Any = None) -> None:
    tok2vec = model.layers[0]
    tok2vec.initialize(X=X.docs)
    width = tok2vec.maybe_get_dim("nO") or tok2vec.predict(X.docs)[0].shape[1]
    sizes = {"n_out": model.get_dim("nO")} if "nO" in model.dim_names else {}
    get_shim(model).build(n_in=width, **sizes)


def _forward(
    model: HeadModel, batch: HeadInput, is_train: bool, *, prepare: Prepare
) -> tuple[Floats2d, Callable[[Floats2d], Any]]:
    shim = get_shim(model)
    vectors, backprop_vectors = model.layers[0](batch.docs, is_train)
    tokens = xp2torch(model.ops.xp.concatenate(vectors), requires_grad=is_train, device=shim.device)
    indices = {name: torch.as_tensor(a, device=shim.device) for name, a in prepare(batch).items()}

    def score(module: nn.Module) -> torch.Tensor:
        return module(tokens, **indices)

    logits = shim.run(score, is_train=is_train, dropout=model.attrs["dropout_rate"])

    def backprop(d_logits: Floats2d) -> Any:
        logits.backward(xp2torch(d_logits, device=shim.device))
        assert tokens.grad is not None
        return backprop_vectors(split_rows(to_array(model, tokens.grad), batch.docs))

    return to_array(model, logits), backprop
