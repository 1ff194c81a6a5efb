"""Scores on a team's labels, with their uncertainty. The figures are those of `spacy evaluate`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..pipeline import SpanExtractor
from ..report.shares import Share
from ..results import ASPECTS, Offsets, get_aspect_sentiments
from ..tables.cells import Cells, InputError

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

    @property
    def counts(self) -> list[bool]:
        gold, found = self.labelled != NOT_LABELLED, self.predicted != NOT_FOUND
        judged, right = gold and bool(self.labelled), self.labelled == self.predicted
        return [
            gold,
            found,
            gold and found,
            judged,
            found and judged == gold,
            found and judged,
            right,
        ]


def _shares(counts: Any) -> dict[str, tuple[Any, Any]]:
    gold, found, both, judged, found_judged, compared, right = counts.T
    return {
        "Term precision": (both, found),
        "Term recall": (both, gold),
        "Term F1": (both, (gold + found) / 2),
        "Polarity accuracy, of found terms": (right, compared),
        "Term + polarity recall": (right, judged),
        "Term + polarity F1": (right, (judged + found_judged) / 2),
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


class Scores:
    def __init__(self, nlp: Language, golds: Sequence[Doc]) -> None:
        if not aspect_finders(nlp):
            raise InputError(f"The pipeline has no aspect_extractor to score: {nlp.pipe_names}.")
        self.texts = [gold.text for gold in golds]
        self.outcomes = [*map(_outcomes, golds, nlp.pipe(self.texts))]
        counts = np.array(
            [np.reshape([o.counts for o in each], (-1, 7)).sum(0) for each in self.outcomes]
        )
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

    def gain(self, before: "Scores", name: str) -> Estimate:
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
