"""What the reviews say: ranked complaints and praise, categories and emotions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ..files.word_tables import Groups
from .shares import Share
from .tally import QUOTES, SIDES, Mentions, Quote, Tally, spelling_key


@dataclass
class Finding:
    """Something that reviews say. A review that says it twice counts once."""

    name: str
    total: int
    parts: list[Mentions] = field(default_factory=list)
    spellings: Counter[str] = field(default_factory=Counter)

    @cached_property
    def reviews(self) -> Any:
        return np.unique(np.concatenate([np.empty(0, np.int32), *(p.reviews for p in self.parts)]))

    @property
    def share(self) -> Share:
        return Share(len(self.reviews), self.total)

    @property
    def quotes(self) -> list[Quote]:
        """The surest of the commonest spellings first, taking turns."""
        commonest = sorted(self.parts, key=lambda part: -len(part.reviews))
        ranked = (enumerate(sorted(part.quotes.values(), reverse=True)) for part in commonest)
        turns = sorted(
            ((i + 1) / len(part.reviews), n, quote)
            for n, (part, quotes) in enumerate(zip(commonest[:QUOTES], ranked, strict=False))
            for i, quote in quotes
        )
        distinct: dict[str, Quote] = {}
        for *_, quote in turns:
            distinct.setdefault(quote.text, quote)
        return [*distinct.values()][:QUOTES]

    @property
    def said(self) -> list[str]:
        """The commonest words that judge its terms."""
        counts: Counter[str] = Counter()
        for part in self.parts:
            counts.update(part.said)
        return [words for words, _ in (+counts).most_common(3)]


@dataclass
class Category:
    name: str
    negative: Finding
    positive: Finding


def phrase_counts(tally: Tally) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for (kind, spelling, _), mentions in tally.phrases.items():
        counts[kind, spelling] += len(mentions.reviews)
    return counts


def rank_phrases(tally: Tally, groups: Groups, side: str) -> list[Finding]:
    found: dict[str, Finding] = {}
    for (kind, spelling, its_side), mentions in tally.phrases.items():
        if its_side == side:
            name = groups[kind, spelling]
            finding = found.setdefault(spelling_key(name), Finding(name, tally.size))
            finding.parts.append(mentions)
            finding.spellings[spelling] += len(mentions.reviews)
    return _ranked(found.values())


def rank_categories(tally: Tally) -> list[Category]:
    """The most criticised first."""

    def of(name: str, side: str) -> Finding:
        return Finding(name, tally.size, [tally.categories.get((name, side), Mentions())])

    names = sorted({name for name, side in tally.categories if side in SIDES})
    found = (Category(name, *(of(name, side) for side in SIDES)) for name in names)
    return sorted(found, key=lambda c: (-c.negative.share.part, -c.positive.share.part))


def rank_emotions(tally: Tally) -> list[Finding]:
    return _ranked(Finding(name, tally.size, [some]) for name, some in tally.emotions.items())


def any_of(findings: Sequence[Finding], total: int) -> Finding:
    return Finding("", total, [part for finding in findings for part in finding.parts])


def _ranked(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (-len(finding.reviews), finding.name))
