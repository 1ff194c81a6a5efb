"""Tying a matrix of categories to the words of its text."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc

from ..models.pieces import Ints
from ..models.words import map_words
from ..results import (
    MIXED,
    NOT_MENTIONED,
    Offsets,
    StoredMatrix,
    judged_spans,
    linked_spans,
    overall,
)
from .probabilities import Floats
from .stretches import CLAUSE_END, number_stretches

Prediction = tuple[StoredMatrix, dict[Offsets, str]]

# A span takes its likeliest category if the text is this likely to mention that at all.
LEAST_MENTION = 0.4
# And if the span is this likely to be about it. A user's few categories leave most spans with none.
LEAST_RELEVANCE, LEAST_NAMED_RELEVANCE = 0.02, 0.35


def token_offsets(doc: Doc) -> tuple[Ints, Ints]:
    starts, lengths = doc.to_array([IDX, LENGTH]).astype(np.int64).T
    return starts, starts + lengths


class Reading:
    """The tokens of a Doc that a layer read."""

    def __init__(self, doc: Doc, rows: Ints) -> None:
        self.doc = doc
        self.rows = rows
        self.starts, self.ends = token_offsets(doc)

    def decode(
        self,
        names: Sequence[str],
        classes: Sequence[str],
        scores: Floats,
        arrays: dict[str, Floats],
        least_relevance: float,
    ) -> Prediction:
        """A category's evidence is its aspects and opinions, or else the clause it attends to."""
        nothing = classes.index(NOT_MENTIONED) if NOT_MENTIONED in classes else None
        evidence: list[list[Any]] = [[] for _ in names]
        span_categories: dict[Offsets, str] = {}
        if "relevance" in arrays and nothing is not None:
            found = self._categorise(arrays["relevance"], 1 - scores[:, nothing], least_relevance)
            for i, judged in found.items():
                scores[i] = agree(scores[i], classes, [polarity for _, polarity in judged])
                evidence[i] = sorted({offsets for offsets, _ in judged})
                span_categories |= dict.fromkeys(evidence[i], names[i])
        mentioned = np.flatnonzero(scores.argmax(axis=1) != nothing).tolist()
        if lacking := [i for i in mentioned if not evidence[i]]:
            clauses = self._most_attended(arrays["categories"][:, lacking])
            for i, clause in zip(lacking, clauses, strict=True):
                evidence[i] = [clause]
        return StoredMatrix(names, classes, scores.tolist(), evidence), span_categories

    def _categorise(
        self, relevance: Floats, mentioned: Floats, least: float
    ) -> dict[int, list[tuple[Offsets, str]]]:
        """Each category's aspects and opinions. An opinion with none takes its aspect's."""
        starts, ends = self.starts[self.rows], self.ends[self.rows]
        prior, judged = np.log(mentioned.clip(1e-9)), judged_spans(self.doc)
        chosen: dict[Offsets, int] = {}
        for (start, end), _ in judged:
            own = relevance[ends.searchsorted(start, "right") : starts.searchsorted(end)]
            if len(own):
                scores = own.mean(axis=0) + prior
                best = int(scores.argmax())
                if mentioned[best] >= LEAST_MENTION and scores[best] >= np.log(least / (1 - least)):
                    chosen[start, end] = best
        for opinion, aspect in linked_spans(self.doc):
            if aspect in chosen:
                chosen.setdefault(opinion, chosen[aspect])
        found: dict[int, list[tuple[Offsets, str]]] = {}
        for offsets, polarity in judged:
            if offsets in chosen:
                found.setdefault(chosen[offsets], []).append((offsets, polarity))
        return found

    def _most_attended(self, weights: Floats) -> list[list[int]]:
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
