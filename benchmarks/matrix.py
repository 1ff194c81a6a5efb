"""Each interface on each kind of text, as a Markdown table. docs/benchmarks.md has the method.

python benchmarks/matrix.py [--only REGEX]
"""

import os
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from functools import cache, partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas
import typer
from speed import WARM_UP, fresh, seconds, time_pipe, to_dicts
from texts import KINDS, SHUFFLED, sample

import spacy_absa
from spacy_absa.cli.main import app
from spacy_absa.lang.scripts import HAN

stack = ExitStack()


def absa(*arguments: str) -> float:
    """The command's time, in this process and so without its imports."""
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as errors:
        run = partial(app, [*arguments, "--overwrite"], standalone_mode=False)
        return seconds(lambda: run() and sys.exit(errors.getvalue()))


@cache
def answers(texts: tuple[str, ...]) -> list[Any]:
    return [*spacy_absa.analyze(fresh(), texts)]


def one_by_one(texts: list[str]) -> float:
    return seconds(to_dicts, map(fresh(), texts))


def two_processes(texts: list[str]) -> float:
    return seconds(to_dicts, fresh().pipe(texts, n_process=2))


def given_aspects(texts: list[str]) -> float:
    nlp, terms = fresh(), [{a["text"] for a in r["aspects"]} for r in answers(tuple(texts))]
    docs = (spacy_absa.make_doc(nlp, t, aspects=a) for t, a in zip(texts, terms, strict=True))
    return seconds(to_dicts, nlp.pipe(docs))


def named_categories(texts: list[str]) -> float:
    """Each has an English word and a Chinese one. Finding synonyms is part of the time."""
    english = re.findall("[a-z]{6,}", " ".join(sample(KINDS[0], 20_000)))
    chinese = [run[:2] for run in HAN.findall(" ".join(sample(KINDS[1], 20_000)))]
    nlp, pairs = fresh(), zip(dict.fromkeys(english), dict.fromkeys(chinese), strict=False)
    nlp.get_pipe("aspect_matrix").set_categories({pair[0]: pair for pair in [*pairs][:100]})
    return seconds(to_dicts, nlp.pipe(texts))


def data_frame(texts: list[str]) -> float:
    return seconds(spacy_absa.analyze_frame, fresh(), pandas.DataFrame({"text": texts}))


def analyze(texts: list[str]) -> float:
    for some in WARM_UP, texts:
        pandas.DataFrame({"text": some}).to_csv("reviews.csv", index=False)
        taken = absa("analyze", "reviews.csv", "-o", "results.jsonl", "--quotes", "csv")
    return taken


@cache
def _spark_session() -> Any:
    from pyspark.sql import SparkSession

    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    settings = dict.fromkeys(("spark.driver.bindAddress", "spark.driver.host"), "127.0.0.1")
    settings |= dict.fromkeys(("spark.ui.enabled", "spark.ui.showConsoleProgress"), "false")
    return stack.enter_context(
        SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    )


def spark(texts: list[str]) -> float:
    for some in WARM_UP, texts:
        frame = _spark_session().createDataFrame([(t,) for t in some], "text string")
        results = spacy_absa.analyze_spark(frame.repartition(2)).write.mode("overwrite")
        taken = seconds(results.parquet, "spark")
    return taken


def report(texts: list[str]) -> float:
    analyze(texts)
    return absa("report", "results.jsonl")


def finetune(texts: list[str]) -> float:
    """Two epochs, on the pipeline's own answers for labels, with its scoring and saving."""
    found = [(r["text"], a) for r in answers(tuple(texts)) for a in r["aspects"] or [{}]]
    labels = pandas.DataFrame(a | {"aspect": a.get("text"), "text": text} for text, a in found)
    labels[["text", "aspect", "start_char", "end_char", "polarity"]].to_csv("labels.csv")
    return absa("finetune", "labels.csv", "-o", "tuned", "--epochs", "2")


INTERFACES: dict[str, Callable[[list[str]], float]] = {
    "`nlp.pipe`": time_pipe,
    "`nlp(text)`": one_by_one,
    "`n_process=2`": two_processes,
    "Given aspects": given_aspects,
    "100 named categories": named_categories,
    "`analyze_frame`": data_frame,
    "`absa analyze`": analyze,
    "Spark, two workers": spark,
    "`absa report`": report,
    "`absa finetune --epochs 2`": finetune,
}


def main(size: int = 120_000, only: str = "") -> None:
    sets = {kind: sample(kind, size) for kind in (*KINDS, SHUFFLED)}
    print("| Texts a second |", *(f"{len(texts):,} {kind} |" for kind, texts in sets.items()))
    print("| --- |" + " ---: |" * len(sets))
    with stack:
        stack.callback(os.chdir, Path.cwd())
        os.chdir(stack.enter_context(TemporaryDirectory()))
        for name in filter(re.compile(only).search, INTERFACES):
            rates = [len(texts) / INTERFACES[name](texts) for texts in sets.values()]
            print(f"| {name} |", *(f"{r:,.{int(r < 100)}f} |" for r in rates), flush=True)


if __name__ == "__main__":
    typer.run(main)
