"""What `aspect_matrix` is taught, beyond each category's class."""

from collections.abc import Sequence

import numpy as np
from spacy.training import Example

from ..layers.losses import Gold
from ..models.encoder import split_rows
from ..models.words import Floats
from ..results import MENTIONS
from .classifier import Flags
from .gold import aligned_spans


def batch_balance(truth: Floats, limit: float = 0.0) -> Floats:
    """Attn-Bi-LCNN's Batch Balance: a record for each example, of a weight for each category.

    truth is (examples, categories, classes). Under these weights, the classes that a category has
    in this batch count equally, and together as much as before. A `limit` caps each weight.
    """
    counts = truth.sum(axis=0)
    even_share = counts.sum(axis=1) / (counts > 0).sum(axis=1).clip(min=1)
    weights = (even_share[:, None] / np.where(counts > 0, counts, np.inf)).clip(max=limit or np.inf)
    return (truth * weights).sum(axis=2).astype(np.float32)


def relevance_gold(examples: Sequence[Example], names: Sequence[str], absent: Flags) -> Gold:
    """Whether each token is about each category. absent is (examples, categories).

    No token is about an absent category, and one that has spans is not what other spans are about.
    """
    docs = [example.predicted for example in examples]
    known = np.repeat(absent, [len(doc) for doc in docs], axis=0)
    gold = Gold(np.zeros_like(known), known)
    columns = {name: i for i, name in enumerate(names)}
    for example, truth, sure in zip(examples, *(split_rows(a, docs) for a in gold), strict=True):
        for mention, span in aligned_spans(example, MENTIONS):
            if mention.label_ in columns:
                truth[span.start : span.end, columns[mention.label_]] = True
        sure |= truth.any(axis=1, keepdims=True) & truth.any(axis=0)
    return gold
