"""Tying a matrix of categories to the words of its text."""

from collections.abc import Sequence

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc

from ..models.pieces import Ints
from ..models.words import map_words
from ..results import MIXED, NOT_MENTIONED, Offsets, judged_spans, overall
from .probabilities import Floats
from .stretches import CLAUSE_END, number_stretches

# A span takes a category if the text is this likely to mention it, and the span to be about it.
LEAST_MENTION, LEAST_RELEVANCE = 0.4, 0.02


def token_offsets(doc: Doc) -> tuple[Ints, Ints]:
    starts, lengths = doc.to_array([IDX, LENGTH]).astype(np.int64).T
    return starts, starts + lengths


class Reading:
    """The tokens of a Doc that a layer read."""

    def __init__(self, doc: Doc, rows: Ints) -> None:
        self.doc = doc
        self.rows = rows
        self.starts, self.ends = token_offsets(doc)

    def categorise(
        self, relevance: Floats, mentioned: Floats
    ) -> dict[int, list[tuple[Offsets, str]]]:
        """Each category's aspects and opinions. relevance is logits, (rows, categories)."""
        found: dict[int, list[tuple[Offsets, str]]] = {}
        starts, ends = self.starts[self.rows], self.ends[self.rows]
        prior = np.where(mentioned >= LEAST_MENTION, np.log(mentioned.clip(1e-9)), -np.inf)
        for (start, end), polarity in judged_spans(self.doc):
            own = relevance[ends.searchsorted(start, "right") : starts.searchsorted(end)]
            if len(own):
                scores = own.mean(axis=0) + prior
                if scores.max() >= np.log(LEAST_RELEVANCE / (1 - LEAST_RELEVANCE)):
                    found.setdefault(int(scores.argmax()), []).append(((start, end), polarity))
        return found

    def most_attended(self, weights: Floats) -> list[list[int]]:
        """For each column of weights, the offsets of a clause without its closing punctuation."""
        clauses = number_stretches([self.doc], CLAUSE_END)
        read, firsts = np.unique(clauses[self.rows], return_index=True)
        best = read[np.add.reduceat(weights, firsts).argmax(axis=0)]
        inside = map_words(lambda word: not CLAUSE_END.fullmatch(word), [self.doc], bool)
        sizes = np.bincount(clauses[inside], minlength=clauses[-1] + 1).clip(min=1)
        first = clauses.searchsorted(best)
        return np.stack([self.starts[first], self.ends[first + sizes[best] - 1]], axis=1).tolist()


def agree(scores: Floats, classes: Sequence[str], polarities: Sequence[str]) -> Floats:
    """A category's scores, made to agree with its spans. If they differ, each side gets half."""
    said, best = overall(polarities), classes[int(scores.argmax())]
    if (
        said not in classes
        or best in (said, MIXED)
        or (said == "neutral" and best != NOT_MENTIONED)
    ):
        return scores
    return (scores + np.eye(len(classes))[classes.index(said)]) / 2
