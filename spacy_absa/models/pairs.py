"""A transformer that reads a text and one of its aspects as a pair, as MWGAT's BERT does."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import torch
from spacy.tokens import Span
from spacy.util import minibatch, registry
from thinc.api import Model, Optimizer, Shim
from thinc.types import Floats2d
from torch import Tensor

from ..errors import import_extra
from ..kernels.groups import grouped_sum
from ..kernels.probes import has_bfloat16
from .encoder import as_features
from .head import READS_ASPECTS
from .shim import survive_fork
from .stepping import Stepper

PairModel = Model[Sequence[Span], list[Floats2d]]
PAIRS_PER_PASS = 32


class _SteppingShim(Shim):
    """Steps the transformer before its own shim, which then finds no gradients. Saves nothing."""

    def __init__(self, holder: Any) -> None:
        super().__init__(holder)
        self._stepper = Stepper(self.id)

    def finish_update(self, optimizer: Optimizer) -> None:
        self._stepper.step(self._model.transformer, optimizer)

    def to_device(self, device_type: str, device_id: int) -> None:
        pass

    def to_bytes(self) -> bytes:
        return b""

    def from_bytes(self, data: bytes) -> "Shim":
        return self


@registry.architectures("spacy_absa.PairTransformer.v1")
def build_pair_transformer(name: str, *, bfloat16: bool | None = None) -> PairModel:
    """spacy-transformers loads and saves the model; its own forward pass reads no pairs.

    By default, training autocasts to bfloat16 where the processor has it.
    """
    layers = import_extra("spacy_transformers.layers", extra="papers")
    # SDPA's backward pass is slow on a CPU.
    transformer = layers.TransformerModel(name, list, {}, {"attn_implementation": "eager"})
    return Model(
        "pair_transformer",
        partial(_forward, bfloat16=bfloat16),
        init=_init,
        layers=[transformer],
        dims={"nO": None},
        attrs={READS_ASPECTS: True},
        shims=[_SteppingShim(transformer)],
    )


def _init(model: PairModel, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize()
    model.set_dim("nO", model.layers[0].get_dim("nO"))


def _forward(
    model: PairModel, aspects: Sequence[Span], is_train: bool, *, bfloat16: bool | None
) -> tuple[list[Floats2d], Callable[[list[Floats2d]], list[Span]]]:
    survive_fork()
    holder: Any = model.layers[0]
    device = holder.transformer.device
    low = is_train and (has_bfloat16(device) if bfloat16 is None else bfloat16)
    order = sorted(range(len(aspects)), key=lambda i: len(aspects[i].doc))
    found: dict[int, Tensor] = {}
    holder.transformer.train(is_train)
    with torch.set_grad_enabled(is_train), torch.autocast(device.type, torch.bfloat16, low):
        for some in minibatch(order, PAIRS_PER_PASS):
            found.update(zip(some, _encode(holder, [aspects[i] for i in some]), strict=True))
        vectors = torch.cat([found[i] for i in range(len(aspects))])
    return as_features(model, vectors, [aspect.doc for aspect in aspects])


def _encode(holder: Any, aspects: list[Span]) -> Sequence[Tensor]:
    """For each aspect, a vector for each token of its Doc: the mean of that token's pieces."""
    texts = [[token.text for token in aspect.doc] for aspect in aspects]
    terms = [[token.text for token in aspect] for aspect in aspects]
    pairs = holder.tokenizer(
        texts, terms, is_split_into_words=True, padding=True, return_tensors="pt", verbose=False
    )
    length = pairs["input_ids"].shape[1]
    limit = min(
        holder.tokenizer.model_max_length, holder.transformer.config.max_position_embeddings
    )
    if length > limit:
        longest = aspects[int(pairs["attention_mask"].sum(dim=1).argmax())].doc
        raise ValueError(
            f"The text {longest.text[:80]!r}... and its aspect have {length} word pieces, and the "
            f"transformer reads at most {limit}. Split the text into sentences."
        )
    firsts = list(accumulate(map(len, texts), initial=0))
    links = [
        (i * length + piece, firsts[i] + word)
        for i in range(len(texts))
        for piece, (word, part) in enumerate(
            zip(pairs.word_ids(i), pairs.sequence_ids(i), strict=True)
        )
        if part == 0
    ]
    device = holder.transformer.device
    pieces, tokens = torch.tensor(links, dtype=torch.int64, device=device).view(-1, 2).T
    states = holder.transformer(**pairs.to(device)).last_hidden_state.flatten(0, 1).float()
    sums = grouped_sum(states.index_select(0, pieces), tokens, firsts[-1])
    means = sums / tokens.bincount(minlength=firsts[-1]).clamp_min(1)[:, None]
    return means.split([len(text) for text in texts])
