"""Static word vectors as token features, at their own width: spaCy's layers project them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vectors import Vectors
from thinc.api import Model
from thinc.types import Floats2d

from ..lang.scripts import fold
from .encoder import Tok2VecModel, split_rows
from .head import FROZEN
from .words import map_words


@registry.architectures("spacy_absa.WordVectors.v1")
def build_word_vectors() -> Tok2VecModel:
    """The vocabulary's vector for each word, or else for its folded form, or else zeros."""
    return Model("word_vectors", _forward, init=_init, dims={"nO": None}, attrs={FROZEN: True})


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
    return split_rows(found, docs), lambda d_vectors: []
