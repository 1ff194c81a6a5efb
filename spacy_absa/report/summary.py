"""The sentences that a report opens on. script/summary.js does the same for a view."""

from collections.abc import Iterator, Sequence
from typing import Any

from .figures import Figure, Figures
from .lines import Line, is_quoted
from .words import Words, fixed, percent

NAMED = 3


def summarise(figures: Figures, periods: Sequence[str], say: Words) -> list[tuple[str, str]]:
    """Each topic with what there is to say on it. `periods` are their names."""
    topics = {
        "first": _first(figures, say),
        "rising": _rising(figures, periods, say),
        "worst": _worst(figures, say),
        "asked": _commonest("asked", figures.ranked("request"), say),
        "liked": _commonest("liked", figures.ranked("praise"), say),
    }
    said = ((topic, say("space").join(sentences)) for topic, sentences in topics.items())
    return [(say(f"topic_{topic}"), text) for topic, text in said if text]


def _name(line: Line) -> str:
    """Plain text has no other way to set a name off."""
    return line.name if is_quoted(line.name) else f"“{line.name}”"


def _counted(figure: Figure) -> dict[str, Any]:
    return {
        "name": _name(figure.line),
        "share": percent(figure.share.value),
        "n": figure.share.part,
    }


def _commonest(key: str, ranked: Sequence[Figure], say: Words) -> Iterator[str]:
    yield say(key, **_counted(ranked[0])) if ranked else say(f"{key}_none")
    if others := [say("with_share", **_counted(figure)) for figure in ranked[1:NAMED]]:
        yield say("next", list=say("and").join(others), n=len(others))


def _first(figures: Figures, say: Words) -> Iterator[str]:
    yield from _commonest("first", figures.ranked("complaint"), say)
    for figure, stars in figures.costly()[:1]:
        means = {"inside": fixed(stars.inside, 1), "outside": fixed(stars.outside, 1)}
        yield say("costliest", name=_name(figure.line), **means)


def _rising(figures: Figures, periods: Sequence[str], say: Words) -> Iterator[str]:
    rising = figures.rising()
    for figure in rising[:NAMED]:
        assert figure.rise
        start, before, after = figure.rise
        levels = {"before": percent(before.value), "after": percent(after.value)}
        yield say("rose", name=_name(figure.line), period=periods[start], **levels)
    if rising[NAMED:]:
        yield say("rose_too", n=len(rising) - NAMED)
    if not rising and sum(map(bool, figures.by_period)) > 1:
        yield say("rose_none")


def _worst(figures: Figures, say: Words) -> Iterator[str]:
    named = [product for product in figures.products if product.name]
    if len(named) < 2 or not named[0].complaining.part:
        return
    everyone = figures.totals["complaint"].share
    sure = next((product for product in named if not product.is_uncertain), None)
    is_clear = sure and sure.complaining.is_above(everyone.without(sure.complaining))
    worst = sure if sure and is_clear else named[0]
    own, rest = percent(worst.complaining.value), percent(everyone.without(worst.complaining).value)
    yield say("worst" if is_clear else "worst_unsure", product=worst.name, share=own, rest=rest)
    if worst.worst:
        yield say("worst_for", name=_name(worst.worst[0]))
