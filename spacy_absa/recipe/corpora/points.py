"""Feedback, labelled or answered by a teacher, as labelled texts to train on."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ...gold.labelled import PARTS, Chance, Labelled, Opinion
from ...gold.locate import Label, from_labels
from ...gold.points import found_points
from ...records import KIND_OF
from ...results import ASPECTS, EMOTIONS, OPINIONS, POLARITIES, best_label
from ...themes import Theme
from .feedback import Feedback

# A teacher's opinion counts from the first chance. A category is absent below the second.
LEAST_CHANCE, LEAST_DOUBT = 0.45, 0.2
_POLARITIES = {kind: polarity for polarity, kind in KIND_OF.items()}
_MIXED = {"negative": 0.3, "neutral": 0.4, "positive": 0.3}


def likeliest(said: Feedback, least: float = LEAST_CHANCE) -> Feedback:
    """A teacher's answer in the form of the labels. Each point also keeps its `chances`."""
    terms, points = {tuple(term["span"]): term["chance"] for term in said["terms"]}, []
    for opinion in (each for each in said["opinions"] if each["chance"] >= least):
        links = opinion.get("terms", ())
        judged: list[Any] = [(a, b) for a, b, chance in links if chance * terms[a, b] >= least]
        chances = {part: opinion[part] for part in PARTS}
        point = {part: best_label(chances[part]) for part in PARTS} | {"chances": chances}
        points += [point | {"opinion": opinion["span"], "term": term} for term in judged or [None]]
    emotions = [name for name, chance in said["emotions"].items() if chance >= least]
    labels = {"sentiment": best_label(said["sentiment"]), "emotions": emotions, "points": points}
    return said | labels


def from_points(text: Feedback, categories: Collection[str]) -> Labelled:
    """A request is taken to imply a fault where its whole text is negative."""
    wish = "negative" if text["sentiment"] == "negative" else "neutral"
    labels, points = [], {}
    for point in text["points"]:
        term, opinion = (point[part] and tuple(point[part]) for part in ("term", "opinion"))
        labels.append(Label(term, opinion, _POLARITIES.get(point["kind"], wish), point["category"]))
        points[opinion] = point.get("chances") or {p: {point[p] or "": 1.0} for p in PARTS}
    record, whole = from_labels(text["text"], labels), text.get("whole") or text["text"]
    return replace(
        record,
        opinions=tuple(o._replace(point=points[o[:2]]) for o in record.opinions or ()),
        absent=frozenset(categories) - {label.category for label in labels},
        cats=_cats({text["sentiment"]: 1.0}, dict.fromkeys(text["emotions"], 1.0)),
        original=Labelled(whole) if whole != record.text else None,
    )


def from_answers(said: Feedback, categories: Collection[str]) -> Labelled:
    record, doubts = from_points(likeliest(said), categories), Counter[str]()
    for opinion in said["opinions"]:
        doubts.update({name: opinion["chance"] * p for name, p in opinion["category"].items()})
    parts = (ASPECTS, said["terms"]), (OPINIONS, said["opinions"])
    spans = ((key, span) for key, some in parts for each in some for span in each["spans"])
    return replace(
        record,
        chances=tuple(Chance._make((*span, key)) for key, span in spans),
        absent=frozenset(name for name in record.absent if doubts[name] < LEAST_DOUBT),
        cats=_cats(said["sentiment"], said["emotions"]),
    )


def _cats(sentiment: Mapping[str, float], emotions: Mapping[str, float]) -> dict[str, float]:
    mixed = sentiment.get("mixed", 0.0)
    shares = {p: min(1.0, round(sentiment.get(p, 0) + mixed * _MIXED[p], 2)) for p in POLARITIES}
    return shares | {name: emotions.get(name, 0.0) for name in EMOTIONS}


def theme_phrases(themes: Sequence[Theme], labelled: Iterable[Feedback]) -> Iterator[Labelled]:
    """Each theme's names and finer wordings as texts, like users' example phrases."""
    known = {theme.name: theme for theme in themes}
    points = (point for text in labelled for point in text["points"] if point["theme"])
    phrases = {point.get("wording") or point["theme"]: known[point["theme"]] for point in points}
    phrases |= {phrase: theme for theme in themes for phrase in (theme.name, theme.chinese)}
    for phrase, theme in phrases.items():
        point: Any = {"theme": {theme.name: 1.0}, "category": {theme.category: 1.0}}
        opinion = Opinion(0, len(phrase), "", (), point)
        yield Labelled(phrase, (), complete=False, opinions=(opinion,), all_opinions=False)


def points_of(record: Any) -> Feedback:
    """A result record in the form of the labels."""
    points = found_points(record["opinions"])
    return {"points": points, "emotions": (record["emotions"] or {"labels": []})["labels"]}
