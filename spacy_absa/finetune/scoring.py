"""Scores on a team's labels, with their uncertainty. The figures are those of `spacy evaluate`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import InputError
from ..files.cells import Cells
from ..gold.points import point_labels
from ..pipeline import SpanExtractor
from ..pipeline.span_scorers import score_judged
from ..report.shares import Share
from ..results import ASPECTS, Offsets, get_aspect_sentiments
from .point_scoring import (
    NOT_FOUND,
    NOT_LABELLED,
    Pair,
    Shares,
    pair_points,
    point_mistakes,
    point_shares,
)

MISTAKE_COLUMNS = [
    "text",
    "aspect",
    "start_char",
    "end_char",
    "labelled",
    "predicted",
    "confidence",
    "opinion",
    "mistake",
]
_RESAMPLES = 2000


class Outcome(NamedTuple):
    """A term that is labelled or found. A labelled one may have no polarity."""

    offsets: Offsets
    labelled: str
    predicted: str
    confidence: float | None


def _term_shares(outcomes: list[Outcome]) -> Shares:
    gold = {o.offsets: o.labelled for o in outcomes if o.labelled != NOT_LABELLED}
    found = {o.offsets: o.predicted for o in outcomes if o.predicted != NOT_FOUND}
    both, joint = gold.keys() & found.keys(), score_judged(found.items(), gold.items())
    compared = sum(bool(gold[term]) for term in both)
    right, wrong, missed = joint.tp, joint.fp, joint.fn
    return {
        "Term precision": (len(both), len(found)),
        "Term recall": (len(both), len(gold)),
        "Term F1": (len(both), (len(gold) + len(found)) / 2),
        "Polarity accuracy, of found terms": (right, compared),
        "Term + polarity recall": (right, right + missed),
        "Term + polarity F1": (right, right + (wrong + missed) / 2),
    }


class Estimate(NamedTuple):
    """With its 95% interval, from resampling the texts. NaN where there is nothing to count."""

    value: float
    low: float
    high: float


def _estimate(value: float, resampled: Any) -> Estimate:
    known = resampled[~np.isnan(resampled)]
    low, high = np.quantile(known, [0.025, 0.975]) if len(known) else (np.nan, np.nan)
    return Estimate(float(value), float(low), float(high))


def aspect_finders(nlp: Language) -> list[SpanExtractor]:
    return [c for _, c in nlp.pipeline if isinstance(c, SpanExtractor) and c.spans_key == ASPECTS]


class Assessment:
    def __init__(self, nlp: Language, golds: Sequence[Doc]) -> None:
        if not aspect_finders(nlp):
            raise InputError(f"The pipeline has no aspect_extractor to score: {nlp.pipe_names}.")
        self.texts = [gold.text for gold in golds]
        labels = [label for gold in golds for label in point_labels(gold)]
        has_kinds = any(label["kind"] for label in labels)
        self.outcomes: list[list[Outcome]] = []
        self.pairs: list[list[Pair]] = []
        for gold, doc in zip(golds, nlp.pipe(self.texts), strict=True):
            self.outcomes.append(_outcomes(gold, doc))
            self.pairs.append(pair_points(gold, doc, has_kinds) if labels else [])
        shares = [
            _term_shares(outcomes) | (point_shares(pairs) if labels else {})
            for outcomes, pairs in zip(self.outcomes, self.pairs, strict=True)
        ]
        names, counts = [*shares[0]], np.array([[*each.values()] for each in shares])
        rng, size = np.random.default_rng(0), len(counts)
        sums = [counts[rng.integers(size, size=size)].sum(axis=0) for _ in range(_RESAMPLES)]
        self._shares = dict(zip(names, counts.sum(axis=0), strict=True))
        with np.errstate(invalid="ignore"):
            self._whole, self._resampled = (
                dict(zip(names, np.divide(*np.transpose(some)), strict=True))
                for some in (counts.sum(axis=0), sums)
            )

    @property
    def estimates(self) -> dict[str, Estimate]:
        """Resampling can't doubt a perfect score, so each is at least as wide as Wilson's."""
        found = {}
        for name, share in self._shares.items():
            value, *ends = _estimate(self._whole[name], self._resampled[name])
            ends += Share(*share).interval
            found[name] = Estimate(value, min(ends), max(ends))
        return found

    def gain(self, before: "Assessment", name: str) -> Estimate:
        """Both are resampled alike, as they have the same texts."""
        change = self._resampled[name] - before._resampled[name]
        return _estimate(self._whole[name] - before._whole[name], change)

    @property
    def confusion(self) -> Counter[tuple[str, str]]:
        return Counter(o[1:3] for each in self.outcomes for o in each if o.labelled)

    def mistakes(self) -> Iterator[Cells]:
        """Under MISTAKE_COLUMNS."""
        for text, outcomes, pairs in zip(self.texts, self.outcomes, self.pairs, strict=True):
            for (start, end), labelled, predicted, confidence in outcomes:
                if predicted == NOT_FOUND or labelled not in ("", predicted):
                    said = labelled, predicted, confidence
                    yield [text, text[start:end], start, end, *said, None, "aspect"]
            for point, part, *answers in point_mistakes(pairs):
                term = (
                    [text[slice(*point["term"])], *point["term"]] if point["term"] else [None] * 3
                )
                yield [text, *term, *answers, text[slice(*point["opinion"])], part]


def _outcomes(gold: Doc, doc: Doc) -> list[Outcome]:
    labelled = {(span.start_char, span.end_char): span.label_ for span in gold.spans[ASPECTS]}
    found = {
        a.offsets: (a.polarity, round(a.confidence, 3)) for a in get_aspect_sentiments(doc) or ()
    }
    return [
        Outcome(
            offsets, labelled.get(offsets, NOT_LABELLED), *found.get(offsets, (NOT_FOUND, None))
        )
        for offsets in sorted(labelled.keys() | found.keys())
    ]
