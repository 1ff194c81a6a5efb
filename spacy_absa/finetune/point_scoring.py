"""How a text's found opinions compare with its labelled ones."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..gold.points import Point, found_points, gold_points, matched_points
from ..records import KIND_OF
from ..results import ASPECTS, get_opinions, plain

NOT_FOUND, NOT_LABELLED = "not found", "not labelled"
_NAMED = ("theme", "category")
# A part of a whole, each of which is summed over the texts.
Shares = dict[str, tuple[float, float]]


class Pair(NamedTuple):
    """A point that is labelled, found, or both."""

    labelled: Point | None
    found: Point | None


def pair_points(gold: Doc, doc: Doc, has_kinds: bool) -> list[Pair]:
    """Labels with no kinds can't tell a request, so then the polarity stands for the kind.

    What is said of a term that is labelled with no opinion counts neither for nor against.
    """

    def with_kind(point: Point) -> Point:
        return point | {"kind": (has_kinds and point["kind"]) or KIND_OF.get(point["polarity"])}

    labelled = [*map(with_kind, gold_points(gold))]
    found = [*map(with_kind, found_points(plain(get_opinions(doc))))]
    pairs = [*map(Pair._make, matched_points(labelled, found))]
    missed = [point for point in labelled if all(point != pair.labelled for pair in pairs)]
    unsaid: set[Any] = {(span.start_char, span.end_char) for span in gold.spans[ASPECTS]}
    unsaid -= {point["term"] for point in labelled}
    extra = [p for p in found if p["term"] not in unsaid and all(p != f for _, f in pairs)]
    # One of another kind in the same place is one mistake, not two.
    places = ([point | {"kind": None, "point": point} for point in x] for x in (missed, extra))
    for one, other in matched_points(*places):
        pairs.append(Pair(one["point"], other["point"]))
        missed.remove(one["point"])
        extra.remove(other["point"])
    pairs += [Pair(point, None) for point in missed] + [Pair(None, point) for point in extra]
    return [pair for pair in pairs if not pair.labelled or pair.labelled["kind"]]


def point_shares(pairs: list[Pair]) -> Shares:
    right = [(a, b) for a, b in pairs if a and b and a["kind"] == b["kind"]]
    shares: Shares = {}
    for kind in ("complaint", "praise", "request"):
        name, both = kind.capitalize(), sum(a["kind"] == kind for a, _ in right)
        gold, found = (sum(p["kind"] == kind for pair in pairs if (p := pair[i])) for i in (0, 1))
        if kind == "complaint":
            shares |= {f"{name} precision": (both, found), f"{name} recall": (both, gold)}
        shares[f"{name} F1"] = both, (gold + found) / 2
    for part in _NAMED:
        same = [a[part] == b[part] for a, b in right if a[part]]
        shares[f"{part.capitalize()} accuracy, of found opinions"] = sum(same), len(same)
    return shares


def point_mistakes(pairs: list[Pair]) -> Iterator[tuple[Point, str, str, str, float | None]]:
    """Each point that is wrong, the part of it that is, both answers, and the confidence."""
    for labelled, found in pairs:
        kinds = (
            labelled["kind"] if labelled else NOT_LABELLED,
            found["kind"] if found else NOT_FOUND,
        )
        if kinds[0] != kinds[1]:
            yield (
                labelled or found or {},
                "kind",
                *kinds,
                round(found["confidence"], 3) if found else None,
            )
        elif labelled and found:
            wrong = (part for part in _NAMED if labelled[part] not in ("", found[part]))
            yield from ((labelled, part, labelled[part], found[part], None) for part in wrong)
