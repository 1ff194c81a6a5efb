"""The shared encoder's architecture: Docs to a vector for each token."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, cast

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model, get_current_ops, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from ..kernels.groups import add_to_groups
from ..kernels.places import tensor_maker
from ..layers.encoder import Encoder
from .pieces import N_SHAPES, Pieces
from .shim import TorchShim
from .windows import Chunk, make_chunks
from .words import Ints

Tok2VecModel = Model[list[Doc], list[Floats2d]]


@registry.architectures("spacy_absa.Encoder.v1")
def build_encoder(
    *,
    width: int = 384,
    depth: int = 9,
    heads: int = 7,
    head_width: int = 32,
    ffn_width: int = 448,
    window: int = 192,
    max_batch_pieces: int = 2560,
    int8: bool = True,
    lr_scale: float = 0.2,
) -> Tok2VecModel:
    """A transformer over word pieces. A token's vector is the mean of its pieces' vectors."""
    settings = {
        "width": width,
        "depth": depth,
        "heads": heads,
        "head_width": head_width,
        "ffn_width": ffn_width,
        "n_positions": window + 1,
        "n_shapes": N_SHAPES,
    }
    return Model(
        "absa_encoder",
        partial(_forward, window=window, max_pieces=max_batch_pieces),
        init=_init,
        dims={"nO": width},
        attrs={"pieces": Pieces(), "dropout_rate": 0.0},
        shims=[TorchShim(partial(Encoder, int8=int8), settings, lr_scale=lr_scale)],
    )


@registry.misc("spacy_absa.OnGPU.v1")
def is_on_gpu() -> bool:
    """For a transformer's `mixed_precision`, which stops training on a CPU."""
    return get_current_ops().device_type == "gpu"


def set_pieces(model: Model[Any, Any], pieces: Pieces) -> TorchShim:
    """Give an encoder a vocabulary, and random weights to fit it."""
    model.attrs["pieces"] = pieces
    shim = get_shim(model)
    shim.build(n_pieces=len(pieces))
    return shim


def get_shim(model: Model[Any, Any]) -> TorchShim:
    (shim,) = model.shims
    assert isinstance(shim, TorchShim)
    return shim


def to_array(model: Model[Any, Any], tensor: Tensor) -> Floats2d:
    return cast(Floats2d, torch2xp(tensor.detach(), ops=model.ops))


def split_rows(rows: Any, docs: Sequence[Doc]) -> list[Any]:
    """Cut an array with a row for each token into one for each Doc."""
    return [rows[start:end] for start, end in pairwise(accumulate(map(len, docs), initial=0))]


def as_features(
    model: Model[Any, Any], vectors: Tensor, docs: Sequence[Doc]
) -> tuple[list[Floats2d], Callable[[list[Floats2d]], list[Any]]]:
    """What thinc expects of a forward pass, from a vector for each token."""

    def backprop(d_vectors: list[Floats2d]) -> list[Any]:
        vectors.backward(xp2torch(model.ops.xp.concatenate(d_vectors), device=vectors.device))
        return []

    return split_rows(to_array(model, vectors), docs), backprop


def encode(encoder: Any, *, chunks: Iterable[Chunk], pieces_per_token: Ints) -> Tensor:
    """A vector for each token of a batch."""
    positions = encoder.embeddings.positions
    tensor = tensor_maker(positions)
    sums = positions.new_zeros(len(pieces_per_token), positions.shape[1])
    for chunk in chunks:
        x = encoder(tensor(chunk.ids), tensor(chunk.positions), tensor(chunk.shapes), chunk.runs)
        add_to_groups(sums, tensor(chunk.tokens), x.index_select(0, tensor(chunk.rows)))
    return sums.div_(tensor(pieces_per_token).unsqueeze(1))


def _init(model: Tok2VecModel, X: list[Doc] | None = None, Y: Any = None) -> None:
    if not model.attrs["pieces"]:
        set_pieces(model, Pieces.of_characters(token.text for doc in X or [] for token in doc))


def _forward(
    model: Tok2VecModel, docs: list[Doc], is_train: bool, *, window: int, max_pieces: int
) -> tuple[list[Floats2d], Callable[[list[Floats2d]], list[Doc]]]:
    shim = get_shim(model)
    batch = model.attrs["pieces"].of_docs(docs)
    chunks = make_chunks(batch, window=window, max_pieces=max_pieces)
    compute = partial(encode, chunks=chunks, pieces_per_token=batch.pieces_per_token)
    vectors = shim.run(compute, is_train=is_train, dropout=model.attrs["dropout_rate"])
    return as_features(model, vectors, docs)
