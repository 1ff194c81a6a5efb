"""Putting many corpora's labels of whole texts into one scheme."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import regex
import srsly
from msgspec.structs import replace

from ...gold.labelled import EMOTION, SENTIMENT, Labelled
from ...lang.scripts import fold
from ...results import EMOTIONS, MIXED, POLARITIES, overall

_PREFIXES = dict.fromkeys(POLARITIES, SENTIMENT) | dict.fromkeys(EMOTIONS, EMOTION)
_VALENCES = {"happiness": "positive"} | dict.fromkeys(("sadness", "anger", "fear"), "negative")


@dataclass(frozen=True)
class Category:
    """An entry of assets/categories.yml, which explains the fields."""

    words: list[str]
    chinese: str = ""
    labels: str = ""
    maybe: str = ""


@cache
def _matches(pattern: str, string: str) -> bool:
    return bool(pattern and regex.search(pattern, fold(string)))


@dataclass(frozen=True)
class Scheme:
    shipped: Mapping[str, Category]
    practice: Mapping[str, Category]
    unseen: Mapping[str, Category]

    @classmethod
    def load(cls, path: Path) -> "Scheme":
        return cls(
            **{
                group: {name: Category(**entry) for name, entry in entries.items()}
                for group, entries in srsly.read_yaml(path).items()
            }
        )

    @property
    def trained(self) -> dict[str, Category]:
        return {**self.shipped, **self.practice}

    def only_shipped(self, record: Labelled) -> Labelled:
        mentions = tuple(m for m in record.mentions if m.category in self.shipped)
        return replace(record, mentions=mentions, absent=record.absent.intersection(self.shipped))

    def translate(self, records: Sequence[Labelled], *, training: bool) -> list[Labelled]:
        """Rename one corpus's categories, and give each of its cats the prefix of its component."""
        labels = {mention.category for record in records for mention in record.mentions}
        asked = {
            name: category
            for name, category in (self.trained if training else self.shipped).items()
            if any(_matches(category.labels, label) for label in labels)
        }
        return [with_prefixes(_renamed(record, asked, training)) for record in records]


def _renamed(record: Labelled, asked: Mapping[str, Category], training: bool) -> Labelled:
    mentions = tuple(
        mention._replace(category=name)
        for mention in record.mentions
        for name, category in asked.items()
        if _matches(category.labels, mention.category)
    )
    unsure = {
        name
        for mention in record.mentions
        for name, category in asked.items()
        if training and _matches(category.maybe, mention.category)
    }
    absent = asked.keys() - unsure - {mention.category for mention in mentions}
    return replace(record, mentions=mentions, absent=frozenset(absent))


def with_prefixes(record: Labelled) -> Labelled:
    cats = record.cats and {_PREFIXES.get(key, "") + key: v for key, v in record.cats.items()}
    return replace(record, cats=cats)


def with_sentiment(record: Labelled) -> Labelled:
    """Give a text the polarity on which its emotions, or all its judgements, agree."""
    cats = record.cats or {}
    if any(key.startswith(SENTIMENT) for key in cats):
        return record
    said = {valence for name, valence in _VALENCES.items() if cats.get(EMOTION + name)}
    if any(record.kind[1:]) or record.absent:
        said.update(label.polarity for label in record.aspects or ())
        said.update(label.polarity for label in record.opinions or ())
        said.update(label.polarity for label in record.mentions)
    polarity = overall(said)
    # A neutral term says nothing of the rest of its text, unless the categories are labelled too.
    if not said or polarity in ("", MIXED) or (polarity == "neutral" and not record.absent):
        return record
    return replace(record, cats=cats | {SENTIMENT + polarity: 1.0})
