"""Made-up results with kinds, themes and vectors, which need no pipeline."""

import datetime
import json
import random
import zlib
from pathlib import Path

import numpy as np
from helpers import result

from spacy_absa.themes import encode_vectors

KINDS = {"-": "complaint", "+": "praise", "?": "request", "0": "lukewarm"}


def direction(place):
    """Of some names joined by +. Those that share no name are far apart."""
    seeds = (zlib.crc32(name.encode()) for name in place.split("+"))
    total = sum(np.random.default_rng(seed).normal(size=64) for seed in seeds)
    return total / np.linalg.norm(total)


def review(*points, **fields):
    """A point is a kind's sign, a theme or nothing, and if wanted |its words|its vector's place."""
    cut = [(point[0], *point[1:].split("|")) for point in points]
    cut = [(sign, theme, *rest, *[theme] * (2 - len(rest))) for sign, theme, *rest in cut]
    said = (f"{sign.replace('?', '0')}!{words}" for sign, _, words, _ in cut)
    record = result(", ".join(words for _, _, words, _ in cut) or "It came on Tuesday", *said)
    for opinion, (sign, theme, _, place) in zip(record["opinions"], cut, strict=True):
        (vector,) = encode_vectors(direction(place)[None])
        opinion |= {"kind": KINDS[sign], "theme": theme or None, "vector": vector}
    return record | {"row": None, "fields": fields}


def write_results(name, records):
    rows = (record | {"row": record["row"] or i} for i, record in enumerate(records, start=2))
    Path(name).write_text("\n".join(map(json.dumps, rows)), "utf-8")


def ranked(report, key="complaints"):
    return {line["theme"]: line["rows"] for line in report[key]}


def a_year(size=1500):
    """Slow delivery rises in September, crashes come and go in April, and the watch does worst."""
    rng, records = random.Random(0), []
    for i in range(size):
        day = datetime.date(2026, 1, 1) + datetime.timedelta(rng.randrange(365))
        product = "Lamp" if i < 4 else rng.choice(["Kettle", "Watch", "Laptop"])
        chances = {
            "-slow delivery": 0.3 if day.month >= 9 else 0.05,
            "-app crashes": 0.5 if day.month == 4 else 0.02,
            "-battery drains fast": {"Watch": 0.5, "Lamp": 1}.get(product, 0.04),
            "-bad overall|never again": 0.05,
            "?dark mode": 0.06,
            "+good value": 0.3,
            "+easy to use": 0.2,
        }
        points = [point for point, chance in chances.items() if rng.random() < chance]
        stars = max(1, rng.randint(4, 5) - 2 * sum(point[0] == "-" for point in points))
        records.append(review(*points, stars=stars, date=str(day), product=product))
    return records
