"""Hard inputs and long runs, on Linux. docs/benchmarks.md has the method.

python benchmarks/stress.py growth
python benchmarks/stress.py long-run
"""

import multiprocessing
import resource
import time
from collections.abc import Callable
from contextlib import nullcontext
from itertools import cycle, islice
from pathlib import Path

import regex
import spacy
import typer
from spacy.util import minibatch
from texts import SHORT_CHINESE, sample

from spacy_absa import make_doc
from spacy_absa.analysis import answers

app = typer.Typer(add_completion=False)
MEMORY_CAP, SECONDS_CAP = 6 * 2**30, 600


def _run_on(kind: str, pattern: str, joint: str, length: int) -> str:
    words = regex.findall(pattern, " ".join(sample(kind, 10**5)))[:1500]
    return joint.join(islice(cycle(words), length))[:length]


# The larger size of each case, and its text of any size.
CASES: dict[str, tuple[int, Callable[[int], str]]] = {
    "endless English sentence": (100_000, lambda n: _run_on("news articles", "[a-z]+", " ", n)),
    "endless Chinese sentence": (30_000, lambda n: _run_on("Chinese reviews", r"\p{Han}", "", n)),
    "aspects found": (1000, lambda n: "the soup was cold, " * n),
    "aspects given": (1000, lambda n: ", ".join(f"part{i} is good" for i in range(n))),
    "Latin with no spaces": (10**6, lambda n: _run_on("news articles", "[a-z]", "", n)),
    "Chinese with no spaces": (333_000, lambda n: _run_on("Chinese reviews", r"\S", "", n)),
    **{f"{char!r} repeated": (30_000, char.__mul__) for char in "a好,😀 \n"},
}


def resident_mb() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() // 2**20


def _seconds(nlp, case: str, size: int) -> dict[str, float]:
    """The time of each step."""
    text = CASES[case][1](size)
    aspects = [f"part{i}" for i in range(size)] if case == "aspects given" else None
    steps = [("tokenizer", lambda text: make_doc(nlp, text, aspects=aspects)), *nlp.pipeline]
    seconds, value = {}, text
    for name, step in [*steps, ("results", answers)]:
        start = time.perf_counter()
        value = step(value)
        seconds[name] = time.perf_counter() - start
    return seconds


def _grow(case: str) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))
    nlp, size = spacy.load("absa_zh_en"), CASES[case][0]
    _, small, large = (_seconds(nlp, case, n) for n in (min(size // 10, 1000), size // 10, size))
    total, peak = sum(large.values()), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    # A step that takes under a fiftieth of the time is too quick to compare.
    ratios = {name: large[name] / small[name] for name in large if large[name] > total / 50}
    worst = max(ratios, key=ratios.__getitem__)
    print(
        f"| {case} | {size:,} | {total:.1f} | {total / sum(small.values()):.1f}× | "
        f"{worst}, {ratios[worst]:.1f}× | {peak:,} |",
        flush=True,
    )


@app.command()
def growth(only: str = "") -> None:
    """Each case at two sizes, tenfold apart, in a process with capped memory and time."""
    for case in (name for name in CASES if regex.search(only, name)):
        process = multiprocessing.Process(target=_grow, args=(case,))
        process.start()
        process.join()
        if process.exitcode:
            print(f"| {case} | failed |")


@app.command()
def long_run(n_texts: int = 200_000, zones: bool = False) -> None:
    """Distinct short texts, each with a word of its own, as order numbers and names are."""
    texts = [*sample("English sentences", 10**6), *sample(SHORT_CHINESE, 10**6)]
    short = sorted(texts, key=lambda text: len(text.encode()))[:500]
    nlp = spacy.load("absa_zh_en")
    stream = (f"{text} no{i}" for i, text in enumerate(islice(cycle(short), n_texts)))
    for number, part in enumerate(minibatch(stream, n_texts // 10), start=1):
        start = time.perf_counter()
        for request in minibatch(part, 1000) if zones else [part]:
            with nlp.memory_zone() if zones else nullcontext():
                for doc in nlp.pipe(request):
                    answers(doc)
        rate = len(part) / (time.perf_counter() - start)
        print(f"{number * len(part):,}: {rate:.0f} a second, {resident_mb()} MB", flush=True)


if __name__ == "__main__":
    app()
