"""The report's trends, its page in Chromium, and the time that it takes to build.

python benchmarks/report.py rises
python benchmarks/report.py page|build RESULTS.jsonl [PIPELINE]
"""

import datetime
import os
import random
import re
import shutil
import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import orjson
from tables import absa

from spacy_absa.files.results import json_line
from spacy_absa.report.rises import find_rise

# Each action is timed until the frame after the page has drawn it.
TIMED = """async ([id, value]) => {
  const [field, drawn] = [document.getElementById(id), document.body.dataset.drawn];
  const done = new Promise((resolve) => new MutationObserver(resolve).observe(document.body, { attributes: true }));
  const start = performance.now();
  typeof value === "number" ? (field.selectedIndex = value) : (field.value = value);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await done;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}"""  # noqa: E501
OPENED = """new MutationObserver((_, observer) => {
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.opened = performance.now())));
}).observe(document, { subtree: true, attributeFilter: ["data-drawn"] })"""


def rises(trials: int = 2000, size: int = 6000, others: int = 39) -> None:
    """A year of reviews, with one complaint to watch among others that hold from 20% to 0.5%."""
    rng, steady = np.random.default_rng(0), 0.2 / np.arange(1, others + 1)

    def page(shares: np.ndarray) -> list:
        totals = rng.multinomial(size, [1 / 12] * 12)
        counts = (rng.binomial(totals, p).tolist() for p in (shares, *steady))
        return [find_rise(some, totals.tolist(), others + 1) for some in counts]

    months, found, alarms, stale = np.arange(12), 0, 0, 0
    for _ in range(trials):
        rise = page(np.where(months >= (start := rng.integers(1, 12)), 0.12, 0.05))[0]
        found += bool(rise and abs(rise.period - start) <= 1)
        alarms += any(page(np.full(12, 0.05)))
        start, end = sorted(rng.choice(months[1:], 2, replace=False))
        stale += bool(page(np.where((start <= months) & (months < end), 0.12, 0.05))[0])
    print(f"Found, to within a month: {found / trials:.1%}")
    print(f"Pages with a false alarm: {alarms / trials:.1%}")
    print(f"Called rising after it ended: {stale / trials:.1%}")


def multiply(results: Path, size: int) -> int:
    """Write them over and over, with made-up columns. Gives the number that complain."""
    rng, complaining = random.Random(0), 0
    with Path("many.jsonl").open("wb") as file:
        for i, line in enumerate(islice(cycle(results.read_bytes().splitlines()), size)):
            record, day = orjson.loads(line), datetime.date(2026, 1, 1)
            day += datetime.timedelta(rng.randrange(365))
            fields = {"date": f"{day} 10:{i % 60:02}:00", "product": f"No. {rng.randrange(200)}"}
            record |= {"row": i + 2, "fields": fields | {"stars": rng.randint(1, 5)}}
            record["text"] += f" {i}"
            complaining += any(each["kind"] == "complaint" for each in record["opinions"])
            file.write(json_line(record))
    return complaining


def page(results: Path, model: str, size: int = 50_000) -> None:
    from playwright.sync_api import sync_playwright

    multiply(results, size)
    absa("report", "many.jsonl", "--model", model)
    path = Path("report.html").resolve()
    held = re.search("holds only ([\\d,]+)", path.read_text("utf-8"))
    print(f"{path.stat().st_size / 1e6:.1f} MB, with {held[1] if held else 'all'} texts")
    actions = [("product", 1), ("product", 0), ("rating", 1), ("rating", 0), ("from", 6)]
    actions += [("from", 0), *(("search", words) for words in ("e", "late", "不", "the order", ""))]
    with sync_playwright() as playwright:
        browser, opened = playwright.chromium.launch(executable_path=shutil.which("chromium")), []
        for _ in range(5):
            tab = browser.new_page()
            tab.add_init_script(OPENED)
            tab.goto(path.as_uri())
            tab.wait_for_selector("#filters")
            tab.wait_for_timeout(3000)
            opened.append(tab.evaluate("window.opened"))
        print(f"Opens in {median(opened):.0f} ms, the median of five")
        times = [
            median(each)
            for each in zip(
                *([tab.evaluate(TIMED, a) for a in actions] for _ in range(5)), strict=True
            )
        ]
        print(f"A filter or search: {median(times):.0f} ms, and the slowest {max(times):.0f} ms")


def build(results: Path, model: str, size: int = 500_000) -> None:
    complaining = multiply(results, size)
    cost = absa("report", "many.jsonl", "--model", model)
    html = Path("report.html").read_text("utf-8")
    exact = re.search(f'tile complaint".*>{complaining:,} reviews', html) is not None
    print(f"{cost}, a page of {len(html.encode()) / 1e6:.1f} MB. Counts agree: {exact}")


if __name__ == "__main__":
    check, *given = sys.argv[1:]
    if check == "rises":
        rises()
    else:
        source, pipeline = Path(given[0]).resolve(), (*given, "absa_zh_en")[1]
        with TemporaryDirectory() as folder:
            os.chdir(folder)
            {"page": page, "build": build}[check](source, pipeline)
