"""Scores on a team's labels, with their uncertainty. The figures are those of `spacy evaluate`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import InputError
from ..files.cells import Cells
from ..pipeline import SpanExtractor
from ..pipeline.span_scorers import score_judged
from ..report.shares import Share
from ..results import ASPECTS, Offsets, get_aspect_sentiments

NOT_FOUND, NOT_LABELLED = "not found", "not labelled"
MISTAKE_COLUMNS = [
    "text",
    "aspect",
    "start_char",
    "end_char",
    "labelled",
    "predicted",
    "confidence",
]
_RESAMPLES = 2000


class Outcome(NamedTuple):
    """A term that is labelled or found. A labelled one may have no polarity."""

    offsets: Offsets
    labelled: str
    predicted: str
    confidence: float | None


def _counts(outcomes: list[Outcome]) -> list[int]:
    gold = {o.offsets: o.labelled for o in outcomes if o.labelled != NOT_LABELLED}
    found = {o.offsets: o.predicted for o in outcomes if o.predicted != NOT_FOUND}
    both, joint = gold.keys() & found.keys(), score_judged(found.items(), gold.items())
    compared = sum(bool(gold[term]) for term in both)
    return [len(gold), len(found), len(both), compared, joint.tp, joint.fp, joint.fn]


def _shares(counts: Any) -> dict[str, tuple[Any, Any]]:
    gold, found, both, compared, right, wrong, missed = counts.T
    return {
        "Term precision": (both, found),
        "Term recall": (both, gold),
        "Term F1": (both, (gold + found) / 2),
        "Polarity accuracy, of found terms": (right, compared),
        "Term + polarity recall": (right, right + missed),
        "Term + polarity F1": (right, right + (wrong + missed) / 2),
    }


def _measures(counts: Any) -> dict[str, Any]:
    with np.errstate(invalid="ignore"):
        return {name: part / total for name, (part, total) in _shares(counts).items()}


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
        self.outcomes = [*map(_outcomes, golds, nlp.pipe(self.texts))]
        counts = np.array([*map(_counts, self.outcomes)])
        rng, size = np.random.default_rng(0), len(counts)
        sums = [counts[rng.integers(size, size=size)].sum(axis=0) for _ in range(_RESAMPLES)]
        self._shares = _shares(counts.sum(axis=0))
        self._whole, self._resampled = _measures(counts.sum(axis=0)), _measures(np.array(sums))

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
        for text, outcomes in zip(self.texts, self.outcomes, strict=True):
            for (start, end), labelled, predicted, confidence in outcomes:
                if predicted == NOT_FOUND or labelled not in ("", predicted):
                    yield [text, text[start:end], start, end, labelled, predicted, confidence]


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
