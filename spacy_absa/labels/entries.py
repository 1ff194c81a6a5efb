"""One label as a file gives it, before it is checked."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..files.reviews import TEXT_NAMES
from ..results import MIXED

# What files call each part of a label, the likeliest name first.
NAMES = {
    "text": ("text", "review", "sentence", *sorted(TEXT_NAMES)),
    "aspect": (
        *("aspect", "aspectterm", "term", "target"),
        *("方面", "方面词", "属性", "评价对象", "span"),
    ),
    "polarity": ("polarity", "sentiment", "label", "极性", "極性", "情感", "情感极性"),
    "start": ("startchar", "start", "from"),
    "end": ("endchar", "end", "to"),
    "opinion": ("opinion", "opinions", "opinionterm", "观点", "观点词"),
    "category": ("category", "aspectcategory", "类别", "類別"),
    "kind": ("kind",),
    "theme": ("theme",),
}


class Quoted(NamedTuple):
    """Words of a text. A file may give the words, their offsets, or both."""

    text: str = ""
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True)
class Entry:
    """With nothing but a text, it says that the text was read and may have no label."""

    where: str
    text: str
    aspect: Quoted | None = None
    polarity: str = ""
    opinions: tuple[Quoted, ...] = ()
    category: str = ""
    kind: str = ""
    theme: str = ""


@dataclass
class Remarks:
    """`problems` stop a run. `notes` give the places where something was mended or left out."""

    problems: list[str] = field(default_factory=list)
    notes: dict[str, list[str]] = field(default_factory=dict)
    bad_texts: set[str] = field(default_factory=set)

    def problem(self, where: str, text: str, message: str) -> None:
        self.problems.append(f"{where}: {message}")
        self.bad_texts.add(text)

    def note(self, where: str, message: str) -> None:
        self.notes.setdefault(message, []).append(where)


# The polarity of a term that is marked, but on purpose not judged.
UNJUDGED = MIXED
