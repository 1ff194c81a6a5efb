"""The categories that a batch is asked about. They keep changing, so that any other will work."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from ...gold.labelled import Labelled, Mention, Opinion
from ...lang.scripts import fold
from ...results import best_label
from ...themes import Theme
from ..corpora.scheme import Scheme


class Questions:
    """The scheme's categories in varying words, and some of the batch's own terms and themes."""

    def __init__(
        self,
        scheme: Scheme,
        families: Iterable[Sequence[list[str]]],
        themes: Iterable[Theme],
        n_families: int,
        n_themes: int,
    ) -> None:
        self.words = {name: category.words for name, category in scheme.trained.items()}
        self.families = {alike[0]: (alike, {*related}) for alike, related in families}
        self.themes = {theme.name: theme for theme in themes if theme.category != "overall"}
        self.n_families, self.n_themes = n_families, n_themes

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
        heads = rng.sample(heads, min(self.n_families, len(heads)))
        asked |= {f"~{head}": _some(self.families[head][0], rng) for head in heads}
        said = sorted({_theme(o) for r in records for o in r.opinions or ()} & self.themes.keys())
        themes = [self.themes[name] for name in rng.sample(said, min(self.n_themes, len(said)))]
        asked |= {f"={t.name}": _some([t.name, t.chinese], rng) for t in themes}
        return asked, [_with_themes(self._label(record, heads), themes) for record in records]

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


def _theme(opinion: Opinion) -> str:
    return best_label(opinion.point["theme"]) if opinion.point else ""


def _with_themes(record: Labelled, themes: list[Theme]) -> Labelled:
    """A theme is known to be absent only where its whole category is."""
    names = {theme.name for theme in themes}
    own = [o for o in record.opinions or () if _theme(o) in names and o.polarity]
    mentions = (Mention(f"={_theme(o)}", o.polarity, (o[:2], *o.aspects)) for o in own)
    absent = {f"={t.name}" for t in themes if t.category in record.absent}
    absent -= {f"={_theme(opinion)}" for opinion in own}
    return replace(record, mentions=(*record.mentions, *mentions), absent=record.absent | absent)


def _some(words: list[str], rng: Random) -> list[str]:
    return rng.sample(words, min(len(words), rng.randint(1, 4)))
