"""Tagged regions of a text and the relations between them, as annotation tools save them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..errors import MALFORMED
from ..files.cells import name_key
from .entries import NAMES, Entry, Quoted, Remarks
from .polarities import named_polarity

Json = dict[str, Any]

UNFINISHED = "Left out, as it has no finished annotation"
WHOLE_TEXT = "A label of the whole text was left out"


class Relation(NamedTuple):
    """Its direction says nothing, as teams draw it either way."""

    ends: set[Quoted | None]
    tags: Sequence[str]


class _Said(NamedTuple):
    is_opinion: bool
    polarities: list[str]
    others: list[str]


@contextmanager
def naming_faults(where: str, remarks: Remarks) -> Iterator[None]:
    """A malformed task is a bad label, named by its place like any other."""
    try:
        yield
    except MALFORMED as error:
        remarks.problem(where, "", f"it is malformed ({type(error).__name__}: {error}).")


def text_at(task: Json, key: str) -> str:
    if not isinstance(text := task[key], str):
        raise TypeError(f"its {key} is {text!r:.60}")
    return text


def region_entries(
    where: str, text: str, tags: Mapping[Quoted, Sequence[str]], relations: Sequence[Relation]
) -> Iterator[Entry]:
    """An aspect with no polarity of its own takes its relation's, or else its opinion's."""
    said = {region: _read_tags(names) for region, names in tags.items()}
    opinions = [region for region in said if said[region].is_opinion]
    links = [
        (region, opinion, _read_tags(relation.tags).polarities or said[opinion].polarities)
        for relation in relations
        for opinion in opinions
        for region in relation.ends
        if opinion in relation.ends and region in said and not said[region].is_opinion
    ]
    yield Entry(where, text)
    for region, (is_opinion, polarities, others) in said.items():
        if any(opinion == region for _, opinion, _ in links):
            continue
        own = {opinion: lent for aspect, opinion, lent in links if aspect == region}
        borrowed = [polarity for lent in own.values() for polarity in lent][:1]
        # With no polarity that we know, the label may be one that --polarity-map explains.
        category = others[-1] if others and (polarities or borrowed or len(others) > 1) else ""
        aspect, itself = (None, region) if is_opinion else (region, None)
        judges: list[Quoted | None] = [*own]
        for judge in judges or [itself]:
            given, judging = (own.get(judge), (judge,)) if judge else (None, ())
            for polarity in polarities or given or borrowed or others[:1] or [""]:
                yield Entry(where, text, aspect, polarity, judging, category)


def _read_tags(tags: Iterable[str]) -> _Said:
    """One tag may say two things, as FOOD-POS does."""
    is_opinion, polarities, others = False, [], []
    for tag in tags:
        both = re.fullmatch(r"(?i)(?!non\b|not\b|very\b)(.+?)\s*[-_:#/]\s*(\w+)", tag)
        for part in both.groups() if both and named_polarity(both[2]) else [tag]:
            if name_key(part) in NAMES["opinion"]:
                is_opinion = True
            elif named_polarity(part) or re.fullmatch(r"[+-]?\d", part):
                polarities.append(part)
            elif name_key(part) not in NAMES["aspect"]:
                others.append(part)
    return _Said(is_opinion, polarities, others)
