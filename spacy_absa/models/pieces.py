"""Cutting tokens into the encoder's pieces."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import srsly
from spacy.attrs import SPACY
from spacy.tokens import Doc
from thinc.api import Model, deserialize_attr, serialize_attr
from tokenizers.models import Unigram

from ..kernels.places import ranges
from ..lang.scripts import HAN, fold
from .words import Ints, distinct_words, text_numbers

WORD_START = "▁"
SPECIAL_PIECES = ("<s>", "<unk>")
START_ID, UNKNOWN_ID = 0, 1
# Folding hides letter case and spacing from the pieces, so each carries a shape that tells them:
# lower, Title or UPPER; with a space after its token or not; first in its token or not.
N_SHAPES = 12


def spelling(word: str) -> str:
    """A token as the vocabulary spells it."""
    word = fold(word).strip()
    if word == "n't":
        word = "not"
    starts_word = not word or (word[0].isalnum() and not HAN.match(word))
    return WORD_START + word if starts_word else word


@dataclass(frozen=True)
class PieceBatch:
    """The pieces of some Docs, end to end. `tokens` gives the batch-wide token of each piece."""

    ids: Ints
    shapes: Ints
    tokens: Ints
    pieces_per_token: Ints
    pieces_per_doc: Ints


class Pieces:
    """A SentencePiece unigram vocabulary of (piece, log probability), in folded spelling."""

    def __init__(self, entries: Iterable[tuple[str, float]] = ()) -> None:
        self.entries = [(piece, score) for piece, score in entries]

    def __len__(self) -> int:
        return len(self.entries)

    def __reduce__(self) -> tuple[Any, ...]:
        return Pieces, (self.entries,)

    @classmethod
    def of_characters(cls, words: Iterable[str]) -> "Pieces":
        """A vocabulary for an encoder with no pretrained weights."""
        characters = sorted({char for word in words for char in spelling(word)})
        return cls((piece, -1.0) for piece in (*SPECIAL_PIECES, *characters))

    @cached_property
    def _cutters(self) -> tuple[Callable[[str], list[int]], ...]:
        """For short words, which are remembered, and for long ones."""
        unigram = Unigram(self.entries, UNKNOWN_ID, False)

        def cut(word: str) -> list[int]:
            return [piece.id for piece in unigram.tokenize(spelling(word))]

        return lru_cache(maxsize=20_000)(cut), cut

    def of_word(self, word: str) -> list[int]:
        """The ids of a token's pieces; there is at least one."""
        return self._cutters[len(word) > 20](word)

    def of_docs(self, docs: Sequence[Doc]) -> PieceBatch:
        words, word_of_token = distinct_words(docs)
        spaces = np.concatenate([doc.to_array(SPACY) for doc in docs])
        cut = [self.of_word(word) for word in words]
        word_ids = np.array([piece for pieces in cut for piece in pieces], dtype=np.int64)
        word_lengths = np.array([len(pieces) for pieces in cut], dtype=np.int64)
        cases = np.array([_case(word) for word in words], dtype=np.int64)

        lengths = word_lengths[word_of_token]
        word_starts = word_lengths.cumsum() - word_lengths
        tokens = np.repeat(np.arange(len(lengths)), lengths)
        shapes = (cases[word_of_token] * 4 + spaces.astype(np.int64) * 2)[tokens]
        shapes[lengths.cumsum() - lengths] += 1
        return PieceBatch(
            ids=word_ids[ranges(word_starts[word_of_token], lengths)],
            shapes=shapes,
            tokens=tokens,
            pieces_per_token=lengths,
            pieces_per_doc=np.bincount(text_numbers(docs)[tokens], minlength=len(docs)),
        )


def _case(word: str) -> int:
    if len(word) > 1 and word.isupper():
        return 2
    return int(word[0].isupper())


@serialize_attr.register(Pieces)
def _serialize_pieces(_: Pieces, value: Pieces, name: str, model: Model[Any, Any]) -> bytes:
    return srsly.msgpack_dumps(value.entries)


@deserialize_attr.register(Pieces)
def _deserialize_pieces(_: Pieces, value: bytes, name: str, model: Model[Any, Any]) -> Pieces:
    return Pieces(srsly.msgpack_loads(value, use_list=False))
