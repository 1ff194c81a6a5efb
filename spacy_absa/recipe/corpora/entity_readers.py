"""Readers for the corpora that judge named things, often two in one text."""

import ast
import csv
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from ...given import find_term
from ...gold.jsonl import read_records as read_jsonl  # noqa: F401
from ...gold.labelled import Aspect, Labelled, polarity_of
from ...results import POLARITIES, overall

_PLACES = "Ashby Bexley Camden Dalston Epping Fulham Hendon Ilford Kilburn Leyton Morden Pinner"


def _named(text: str, polarities: dict[str, str]) -> Labelled:
    """Each name, where it first stands."""
    found = ((find_term(name, text), polarity) for name, polarity in polarities.items())
    aspects = (Aspect(*places[0], polarity_of(polarity)) for places, polarity in found if places)
    return Labelled(text, tuple(sorted(aspects)), complete=False)


def read_sentihood(path: Path) -> Iterator[Labelled]:
    """Its two placeholders get names. A place that no opinion judges is neutral."""
    rng = Random(0)
    for row in json.loads(path.read_bytes()):
        text, polarities = row["text"].strip(), {}
        for number, name in enumerate(rng.sample(_PLACES.split(), 2), start=1):
            own = (o for o in row["opinions"] if o["target_entity"] == f"LOCATION{number}")
            text = text.replace(f"LOCATION{number}", name)
            polarities[name] = overall(o["sentiment"].lower() for o in own)
        yield _named(text, polarities)


def read_sentfin(path: Path) -> Iterator[Labelled]:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            try:
                yield _named(row["Title"], ast.literal_eval(row["Decisions"]))
            except SyntaxError:  # A name with an apostrophe
                continue


def read_finentity(path: Path) -> Iterator[Labelled]:
    for row in json.loads(path.read_bytes()):
        yield _named(row["content"], {tag["value"]: tag["label"] for tag in row["annotations"]})


def read_newsmtsc(path: Path) -> Iterator[Labelled]:
    """Its polarities are 2, 4 and 6."""
    for row in map(json.loads, path.read_bytes().splitlines()):
        said = {t["mention"]: POLARITIES[int(t["polarity"]) // 2 - 1] for t in row["targets"]}
        yield _named(row["sentence_normalized"], said)
