"""`absa finetune` on 150 reviews of a corpus in DMASTE's format, scored on its test file.

python benchmarks/finetune.py train.txt test.txt --kept 300 --half
"""

import argparse
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import spacy
import srsly
from msgspec.structs import replace
from spacy.tokens import DocBin

from spacy_absa.cli.main import app
from spacy_absa.finetune.scoring import Assessment
from spacy_absa.labels.loading import gold_docs
from spacy_absa.lang.scripts import HAN
from spacy_absa.recipe.corpora.detokenize import detokenize
from spacy_absa.recipe.corpora.prepare import read_listing
from spacy_absa.recipe.corpora.readers import read_triplets
from spacy_absa.recipe.evaluation.evaluate import evaluate_split

OTHER_LANGUAGE = {
    False: ["dimabsa_restaurant", "zhijiang"],
    True: ["semeval14_restaurant", "semeval14_laptop"],
}


def read(path: Path, size: int) -> list:
    records = [*read_triplets(path)]
    records = Random(0).sample(records, min(size, len(records)))
    return [detokenize(record) if HAN.search(record.text) else record for record in records]


def tune(base, records: list, folder: Path, *options: str) -> tuple:
    labels = folder.with_suffix(".spacy")
    DocBin(docs=gold_docs(base, records, complete=True)).to_disk(labels)
    start = time.perf_counter()
    app(["finetune", str(labels), "-o", str(folder), *options], standalone_mode=False)
    return time.perf_counter() - start, spacy.load(folder)


def compare(name: str, before: float, after: float) -> None:
    print(f"> {name}: {100 * before:.1f} to {100 * after:.1f} ({100 * (after - before):+.1f})")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("train", type=Path)
parser.add_argument("test", type=Path)
parser.add_argument("--limit", type=int, default=1000, help="How many test texts to score.")
parser.add_argument("--kept", type=int, help="Score this many texts of the prepared dev corpora.")
parser.add_argument("--half", action="store_true", help="Also tune on half the labels.")
arguments = parser.parse_args()

base, records = spacy.load("absa_zh_en"), read(arguments.train, 150)
golds = [*gold_docs(base, read(arguments.test, arguments.limit), complete=True)]
before = Assessment(base, golds).estimates
start = time.perf_counter()
[*base.pipe(record.text for record in islice(cycle(records), 512))]
ten_thousand = (time.perf_counter() - start) * 10_000 / 512
with TemporaryDirectory() as scratch:
    seconds, tuned = tune(base, records, Path(scratch, "whole"), "--complete")
    print(f"> Time: {seconds:.0f} s, {seconds / ten_thousand:.2f} times that of analysing 10,000")
    name = "Term + polarity F1"
    compare(name, before[name].value, Assessment(tuned, golds).estimates[name].value)
    if arguments.kept:
        listing = read_listing(srsly.read_yaml("configs/corpora.yml"))
        names = OTHER_LANGUAGE[bool(HAN.search(records[0].text))] + [
            "zhijiang",
            "semeval14_restaurant",
        ]
        tuned.config["paths"] = base.config["paths"]
        old, new = (
            evaluate_split(nlp, {n: listing[n] for n in names}, "dev", arguments.kept)
            for nlp in (base, tuned)
        )
        for corpus in old:
            keys = ("polarity_acc", "term_f", "aspect_f") if corpus in names[:2] else ()
            for key in (*keys, "category_f"):
                if old[corpus][key]:
                    compare(f"{corpus}, {key}", old[corpus][key], new[corpus][key])
    if arguments.half:
        rng = Random(0)
        halved = [
            replace(r, aspects=tuple(a for a in r.aspects if rng.random() < 0.5), opinions=None)
            for r in records
        ]
        _, tuned = tune(base, halved, Path(scratch, "half"))
        after = Assessment(tuned, golds).estimates
        compare("Term F1, from half the labels", before["Term F1"].value, after["Term F1"].value)
