"""Batches as plain arrays, which worker processes can make while a GPU trains."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch
from torch.utils.data import IterableDataset, get_worker_info

from ...models.encoder import get_shim
from ...models.head import HeadInput
from ...models.windows import Chunk, make_chunks
from ...models.words import Floats, Ints, text_numbers
from ...pipeline import AspectMatrix, SharedEncoder
from ...pipeline.base import Head
from ..augmentation.pool import Pool
from .questions import Questions


@dataclass(frozen=True)
class Lesson:
    """The encoder reads the texts' tokens, and after them those of the categories' words."""

    chunks: list[Chunk]
    pieces_per_token: Ints
    texts: Ints  # The text of each of the texts' tokens
    word_shares: Floats  # (categories, tokens of words): each token's share in each query
    inputs: dict[str, HeadInput]


def make_lesson(
    nlp: Language, examples: list[Example], categories: Mapping[str, Sequence[str]]
) -> Lesson:
    docs = [example.predicted for example in examples]
    words = [(i, nlp.make_doc(w), len(ws)) for i, ws in enumerate(categories.values()) for w in ws]
    shares = [(i, 1 / (len(word) * count)) for i, word, count in words for _ in word]
    owners, sizes = zip(*shares, strict=True)
    (encoder,) = (c for _, c in nlp.pipeline if isinstance(c, SharedEncoder))
    batch = encoder.model.attrs["pieces"].of_docs(docs + [word for _, word, _ in words])
    window = get_shim(encoder.model).settings["n_positions"] - 1
    inputs = {
        name: head.prepare_update(examples, [*categories])
        if isinstance(head, AspectMatrix)
        else head.prepare_update(examples)
        for name, head in nlp.pipeline
        if isinstance(head, Head)
    }
    return Lesson(
        list(make_chunks(batch, window=window, max_pieces=4 * len(batch.ids))),
        batch.pieces_per_token,
        text_numbers(docs),
        ((np.arange(len(categories))[:, None] == owners) * sizes).astype(np.float32),
        {name: replace(given, docs=[]) for name, given in inputs.items()},
    )


@dataclass(frozen=True, eq=False)
class Lessons(IterableDataset[Lesson]):
    nlp: Language
    pool: Pool
    questions: Questions
    texts: int
    seed: int  # A run that goes on must not repeat its first batches, nor one learner another's.

    def __iter__(self) -> Iterator[Lesson]:
        worker = get_worker_info()
        rng = Random(f"{self.pool.seed} {self.seed} {worker.id if worker else 0}")
        for some in minibatch(self.pool.records(rng), self.texts):
            categories, records = self.questions.ask(some, rng)
            examples = [self.pool.example(self.nlp, record, rng) for record in records]
            yield make_lesson(self.nlp, examples, categories)
