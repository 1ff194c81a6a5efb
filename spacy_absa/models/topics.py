"""A fitted LDA model, as plain arrays."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import srsly
from spacy.tokens import Doc
from thinc.api import Model, deserialize_attr, serialize_attr

from ..lang.scripts import fold
from .words import Floats, Ints, map_words, runs_of

FORMAT_VERSION = 1
ITERATIONS = 20
N_TOP_WORDS = 10


class TopicModel:
    """p(word | topic) as (words, topics), and the Dirichlet prior of a text's mix (topics,)."""

    def __init__(self, words: Sequence[str], probabilities: Floats, prior: Floats) -> None:
        self.words, self.probabilities, self.prior = [*words], probabilities, prior
        self._rows = {word: row for row, word in enumerate(words)}

    @classmethod
    def empty(cls) -> "TopicModel":
        return cls([], np.zeros((0, 0), np.float32), np.zeros(0, np.float32))

    def __len__(self) -> int:
        return len(self.prior)

    @cached_property
    def word_topics(self) -> Floats:
        """Each word's shares of the topics, and a last row of zeros for unknown words."""
        shares = self.probabilities / self.probabilities.sum(axis=1, keepdims=True)
        return np.pad(shares, ((0, 1), (0, 0)))

    @cached_property
    def top_words(self) -> list[list[str]]:
        ranked = np.argsort(-self.probabilities, axis=0, kind="stable")[:N_TOP_WORDS]
        return [[self.words[row] for row in rows] for rows in ranked.T.tolist()]

    def rows(self, docs: Sequence[Doc]) -> Ints:
        """Each token's row, or -1 for an unknown word."""
        return map_words(lambda word: self._rows.get(fold(word), -1), docs, np.int64)

    def count_topics(self, rows: Ints, texts: Ints, n_texts: int) -> Floats:
        """How many of each text's words each topic explains, from each word's row and text.

        This is EM from an even start. gensim starts at random, so its answer varies.
        """
        pairs = np.sort((texts * len(self.words) + rows)[rows >= 0])
        firsts, counts = runs_of(pairs)
        owners, words = np.divmod(pairs[firsts], max(len(self.words), 1))
        firsts, sizes = runs_of(owners)
        shares, weights = self.word_topics[words], counts.astype(np.float32)[:, None]
        explained = np.zeros((n_texts, len(self)), dtype=np.float32)
        counted = explained[owners[firsts]]
        for _ in range(ITERATIONS if len(words) else 0):
            mix = counted + self.prior
            if len(firsts) == 1:  # One text needs no grouping, which would take most of its time.
                counted = mix * (weights / shares.dot(mix.T)).T.dot(shares)
            else:
                parts = shares * mix.repeat(sizes, axis=0)
                counted = np.add.reduceat(parts * (weights / parts.sum(1, keepdims=True)), firsts)
        explained[owners[firsts]] = counted
        return explained

    def to_bytes(self) -> bytes:
        arrays = {"probabilities": self.probabilities, "prior": self.prior}
        return srsly.msgpack_dumps(
            {"format_version": FORMAT_VERSION, "words": self.words, **arrays}
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "TopicModel":
        saved = srsly.msgpack_loads(data)
        if saved["format_version"] != FORMAT_VERSION:
            raise ValueError("The topics were saved by a later release. Upgrade absa-zh-en.")
        return cls(saved["words"], saved["probabilities"], saved["prior"])


@serialize_attr.register(TopicModel)
def _serialize(_: TopicModel, value: TopicModel, name: str, model: Model[Any, Any]) -> bytes:
    return value.to_bytes()


@deserialize_attr.register(TopicModel)
def _deserialize(_: TopicModel, value: bytes, name: str, model: Model[Any, Any]) -> TopicModel:
    return TopicModel.from_bytes(value)
