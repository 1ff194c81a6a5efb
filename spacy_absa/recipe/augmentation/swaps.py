"""Swapping a record's terms and opinions for others of its corpus.

Terms that are always praised in training would otherwise be judged by their names.
"""

from collections.abc import Iterable
from random import Random

import regex
from msgspec.structs import replace

from ...gold.labelled import Labelled, Opinion
from ...lang.scripts import HAN
from .edits import reworded

OPPOSITE = {"positive": "negative", "negative": "positive"}
_LINKED = regex.compile(r"(?i)\b(?:is|was|are|were)( very| really| so| quite)? $")


def _slot(record: Labelled, opinion: Opinion) -> str | None:
    """The language of an opinion that follows its term as a predicate, and fits any such place."""
    if len(opinion.aspects) != 1 or opinion.polarity not in OPPOSITE:
        return None
    if HAN.fullmatch(record.text, *opinion[:2]):
        return "zh" if opinion.aspects[0][1] == opinion.start else None
    is_word = record.cut(opinion[:2]).isalpha()
    return "en" if is_word and _LINKED.search(record.text[: opinion.start][-16:]) else None


class Swaps:
    def __init__(self, records: Iterable[Labelled]) -> None:
        self.terms: list[str] = []
        self.opinions: dict[tuple[str | None, str], list[str]] = {}
        for record in records:
            self.terms.extend(record.cut(aspect[:2]) for aspect in record.aspects or ())
            for opinion in record.opinions or ():
                key = _slot(record, opinion), opinion.polarity
                self.opinions.setdefault(key, []).append(record.cut(opinion[:2]))

    def swap_terms(self, record: Labelled, rng: Random) -> Labelled:
        chosen = [aspect[:2] for aspect in record.aspects or () if rng.random() < 0.6]
        changes = {span: rng.choice(self.terms) for span in chosen}
        return _without_categories(reworded(record, changes)) if changes else record

    def reverse(self, record: Labelled, rng: Random) -> Labelled:
        """Negate one opinion or put in its opposite, if it is the only one on its term."""
        opinions = record.opinions or ()
        judged = [aspect for opinion in opinions for aspect in opinion.aspects]
        free = [
            i
            for i, o in enumerate(opinions)
            if _slot(record, o) and judged.count(o.aspects[0]) == 1
        ]
        if not free:
            return record
        opinion = opinions[rng.choice(free)]
        slot, polarity = _slot(record, opinion), OPPOSITE[opinion.polarity]
        words = rng.choice(self.opinions.get((slot, polarity), [""]))
        link = _LINKED.search(record.text[: opinion.start][-16:])
        if link and not link[1] and rng.random() < 0.4:
            words = f"not {record.cut(opinion[:2])}"
        flipped = replace(
            record,
            opinions=tuple(o._replace(polarity=polarity) if o is opinion else o for o in opinions),
            aspects=tuple(
                a._replace(polarity=polarity) if a[:2] in opinion.aspects else a
                for a in record.aspects or ()
            ),
        )
        changed = reworded(_without_categories(flipped), {opinion[:2]: words}) if words else record
        return record if changed.text == record.text else changed


def _without_categories(record: Labelled) -> Labelled:
    opinions = record.opinions and tuple(o._replace(point=None) for o in record.opinions)
    return replace(record, opinions=opinions, mentions=(), absent=frozenset())
