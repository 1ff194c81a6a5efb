"""Static word vectors as token features, at their own width: spaCy's layers project them."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vectors import Vectors
from thinc.api import HashEmbed, Model, zero_init
from thinc.types import Floats2d

from ..lang.scripts import fold
from .encoder import Tok2VecModel, split_rows
from .head import FROZEN
from .words import map_words


@registry.architectures("spacy_absa.WordVectors.v1")
def build_word_vectors(tuned_rows: int = 0) -> Tok2VecModel:
    """The vocabulary's vector for each word, or else for its folded form, or else zeros.

    With `tuned_rows`, each folded word learns a correction, in a hash table that starts at zero.
    Words that share a vector, or have none, can then part ways.
    """
    layers: list[Model] = (
        [HashEmbed(cast(int, None), tuned_rows, initializer=zero_init, seed=0)]
        if tuned_rows
        else []
    )
    attrs = {FROZEN: not tuned_rows}
    return Model(
        "word_vectors", _forward, init=_init, layers=layers, dims={"nO": None}, attrs=attrs
    )


def _table(model: Tok2VecModel, docs: list[Doc]) -> Vectors:
    vectors = docs[0].vocab.vectors
    fits = model.maybe_get_dim("nO") in (None, vectors.shape[1])
    if not vectors.n_keys or vectors.mode != "default" or not fits:
        raise ValueError(
            "spacy_absa.WordVectors.v1 needs a table of word vectors, and after training the same "
            "one. Set [initialize] vectors to a pipeline that has it, such as en_core_web_md."
        )
    return vectors


def _init(model: Tok2VecModel, X: list[Doc], Y: Any = None) -> None:
    model.set_dim("nO", _table(model, X).shape[1])
    for corrections in model.layers:
        corrections.set_dim("nO", model.get_dim("nO"))
        corrections.initialize()


def _forward(
    model: Tok2VecModel, docs: list[Doc], is_train: bool
) -> tuple[list[Floats2d], Callable[[list[Floats2d]], list[Doc]]]:
    vectors, strings = _table(model, docs), docs[0].vocab.strings

    def row_of(word: str) -> int:
        row = vectors.key2row.get(strings[word])
        return vectors.key2row.get(strings[fold(word)], -1) if row is None else row

    rows = model.ops.xp.asarray(map_words(row_of, docs, np.int64))
    found = model.ops.asarray2f(vectors.data)[rows]
    found[rows < 0] = 0
    if not model.layers:
        return split_rows(found, docs), lambda d_vectors: []
    keys = model.ops.xp.asarray(map_words(lambda word: strings[fold(word)], docs, np.uint64))
    corrections, learn = model.layers[0](keys, is_train)

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        learn(model.ops.xp.concatenate(d_vectors))
        return []

    return split_rows(found + corrections, docs), backprop
