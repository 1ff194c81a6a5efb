"""Training and scoring one model of a study."""

import hashlib
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import regex
import spacy
import srsly
from spacy.cli._util import parse_config_overrides
from spacy.scorer import Scorer
from spacy.tokens import Doc
from weasel.util import get_checksum

from ...extensions import DOC_GETTERS
from ...gold.docs import read_docs
from ...gold.examples import annotate, create_corpus
from ...results import plain
from .baseline import run_baseline
from .study import BASELINE, Study

RESULT, PREDICTIONS = "result.json", "predictions.jsonl"


@dataclass(frozen=True)
class Options:
    """What a researcher adds to every run."""

    output: Path
    split: str = "test"
    overrides: str = ""
    code: Path | None = None
    gpu: int = -1

    @property
    def suffix(self) -> str:
        """Keeps runs with a researcher's changes apart from the published ones, and each other."""
        if not self.overrides and not self.code:
            return ""
        return "-" + _digest(self.overrides, self.code and self.code.name)[:8]


@dataclass(frozen=True)
class Run:
    study: Study
    dataset: str
    variant: str
    seed: int
    options: Options

    @property
    def folder(self) -> Path:
        variant = self.variant + ("" if self.variant == BASELINE else self.options.suffix)
        return self.options.output / self.study.name / self.dataset / variant / f"seed{self.seed}"

    def result(self) -> dict[str, Any]:
        """Train and score, or reuse what was done before with the same settings and data."""
        saved = self.folder / self.options.split / RESULT
        trained = None if self.variant == BASELINE else self._train()
        data = map(get_checksum, self._files("train", "dev", self.options.split))
        key = _digest(trained and trained["key"], *data)  # The same for every seed.
        if not saved.is_file() or srsly.read_json(saved)["key"] != key:
            saved.parent.mkdir(parents=True, exist_ok=True)
            scores, predictions = self._score() if trained else self._score_baseline()
            srsly.write_jsonl(saved.with_name(PREDICTIONS), predictions)
            seconds = trained and trained["seconds"]
            srsly.write_json(saved, {"key": key, "seconds": seconds, "scores": scores})
        return srsly.read_json(saved)

    def _files(self, *splits: str) -> list[Path]:
        return [self.study.file(self.dataset, split) for split in splits]

    def _train(self) -> dict[str, Any]:
        code, (train, dev) = self.options.code, self._files("train", "dev")
        changes = (
            self.study.datasets[self.dataset].get("overrides", ""),
            self.study.variants[self.variant].overrides,
            self.options.overrides,
        )
        overrides = [f"--paths.train={train}", f"--paths.dev={dev}"]
        overrides += [option for change in changes for option in as_options(change)]
        file = self.study.config
        config = spacy.util.load_config(file, overrides=parse_config_overrides([*overrides]))
        inputs = [Path(p) for p in config["paths"].values() if p and Path(p).exists()]
        key = _digest(config.to_str(), code and code.read_bytes(), *map(get_checksum, inputs))
        receipt = self.folder / "trained.json"
        if not receipt.is_file() or srsly.read_json(receipt)["key"] != key:
            shutil.rmtree(self.folder, ignore_errors=True)
            command = [sys.executable, "-m", "spacy", "train", str(file), *overrides]
            command += ["--output", str(self.folder), "--gpu-id", str(self.options.gpu)]
            command += ["--system.seed", str(self.seed)]
            start = time.monotonic()
            subprocess.run(command + (["--code", str(code)] if code else []), check=True)
            srsly.write_json(receipt, {"key": key, "seconds": time.monotonic() - start})
        return srsly.read_json(receipt)

    def _score(self) -> tuple[dict[str, Any], Iterator[dict[str, Any]]]:
        nlp = spacy.load(self.folder / "model-best")
        (file,) = self._files(self.options.split)
        examples = list(
            create_corpus(file, given_aspects=self.study.component == "mwgat_aspect")(nlp)
        )
        scored = annotate(nlp, examples)
        return Scorer(nlp).score(scored), (_prediction(example.predicted) for example in scored)

    def _score_baseline(self) -> tuple[dict[str, Any], Iterator[dict[str, Any]]]:
        nlp = spacy.blank("absa")
        files = self._files("train", "dev", self.options.split)
        splits = (list(read_docs(nlp, file)) for file in files)
        scores, answers = run_baseline(
            self.study.component, next(iter(self.study.metrics)), *splits
        )
        return scores, ({"labels": sorted(labels), "gold": gold} for labels, gold in answers)


def as_options(overrides: str) -> list[str]:
    """Turn `section.name=value ...`, with YAML values, into options for `spacy train`.

    `spacy project` passes on neither leading dashes nor double quotes.
    """
    before, *parts = regex.split(r"(?:^|\s)(\w+\.[\w.]+)=", overrides)
    if before.strip():
        raise ValueError(f"Expected overrides as section.name=value, but got {before.strip()!r}.")
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [f"--{name}={srsly.json_dumps(srsly.yaml_loads(value))}" for name, value in pairs]


def plan(
    study: Study, options: Options, seeds: Sequence[int], only: Sequence[str]
) -> Iterator[list[Run]]:
    """The runs of each dataset and variant. `only` may name datasets, variants, or both."""
    datasets = [name for name in study.datasets if name in study.corpora]
    variants = [BASELINE, *study.variants]
    if unknown := {*only} - {*datasets, *variants}:
        raise ValueError(
            f"{study.name} has no {sorted(unknown)}. It has {datasets} and {variants}."
        )
    for dataset in [name for name in datasets if name in only] or datasets:
        for name in study.models(dataset):
            if name in only or not {*only} & {*variants}:
                slow = study.datasets[dataset].get("slow")
                chosen = [0] if name == BASELINE else seeds[:1] if slow else seeds
                yield [Run(study, dataset, name, seed, options) for seed in chosen]


def _prediction(doc: Doc) -> dict[str, Any]:
    results = {name: get(doc) for name, get in DOC_GETTERS.items()} | {"cats": doc.cats or None}
    return {"text": doc.text} | {k: plain(v) for k, v in results.items() if v is not None}


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
