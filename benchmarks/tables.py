"""`absa analyze`, on your own reviews: one on each line of a UTF-8 file.

python benchmarks/tables.py {speed,memory,rows,kills} reviews.txt
"""

import argparse
import os
import random
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas

ABSA = [sys.executable, "-m", "spacy_absa.cli.main"]
FORMATS = ("csv", "xlsx", "jsonl", "parquet")


def write_table(texts: list[str], size: int, suffix: str) -> str:
    rng = random.Random(0)
    frame = pandas.DataFrame(
        {
            "order": f"{i:018}",
            "date": f"2026-{rng.randint(1, 12):02}-{rng.randint(1, 28):02} 10:{i % 60:02}:00",
            "shop": f"shop {rng.randrange(200)}",
            "stars": rng.randint(1, 5),
            "review": text,
        }
        for i, text in enumerate(islice(cycle(texts), size))
    )
    name = f"in{size}.{suffix}"
    if suffix == "jsonl":
        frame.to_json(name, orient="records", lines=True, force_ascii=False)
    elif suffix == "txt":
        Path(name).write_text("\n".join(frame["review"]), "utf-8")
    else:
        getattr(frame, "to_" + suffix.replace("xlsx", "excel"))(name, index=False)
    return name


def absa(*arguments: str) -> str:
    """Run the command in a process of its own, and give its time and peak memory."""
    peak = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True)\n"
    peak += "u = r.getrusage(r.RUSAGE_CHILDREN)\n"
    peak += "print(f'{u.ru_utime + u.ru_stime:.0f} s of CPU time, {u.ru_maxrss // 1024}')"
    start = time.perf_counter()
    command = [sys.executable, "-c", peak, *ABSA, *arguments, "--overwrite"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return f"{time.perf_counter() - start:.0f} s, {done.stdout.strip()} MB"


def time_pipe(nlp, texts: list[str]) -> float:
    start = time.perf_counter()
    for _ in nlp.pipe(texts):
        pass
    return time.perf_counter() - start


def speed(texts: list[str], size: int = 2000) -> None:
    """In this process, after start-up. nlp.pipe runs on its own copy, on the same new texts."""
    import spacy

    from spacy_absa.cli.main import app

    def analyze(some: list[str], suffix: str) -> float:
        name, start = write_table(some, len(some), suffix), time.perf_counter()
        app(["analyze", name, "-o", f"out.{suffix}", "--overwrite"], standalone_mode=False)
        return time.perf_counter() - start

    nlp = spacy.load("absa_zh_en")
    for i, suffix in enumerate(FORMATS):
        time_pipe(nlp, texts[-20:])
        analyze(texts[-20:], suffix)
        some = texts[i * size :][:size]
        seconds, alone = analyze(some, suffix), time_pipe(nlp, some)
        print(
            f"{suffix} to {suffix}: {size / seconds:.0f} rows/s, {alone / seconds:.0%} of nlp.pipe"
        )


def memory(texts: list[str]) -> None:
    for size in (5_000, 50_000):
        assert len({*texts[:size]}) == size, f"This needs {size} distinct reviews."
        print(size, absa("analyze", write_table(texts, size, "csv"), "-o", f"out{size}.jsonl"))


def rows(texts: list[str], size: int = 500_000) -> None:
    """Every reader and writer, with a pipeline that only tokenizes."""
    for source, suffix in [*zip(FORMATS, FORMATS, strict=True), ("txt", "jsonl")]:
        name = write_table(texts, size, source)
        cost = absa("analyze", name, "-o", f"out.{suffix}", "--model", "blank:absa")
        print(f"{source} to {suffix}: {cost}")


def kills(texts: list[str], size: int = 12_000) -> None:
    """Each run is killed at a random moment, soon after it has done some work."""
    name, rng = write_table(sorted(texts, key=len), size, "csv"), random.Random(0)
    absa("analyze", name, "-o", "whole.jsonl")
    journal, killed = Path("out.jsonl.unfinished/records.jsonl"), 0
    command = [*ABSA, "analyze", name, "-o", "out.jsonl"]

    def saved() -> int:
        return journal.stat().st_size if journal.exists() else 0

    for _ in range(20):
        before = saved()
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run:
            while run.poll() is None and saved() <= before:
                time.sleep(0.02)
            time.sleep(rng.random() ** 3)
            killed += run.poll() is None
            run.kill()
    subprocess.run(command, check=True)
    same = Path("out.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()
    print(f"Killed {killed} times. The same bytes as an unbroken run: {same}")


if __name__ == "__main__":
    checks = {check.__name__: check for check in (speed, memory, rows, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("reviews", type=Path)
    arguments = parser.parse_args()
    reviews = arguments.reviews.read_text("utf-8").strip().split("\n")
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        checks[arguments.check](reviews)
