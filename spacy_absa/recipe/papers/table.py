"""The table of the reproductions' scores."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import srsly

from ..evaluation.markdown import markdown_table
from .runs import RESULT
from .study import Study

# For each "paper/dataset/variant", each seed's metrics and seconds of training.
RunScores = dict[str, list[dict[str, float | None]]]


def pick_metrics(study: Study, result: dict[str, Any]) -> dict[str, float | None]:
    """A metric is named by its keys in the scores, joined by dots. Absent ones are left out."""
    found = {
        name: reduce(lambda scores, key: (scores or {}).get(key), name.split("."), result["scores"])
        for name in study.metrics
    }
    seconds = result["seconds"] and round(result["seconds"])
    return {name: round(v, 4) for name, v in found.items() if v is not None} | {"seconds": seconds}


def collect(studies: Iterable[Study], output: Path) -> RunScores:
    """The test results in an output folder, apart from those with a researcher's changes."""
    record = {}
    for study in studies:
        for dataset in study.datasets:
            for variant in study.models(dataset):
                key = f"{study.name}/{dataset}/{variant}"
                if files := sorted((output / key).glob(f"seed*/test/{RESULT}")):
                    # A seed that was not rerun after the config or data changed is left out.
                    latest = srsly.read_json(max(files, key=lambda file: file.stat().st_mtime))
                    results = map(srsly.read_json, files)
                    record[key] = [
                        pick_metrics(study, r) for r in results if r["key"] == latest["key"]
                    ]
    return record


def summarise(study: Study, seeds: Sequence[dict[str, Any]]) -> str:
    """Each metric's mean in percent and, with several seeds, its standard deviation."""
    parts = []
    for name, title in study.metrics.items():
        if values := [100 * seed[name] for seed in seeds if name in seed]:
            spread = f" ± {stdev(values):.1f}" if len(values) > 1 else ""
            parts.append(f"{title} {fmean(values):.1f}{spread}")
    return ", ".join(parts)


def results_table(studies: Iterable[Study], record: RunScores) -> str:
    header = ["Data", "Model", "Ours", "Seeds", "The paper's", "How it differs from the paper"]
    rows = (row for s in studies for dataset in s.datasets for row in _rows(s, dataset, record))
    return markdown_table(header, rows)


def _rows(study: Study, dataset: str, record: RunScores) -> Iterator[list[str]]:
    about = study.datasets[dataset]
    for i, name in enumerate(study.models(dataset)):
        seeds = record.get(f"{study.name}/{dataset}/{name}", [])
        if not seeds and dataset not in study.corpora:
            continue
        variant = study.variants.get(name)
        ours = [summarise(study, seeds), str(len(seeds))] if seeds else ["Not run", ""]
        if variant:
            title, published = f"{study.title}, {variant.title}", variant.published.get(dataset, "")
            differs = f"{'As above.' if i else about['differs']} {variant.differs}".strip()
        else:
            title, published, differs = "TF-IDF", "", "The same split, with no vectors or parser."
        yield [about["title"], title, *ours, published, differs]
