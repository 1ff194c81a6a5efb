"""The categories that a batch is asked about. They keep changing, so that any other will work."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from ...gold.labelled import Labelled, Mention
from ...lang.scripts import fold
from ..corpora.scheme import Scheme


class Questions:
    """The scheme's categories, in varying words, and some families of the batch's own terms."""

    def __init__(self, scheme: Scheme, families: Iterable[Sequence[list[str]]], count: int) -> None:
        self.words = {name: category.words for name, category in scheme.trained.items()}
        self.families = {alike[0]: (alike, {*related}) for alike, related in families}
        self.count = count

    def ask(
        self, records: list[Labelled], rng: Random
    ) -> tuple[dict[str, list[str]], list[Labelled]]:
        """Each category's words, and the records with labels for the families among them."""
        asked = {
            name: words if rng.random() < 0.4 else _some(words, rng)
            for name, words in self.words.items()
        }
        terms = {fold(r.cut(aspect[:2])) for r in records for aspect in r.aspects or ()}
        heads = sorted(terms & self.families.keys())
        heads = rng.sample(heads, min(self.count, len(heads)))
        asked |= {f"~{head}": _some(self.families[head][0], rng) for head in heads}
        return asked, [self._label(record, heads) for record in records]

    def _label(self, record: Labelled, heads: list[str]) -> Labelled:
        if record.aspects is None:
            return record
        text, said = fold(record.text), {span: fold(record.cut(span)) for span in record.spans}
        mentions, absent = [*record.mentions], {*record.absent}
        for head in heads:
            alike, related = self.families[head]
            if related.isdisjoint(said.values()):
                if record.complete and not any(word in text for word in alike):
                    absent.add(f"~{head}")
                continue
            for start, end, polarity in record.aspects:
                if said[start, end] in alike:
                    opinions = [o[:2] for o in record.opinions or () if (start, end) in o.aspects]
                    mentions.append(Mention(f"~{head}", polarity, ((start, end), *opinions)))
        return replace(record, mentions=tuple(mentions), absent=frozenset(absent))


def _some(words: list[str], rng: Random) -> list[str]:
    return rng.sample(words, min(len(words), rng.randint(1, 4)))
