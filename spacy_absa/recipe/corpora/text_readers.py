"""Readers for the corpora that label a whole text."""

import csv
import io
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import regex

from ...files.text_files import choose_encoding, read_lines
from ...gold.labelled import Labelled
from ...results import EMOTIONS, NOT_MENTIONED

UNSEEN = "unseen"
_SMP_CLASSES = {
    "happy": "happiness",
    "angry": "anger",
    "neutral": "neutral",
    "sad": "sadness",
    "surprise": "surprise",
    "fear": "fear",
}
_AI_CHALLENGER_CLASSES = {"1": "positive", "0": "neutral", "-1": "negative", "-2": NOT_MENTIONED}
AI_CHALLENGER_CATEGORIES = (
    "location_traffic_convenience",
    "location_distance_from_business_district",
    "location_easy_to_find",
    "service_wait_time",
    "service_waiters_attitude",
    "service_parking_convenience",
    "service_serving_speed",
    "price_level",
    "price_cost_effective",
    "price_discount",
    "environment_decoration",
    "environment_noise",
    "environment_space",
    "environment_cleaness",
    "dish_portion",
    "dish_taste",
    "dish_look",
    "dish_recommendation",
    "others_overall_experience",
    "others_willing_to_consume_again",
)


def _tagged(name: str, text: str) -> list[str]:
    """The contents of each such tag, in a file that is not well-formed XML."""
    return [found.strip() for found in regex.findall(rf"(?s)<{name}\b[^>]*>(.*?)</{name}>", text)]


def _one_of(label: str, *labels: str) -> dict[str, float]:
    return {name: float(name == label) for name in labels}


def read_amazon(path: Path) -> Iterator[Labelled]:
    """Blitzer's reviews, without their titles. Four or five stars are positive."""
    for review in _tagged("review", path.read_text(encoding="utf-8")):
        (text,), (stars,) = _tagged("review_text", review), _tagged("rating", review)
        polarity = "positive" if float(stars) > 3 else "negative"
        yield Labelled(text, cats=_one_of(polarity, "negative", "positive"))


def read_shopping(path: Path) -> Iterator[Labelled]:
    """Its fruit and clothes are dev and test sets of the feedback, and so are never trained on."""
    with zipfile.Path(path, f"{path.stem}.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            polarity = "positive" if row["label"] == "1" else "negative"
            text = row["review"].lstrip("\ufeff")
            unseen = {UNSEEN: 1.0} if row["cat"] in ("水果", "衣服") else {}
            yield Labelled(text, cats=_one_of(polarity, "negative", "positive") | unseen)


def read_facts(path: Path) -> Iterator[Labelled]:
    """Plain statements: the lines of a file, or the sentences of an encyclopedic treebank."""
    content = path.read_text(encoding="utf-8")
    for text in regex.findall(r"(?m)^# text = (.+)", content) or content.split("\n"):
        yield Labelled(text, cats=_emotions({"neutral"}))


def read_hyperpartisan(articles: Path, truth: Path) -> Iterator[Labelled]:
    """Each article's title, then its body."""
    found = {a.get("id"): a.get("hyperpartisan") for a in ElementTree.parse(truth).iter("article")}
    for article in ElementTree.parse(articles).iter("article"):
        body = " ".join(" ".join(article.itertext()).split())
        label = {"true": "hyperpartisan", "false": "mainstream"}[str(found[article.get("id")])]
        text = f"{article.get('title', '')}\n{body}".strip()
        yield Labelled(text, cats=_one_of(label, "hyperpartisan", "mainstream"))


def read_ai_challenger(path: Path) -> Iterator[Labelled]:
    """The official CSV, the TSV of `0_v,...,19_v` and the review, or ASAP's sample CSV."""
    lines = io.StringIO("".join(read_lines(path, choose_encoding(path, None))), newline=None)
    if path.suffix == ".tsv":
        pairs = (line.split("\t", 1) for line in lines if line.strip())
        rows = [
            dict(zip(AI_CHALLENGER_CATEGORIES, regex.findall(r"_(-?\d)", labels), strict=True))
            | {"content": text}
            for labels, text in pairs
        ]
    else:
        rows = list(csv.DictReader(lines))
    for row in rows:
        text = row["reviewbody" if "reviewbody" in row else "content"]
        names = (name for name in AI_CHALLENGER_CATEGORIES if "content" in row or name in row)
        cats = {f"{name}#{_AI_CHALLENGER_CLASSES[row[name]]}": 1.0 for name in names}
        yield Labelled(text.strip().strip('"'), cats=cats)


def read_nlpcc(path: Path) -> Iterator[Labelled]:
    """An emotion is present unless it is F: the test file also has EN, for "said in English"."""
    for post in _tagged("Tweet", path.read_text(encoding="utf-8")):
        cats = {name: float(_tagged(name.title(), post) != ["F"]) for name in EMOTIONS}
        yield Labelled(_tagged("Content", post)[0], cats=cats)


def _emotions(present: set[str]) -> dict[str, float]:
    """A text that is only marked neutral has that polarity. Disgust leaves anger unknown."""
    cats = {name: float(name in present) for name in EMOTIONS}
    if "disgust" in present and "anger" not in present:
        del cats["anger"]
    return cats | {"neutral": 1.0} if present == {"neutral"} else cats


def read_smp(path: Path) -> Iterator[Labelled]:
    """SMP2020-EWECT, as CSV with numbered classes or as JSON with named ones."""
    classes = _SMP_CLASSES | {str(i): name for i, name in enumerate(_SMP_CLASSES.values())}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file) if path.suffix == ".csv" else json.load(file):
            yield Labelled(row["content"], cats=_emotions({classes[row["label"]]}))


def read_goemotions(path: Path, labels: Path, ekman: Path) -> Iterator[Labelled]:
    """The 27 emotions, in the makers' Ekman groups."""
    groups = json.loads(ekman.read_text(encoding="utf-8"))
    groups["happiness"] = groups.pop("joy")
    group_of = {name: group for group, names in groups.items() for name in names}
    names = [group_of.get(name, name) for name in labels.read_text(encoding="utf-8").split()]
    with path.open(encoding="utf-8", newline="") as file:
        for text, numbers, _ in csv.reader(file, delimiter="\t"):
            yield Labelled(text, cats=_emotions({names[int(n)] for n in numbers.split(",")}))


def read_brighter(path: Path) -> Iterator[Labelled]:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            row["happiness"] = row["joy"]
            yield Labelled(row["text"], cats=_emotions({name for name in row if row[name] == "1"}))
