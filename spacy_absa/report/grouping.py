"""Grouping phrases that mean the same, by a pipeline's own vectors."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ..files.word_tables import KINDS, Groups
from ..lang.scripts import HAN
from ..pipeline.phrases import PhraseVectors
from .tally import spelling_key

# The least cosines, chosen on assets/term_pairs/dev*.tsv. A translation or a plural may lie further
# off than a synonym. Two opinions also need the same core, or 太大 would join 太小.
SAME_TERM, TRANSLATED_TERM, INFLECTED_TERM = 0.89, 0.81, 0.7
SAME_OPINION, SAME_CORE = 0.85, 0.8
# Of each kind. Rarer phrases are grouped by their spelling alone.
MAX_COMPARED = 25_000
_BLOCK = 256
_ENDING = re.compile("(?<=[a-z]{2})(ies|es|s|e|y)$")

# For some phrases and some others, by their places: how far above its least each pair's cosine is.
Margins = Callable[[Any, Any], Any]


def margins(vectors: PhraseVectors, phrases: Sequence[str], kind: str) -> Margins:
    meanings = vectors.meanings(phrases)
    if kind == "term":
        chinese = np.array([bool(HAN.search(phrase)) for phrase in phrases])
        _, stems = np.unique([_ENDING.sub("", phrase) for phrase in phrases], return_inverse=True)

        def of_terms(a: Any, b: Any) -> Any:
            least = np.where(chinese[a, None] == chinese[b], SAME_TERM, TRANSLATED_TERM)
            least[stems[a, None] == stems[b]] = INFLECTED_TERM
            return meanings[a] @ meanings[b].T - least

        return of_terms
    cores = vectors.cores(phrases, meanings)
    return lambda a, b: np.minimum(
        meanings[a] @ meanings[b].T - SAME_OPINION, cores[a] @ cores[b].T - SAME_CORE
    )


def choose_leaders(size: int, margin: Margins) -> list[int]:
    """In order, each phrase joins the nearest earlier leader that is near enough, or else leads.

    Nothing joins a follower, so no chain of neighbours can link two things that differ.
    """
    leader_of = np.arange(size)
    for start in range(0, size, _BLOCK):
        block = np.arange(start, min(start + _BLOCK, size))
        others = np.flatnonzero(leader_of[: block[-1] + 1] == np.arange(block[-1] + 1))
        near = margin(block, others)
        first = len(others) - len(block)
        for i, phrase in enumerate(block):
            earlier = near[i, : first + i]
            if len(earlier) and earlier[best := earlier.argmax()] >= 0:
                leader_of[phrase] = others[best]
                near[:, first + i] = -1
    return leader_of.tolist()


def group_phrases(
    vectors: PhraseVectors, counts: Mapping[tuple[str, str], int], given: Groups
) -> Groups:
    """A group for each kind and spelling, named by its commonest spelling unless it is `given`."""
    forced = {(kind, spelling_key(spelling)): group for (kind, spelling), group in given.items()}
    groups: Groups = {}
    for kind in KINDS:
        spellings: dict[str, Counter[str]] = {}
        for (its_kind, spelling), count in counts.items():
            if its_kind == kind:
                spellings.setdefault(spelling_key(spelling), Counter())[spelling] = count
        keys = sorted(spellings, key=lambda key: (-spellings[key].total(), len(key), key))
        leaders = [*range(len(keys))]
        if any((kind, key) not in forced for key in keys):
            compared = [key or "_" for key in keys[:MAX_COMPARED]]
            leaders[:MAX_COMPARED] = choose_leaders(len(compared), margins(vectors, compared, kind))
        for key, leader in zip(keys, map(keys.__getitem__, leaders), strict=True):
            group = forced.get((kind, key)) or forced.get((kind, leader))
            for spelling in spellings[key]:
                own = given.get((kind, spelling.strip())) or group
                groups[kind, spelling] = own or spellings[leader].most_common(1)[0][0].strip()
    return groups
