"""This checkout against an earlier one, in turns. docs/benchmarks.md has the method.

python benchmarks/release.py EARLIER_CHECKOUT FEEDBACK_FOLDER/dev
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median

import typer
from spacy.util import minibatch

from spacy_absa.recipe.corpora.feedback import read_feedback

SHORT_BYTES = 120
TIMER = """
import json, sys, time, spacy, spacy_absa
nlp = spacy.load(sys.argv[1])
for line in sys.stdin:
    texts, alone = json.loads(line)
    start = time.perf_counter()
    for _ in map(nlp, texts) if alone else spacy_absa.analyze(nlp, texts):
        pass
    taken = time.perf_counter() - start
    time.sleep(0.05)  # Its threads spin for a while, which would slow the other side.
    print(taken, flush=True)
"""


def start(checkout: Path, pipeline: Path) -> subprocess.Popen:
    command, pipe = [sys.executable, "-c", TIMER, pipeline.resolve()], subprocess.PIPE
    variables = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    return subprocess.Popen(command, 1, None, pipe, pipe, cwd=checkout, env=variables, text=True)


def seconds(timer: subprocess.Popen, texts: list[str], alone: bool) -> float:
    print(json.dumps([texts, alone]), file=timer.stdin)
    return float(timer.stdout.readline())


def main(earlier: Path, sets: Path, pipeline: Path = Path("absa_zh_en"), turns: int = 5) -> None:
    files = sorted(sets.glob("*/texts.jsonl.xz"))
    texts = sorted({line["text"] for file in files for line in read_feedback(file)})
    Random(0).shuffle(texts)
    short = [text for text in texts[::-1] if len(text.encode()) <= SHORT_BYTES]
    cases = {"Batches": (texts, 500, False), "One short text": (short, 100, True)}
    with start(earlier, earlier / "absa_zh_en") as theirs, start(Path(), pipeline) as ours:
        for name, (some, size, alone) in cases.items():
            _, *rounds = (  # The first warms them up.
                [1000 * seconds(timer, batch, alone) / size for timer in (theirs, ours)]
                for batch in minibatch(some[: size * (turns + 1)], size)
            )
            old, new = map(median, zip(*rounds, strict=True))
            ratio = median(a / b for a, b in rounds)
            print(f"{name}: {new:.2f} ms a text, against {old:.2f}. {ratio:.2f}× as fast.")


if __name__ == "__main__":
    typer.run(main)
