"""The labelled text that every reader yields, and edits that keep its offsets right."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..lang.scripts import fold
from ..results import NOT_MENTIONED, POLARITIES, Offsets, overall

# The prefixes of doc.cats
SENTIMENT, EMOTION, CATEGORY = "sentiment:", "emotion:", "category:"

# What an opinion's point says of it.
PARTS = ("kind", "category", "theme")

# Characters start..end become the string.
Edit = tuple[int, int, str]


class Aspect(NamedTuple):
    start: int
    end: int
    polarity: str  # Empty when it is unknown or conflicting.


class Opinion(NamedTuple):
    start: int
    end: int
    polarity: str
    aspects: tuple[Offsets, ...] = ()
    # For its `kind`, `category` and `theme`, where labelled: each label's probability.
    point: dict[str, dict[str, float]] | None = None


class Chance(NamedTuple):
    """How likely a teacher finds it that exactly this span is in the span group `key`."""

    start: int
    end: int
    chance: float
    key: str


class Mention(NamedTuple):
    """A judgement of a category, with its term and opinion where the corpus marks them."""

    category: str
    polarity: str
    spans: tuple[Offsets, ...] = ()


class Word(NamedTuple):
    start: int
    end: int
    head: int  # The index of a word; its own for a root.
    dep: str


class Labelled(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`aspects`, `words`, `cats` and `opinions` are None where they are not labelled."""

    text: str
    aspects: tuple[Aspect, ...] | None = None
    complete: bool = True  # Whether `aspects` lists every term.
    words: tuple[Word, ...] | None = None
    cats: dict[str, float] | None = None  # Labels of the whole text, as in doc.cats.
    opinions: tuple[Opinion, ...] | None = None
    all_opinions: bool = True  # Whether `opinions` lists every one.
    mentions: tuple[Mention, ...] = ()
    absent: frozenset[str] = frozenset()  # The categories that it is known not to mention.
    chances: tuple[Chance, ...] = ()  # They teach the extractors, in place of the spans.
    original: "Labelled | None" = None  # What this is a translation or the start of.

    @property
    def spans(self) -> list[Offsets]:
        """Every term and opinion."""
        return [label[:2] for labels in (self.aspects, self.opinions) for label in labels or ()]

    @property
    def kind(self) -> tuple[bool, ...]:
        """Labelled texts of one kind lose no label when they are joined."""
        has_terms = self.aspects is not None and self.complete
        return self.words is None, has_terms, self.opinions is not None and self.all_opinions

    @property
    def categories(self) -> dict[str, str]:
        """The class of each category that is labelled."""
        votes: dict[str, set[str]] = {}
        for category, polarity, _ in self.mentions:
            votes.setdefault(category, set()).add(polarity)
        found = {name: overall(said) for name, said in votes.items() if "" not in said}
        return dict.fromkeys(sorted(self.absent), NOT_MENTIONED) | found

    @property
    def _labelled_categories(self) -> frozenset[str]:
        return self.absent.union(mention.category for mention in self.mentions)

    def checked(self) -> "Labelled":
        if self.words and self != Labelled(self.text, words=self.words):
            raise ValueError("a record with a tree cannot have other labels. Give them their own.")
        evidence = [span for mention in self.mentions for span in mention.spans]
        for start, end in self.spans + evidence + [word[:2] for word in self.words or ()]:
            if not 0 <= start < end <= len(self.text):
                raise ValueError(
                    f"the span ({start}, {end}) does not fit the text {self.text[:200]!r}."
                )
        terms = {aspect[:2] for aspect in self.aspects or ()}
        for opinion in self.opinions or ():
            if strays := {*opinion.aspects} - terms:
                raise ValueError(
                    f"an opinion judges {sorted(strays)}, which is not among the aspects."
                )
        return self

    def cut(self, span: Offsets) -> str:
        return self.text[span[0] : span[1]]

    def edited(self, edits: Sequence[Edit]) -> "Labelled":
        """Apply sorted edits, none of which overlaps another or crosses the end of a label."""
        kept = zip([0, *(e[1] for e in edits)], [*edits, (len(self.text), 0, "")], strict=True)
        text = "".join(self.text[done:start] + new for done, (start, _, new) in kept)
        growth = [0, *accumulate(len(new) - (end - start) for start, end, new in edits)]
        starts, ends = [e[0] for e in edits], [e[1] for e in edits]

        def move(start: int, end: int) -> Offsets:
            return start + growth[bisect_right(ends, start)], end + growth[bisect_left(starts, end)]

        return self.moved(text, move)

    def moved(self, text: str, move: Callable[[int, int], Offsets]) -> "Labelled":
        """The same labels on another text."""

        def each(spans: tuple[Offsets, ...]) -> tuple[Offsets, ...]:
            return tuple(move(*span) for span in spans)

        return replace(
            self,
            text=text,
            aspects=self.aspects and tuple(Aspect(*move(*a[:2]), a[2]) for a in self.aspects),
            words=self.words and tuple(Word(*move(*w[:2]), *w[2:]) for w in self.words),
            opinions=self.opinions
            and tuple(Opinion(*move(*o[:2]), o[2], each(o[3]), o[4]) for o in self.opinions),
            mentions=tuple(Mention(*m[:2], each(m.spans)) for m in self.mentions),
            chances=tuple(Chance(*move(*c[:2]), *c[2:]) for c in self.chances),
        )

    def followed_by(self, separator: str, other: "Labelled") -> "Labelled":
        """Join two records that both have a tree, or both have none. Their cats are lost."""
        other = other.edited([(0, 0, self.text + separator)])
        words = self.words and self.words + tuple(
            word._replace(head=word.head + len(self.words)) for word in other.words or ()
        )
        labelled = self._labelled_categories & other._labelled_categories
        _, complete, all_opinions = map(min, self.kind, other.kind)
        return Labelled(
            other.text,
            _both(self.aspects, other.aspects),
            complete,
            words,
            opinions=_both(self.opinions, other.opinions),
            all_opinions=all_opinions,
            mentions=tuple(m for m in self.mentions + other.mentions if m.category in labelled),
            absent=self.absent & other.absent,
        )


def _both(first: tuple | None, second: tuple | None) -> tuple | None:
    return second if first is None else first + (second or ())


def polarity_of(label: str) -> str:
    """Read a spelled-out or abbreviated polarity; any other label, such as conflict, is unknown."""
    prefix = label.strip().lower()[:3]
    return next((polarity for polarity in POLARITIES if polarity[:3] == prefix), "")


def leak_key(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
