"""Tying a matrix of categories to the words of its text."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..kernels.places import ranges
from ..models.words import Floats, Ints, map_words, runs_of
from ..results import (
    MIXED,
    NOT_MENTIONED,
    Offsets,
    StoredMatrix,
    get_span_categories,
    judged_spans,
    linked_spans,
    overall,
)
from .places import Places
from .probabilities import softmax
from .stretches import CLAUSE_END, number_stretches

Prediction = tuple[StoredMatrix, dict[Offsets, str]]
Cell = tuple[int, int]  # The numbers of a Doc and of a category

# A span takes its likeliest category if the text is this likely to mention that at all.
LEAST_MENTION = 0.4
# And if the span is this likely to be about it. A user's few categories leave most spans with none.
LEAST_RELEVANCE, LEAST_NAMED_RELEVANCE = 0.02, 0.35
# Where spans overrule the layer, their polarity leads the next by this share.
LEAD = 0.02


class Decoder:
    """For the `rows` of some Docs' tokens that a layer read."""

    def __init__(
        self, docs: Sequence[Doc], rows: Ints, names: Sequence[str], classes: Sequence[str]
    ) -> None:
        self.docs, self.rows, self.names, self.classes = docs, rows, names, classes
        self.places = Places(docs)
        self.nothing = classes.index(NOT_MENTIONED) if NOT_MENTIONED in classes else None

    def decode(
        self,
        scores: np.ndarray,
        arrays: dict[str, Floats],
        least: float,
        keep: bool,
        trust: Sequence[float],
    ) -> list[Prediction]:
        """A category's evidence is its aspects and opinions, or else the clause it attends to.

        With `keep`, spans that already have a category keep it.
        """
        evidence: list[list[Sequence[Any]]] = [[()] * len(self.names) for _ in self.docs]
        span_categories: list[dict[Offsets, str]] = [{} for _ in self.docs]
        if "relevance" in arrays and self.nothing is not None:
            found = self._categorise(
                arrays["relevance"], 1 - scores[:, :, self.nothing], least, keep
            )
            said = {cell: overall(p for _, p in judged) for cell, judged in found.items()}
            if trust:
                hints = np.zeros(scores.shape, bool)
                hints[:, :, self.nothing] = True
                for cell, polarity in said.items():
                    hints[cell] = [polarity == name for name in self.classes]
                scores = weigh(scores, hints, trust)
            for (d, c), judged in found.items():
                scores[d, c] = agree(scores[d, c], self.classes, said[d, c])
                evidence[d][c] = sorted({span for span, _ in judged})
                span_categories[d] |= dict.fromkeys(evidence[d][c], self.names[c])
        mentioned = scores.argmax(axis=2) != self.nothing
        mentioned[np.bincount(self.places.owners[self.rows], minlength=len(scores)) == 0] = False
        if lacking := [(d, c) for d, c in np.argwhere(mentioned).tolist() if not evidence[d][c]]:
            clauses = self._most_attended(arrays["categories"], lacking)
            for (d, c), clause in zip(lacking, clauses, strict=True):
                evidence[d][c] = [clause]
        cells = zip(scores.tolist(), evidence, strict=True)
        matrices = (StoredMatrix(self.names, self.classes, *each) for each in cells)
        return [*zip(matrices, span_categories, strict=True)]

    def _categorise(
        self, relevance: Floats, mentioned: Floats, least: float, keep: bool
    ) -> dict[Cell, list[tuple[Offsets, str]]]:
        """Each cell's aspects and opinions. An opinion with no category takes its aspect's."""
        judged = [(d, *span) for d, doc in enumerate(self.docs) for span in judged_spans(doc)]
        if not judged:
            return {}
        owners = np.array([d for d, _, _ in judged])
        offsets = np.array([span for _, span, _ in judged])
        joined = offsets + self.places.doc_starts[owners, None]
        limits = self.places.rows(np.minimum(joined, self.places.doc_ends[owners, None]))
        firsts, ends = map(self.rows.searchsorted, limits)
        read = np.flatnonzero(ends > firsts)
        sizes = (ends - firsts)[read]
        sums = np.add.reduceat(relevance[ranges(firsts[read], sizes)], sizes.cumsum() - sizes)
        scores = sums / sizes[:, None] + np.log(np.maximum(mentioned, 1e-9))[owners[read]]
        best = scores.argmax(axis=1)
        sure = mentioned[owners[read], best] >= LEAST_MENTION
        sure &= scores.max(axis=1) >= np.log(least / (1 - least))
        chosen = {judged[i][:2]: c for i, c in np.stack([read, best], axis=1)[sure].tolist()}
        for d, doc in enumerate(self.docs):
            given = get_span_categories(doc).items() if keep else ()
            chosen |= {(d, span): self.names.index(n) for span, n in given if n in self.names}
            for opinion, aspect in linked_spans(doc):
                if (d, aspect) in chosen:
                    chosen.setdefault((d, opinion), chosen[d, aspect])
        found: dict[Cell, list[tuple[Offsets, str]]] = {}
        for d, span, polarity in judged:
            if (d, span) in chosen:
                found.setdefault((d, chosen[d, span]), []).append((span, polarity))
        return found

    def _most_attended(self, weights: Floats, cells: Sequence[Cell]) -> list[list[int]]:
        """For each cell, the offsets of a clause without its closing punctuation."""
        clauses = number_stretches(self.docs, CLAUSE_END)
        starts, _ = runs_of(clauses[self.rows])
        read, sums = clauses[self.rows[starts]], np.add.reduceat(weights, starts)
        limits = self.places.owners[self.rows[starts]].searchsorted(range(len(self.docs) + 1))
        best = read[[limits[d] + sums[limits[d] : limits[d + 1], c].argmax() for d, c in cells]]
        inside = map_words(lambda word: not CLAUSE_END.fullmatch(word), self.docs, bool)
        sizes = np.bincount(clauses[inside], minlength=clauses[-1] + 1).clip(min=1)
        firsts = clauses.searchsorted(best)
        return self.places.offsets(firsts, firsts + sizes[best] - 1).tolist()


def weigh(scores: Floats, hints: np.ndarray, trust: Sequence[float]) -> Floats:
    """Softmax(s·log p + w), where the class that a cell's spans say has its own weight w.

    `hints` marks that class. `trust` is s, and then each class's weight.
    """
    with np.errstate(divide="ignore"):  # A text with no words is certain to mention nothing.
        return softmax(trust[0] * np.log(scores) + hints * trust[1:])


def agree(scores: Floats, classes: Sequence[str], said: str) -> Floats:
    """A category's scores, moved just far enough to agree with what its spans say."""
    best = classes[int(scores.argmax())]
    if (
        said not in classes
        or best in (said, MIXED)
        or (said == "neutral" and best != NOT_MENTIONED)
    ):
        return scores
    # The nearest scores in which it leads: it shares a level with those that were above it.
    own = classes.index(said)
    rivals = np.sort(np.delete(scores, own))[::-1]
    level = ((scores[own] + rivals.cumsum()) / np.arange(2, len(scores) + 1)).max()
    lifted = scores.clip(max=level * (1 - LEAD))
    lifted[own] += 1 - lifted.sum()
    return lifted
