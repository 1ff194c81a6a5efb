"""The pipeline beside its peers, in alternating runs. docs/benchmarks.md has the method.

python benchmarks/speed.py peers --setfit training/setfit
python benchmarks/speed.py {latency,lengths,peak,start}
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import bert
import setfit_absa
import spacy
import torch
import typer
from texts import KINDS, SHORT_CHINESE, SHUFFLED, restaurants, sample, shuffled

from spacy_absa.kernels.int8 import Int8Linear, IntegerWeights, cpu_kernels
from spacy_absa.models.encoder import get_shim

app = typer.Typer(add_completion=False)
WHOLE_TEXT = ["aspect_matrix", "topic_sentiment", "codeswitch_emotion"]
WARM_UP = ["Warm-up: lovely view, awful chairs. 风景很美"] * 32
FIRST_RESULT = """
import json, os, resource, sys, spacy, torch
if texts := json.load(sys.stdin):
    for doc in spacy.load("absa_zh_en").pipe(texts):
        doc._.aspect_sentiments
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, flush=True)
os._exit(0)
"""


def seconds(function: Callable[..., Any], *arguments: Any) -> float:
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def medians(timers: dict[str, Callable[[], float]], runs: int) -> dict[str, float]:
    rounds = [[timer() for timer in timers.values()] for _ in range(runs)]
    return dict(zip(timers, map(median, zip(*rounds, strict=True)), strict=True))


def to_dicts(docs: Iterable[Any]) -> None:
    for doc in docs:
        results = [*doc._.aspect_sentiments, *doc._.opinions]
        if matrix := doc._.aspect_matrix:
            results += [*matrix.values(), *doc._.topics, doc._.sentiment, doc._.emotions]
        for result in results:
            result.to_dict()


def fresh(exclude: Iterable[str] = ()) -> Any:
    """A pipeline that has seen none of the words, but has its kernels ready."""
    nlp = spacy.load("absa_zh_en", exclude=[*exclude])
    to_dicts(nlp.pipe(WARM_UP))
    to_dicts([nlp(WARM_UP[0])])
    return nlp


def time_pipe(texts: list[str], exclude: Iterable[str] = ()) -> float:
    return seconds(to_dicts, fresh(exclude).pipe(texts))


@app.callback()
def set_up(threads: int = 2) -> None:
    torch.set_num_threads(threads)
    print(f"{threads} threads. Kernels:", *(kernel.__name__ for kernel in cpu_kernels()))


@app.command()
def peers(setfit: Path | None = None, runs: int = 3) -> None:
    """Sentences a second. `setfit` is the folder that setfit_absa.py saved."""
    records = [record for record in restaurants() if record.aspects]
    texts = [record.text for record in records]
    timers = {
        "every component": partial(time_pipe, texts),
        "aspects and opinions": partial(time_pipe, texts, WHOLE_TEXT),
    }
    for name, run in {"reference": bert.reference(), "int8 BERT": bert.int8_one_pass()}.items():
        run(records[:32])
        timers[name] = partial(seconds, run, records)
    if setfit:
        model = setfit_absa.load_trained(setfit)
        timers["SetFitABSA"] = partial(seconds, model.predict, texts)
    found = medians(timers, runs)
    for name, taken in found.items():
        ratios = (f"{taken / found[ours]:.1f}×" for ours in [*found][:2])
        print(f"{name}: {len(texts) / taken:.2f} sentences/s. Ours are", " and ".join(ratios))


@app.command()
def latency(every: int = 1, block: int = 20) -> None:
    """The median time of one sentence. The two sides take turns, a block at a time."""
    records = [record for record in restaurants() if record.aspects][::every]
    nlp, run = fresh(), bert.reference()
    run(records[:2])
    ours, theirs = [], []
    for some in spacy.util.minibatch(records, block):
        ours += [seconds(to_dicts, map(nlp, [record.text])) for record in some]
        theirs += [seconds(run, [record]) for record in some]
    ours, theirs = 1000 * median(ours), 1000 * median(theirs)
    print(f"nlp(text): {ours:.1f} ms. Reference: {theirs:.0f} ms, {theirs / ours:.1f}×")


@app.command()
def lengths(size: int = 40_000, runs: int = 3) -> None:
    """Characters a second on long and on shuffled texts, against short ones."""
    for kinds in ("English sentences", "news articles"), (SHORT_CHINESE, "Chinese reviews"):
        sets = {kind: sample(kind, size) for kind in kinds}
        sets["both shuffled"] = shuffled(*(sample(kind, size // 2) for kind in kinds))
        found = medians({name: partial(time_pipe, texts) for name, texts in sets.items()}, runs)
        rates = {name: sum(map(len, sets[name])) / taken for name, taken in found.items()}
        for name, rate in rates.items():
            print(f"{name}: {rate:,.0f} characters/s, {rate / rates[kinds[0]]:.0%}")
    sets = {kind: sample(kind, size // len(KINDS)) for kind in KINDS}
    sets[SHUFFLED] = sample(SHUFFLED, size)
    found = medians({name: partial(time_pipe, texts) for name, texts in sets.items()}, runs)
    together = found.pop(SHUFFLED)
    print(f"{SHUFFLED}: {sum(found.values()) / together:.0%} of the rate of each kind alone")


@app.command()
def peak(runs: int = 5) -> None:
    """The encoder's int8 operations a second, against those of one large bare product."""
    nlp = fresh()
    encoder, docs = nlp.get_pipe("encoder"), [*map(nlp.make_doc, sample(KINDS[0], 20_000))]
    layers = [m for m in get_shim(encoder.model).module.modules() if isinstance(m, Int8Linear)]
    rows = len(encoder.model.attrs["pieces"].of_docs(docs).ids) + len(docs)
    weights = IntegerWeights(torch.ones(2048, 2048, dtype=torch.int8), *torch.ones(2, 2048))
    timers = {
        "encoder": partial(seconds, encoder.predict, docs),
        "bare": partial(seconds, weights.sums_of_bytes, torch.ones(4096, 2048, dtype=torch.uint8)),
    }
    found = medians(timers, runs)
    ours = 2 * rows * sum(layer.weight.numel() for layer in layers) / found["encoder"] / 1e9
    best = 2 * 4096 * 2048**2 / found["bare"] / 1e9
    print(f"The encoder: {ours:.0f} of {best:.0f} billion operations a second, {ours / best:.0%}")


@app.command()
def start(runs: int = 9) -> None:
    """Time to the first result, and peak memory after 1,000 reviews, in new processes."""

    def run(texts: list[str]) -> str:
        command = [sys.executable, "-c", FIRST_RESULT]
        return subprocess.check_output(command, input=json.dumps(texts), text=True).strip()

    inputs = {"imports": [], "first result": ["这个keyboard很nice，但是电池太差了"]}
    found = medians({name: partial(seconds, run, texts) for name, texts in inputs.items()}, runs)
    base, ours = found.values()
    print(f"First result: {ours:.2f} s, {ours / base:.2f}× the imports' {base:.2f} s, {run([])} MB")
    for kind in KINDS[:2]:
        print(f"1,000 {kind}: {run(sample(kind, 10**7)[:1000])} MB")


if __name__ == "__main__":
    app()
