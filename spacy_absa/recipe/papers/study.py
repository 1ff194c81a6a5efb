"""A paper's experiments, as configs/papers/<paper>.yml describes them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import srsly

from ..corpora import assets
from ..corpora.prepare import Corpus, read_listing

FOLDER = Path("configs/papers")
PAPERS = ("topic_sentiment", "aspect_matrix", "codeswitch_emotion", "mwgat_aspect", "mwgat_windows")
BASELINE = "tfidf"


@dataclass(frozen=True)
class Variant:
    """A model to train: the paper's config, with overrides as `section.name=value ...`."""

    title: str
    overrides: str = ""
    datasets: list[str] | None = None  # By default, all.
    published: dict[str, str] = field(default_factory=dict)  # For each dataset.
    differs: str = ""


@dataclass(frozen=True)
class Study:
    name: str
    component: str
    title: str
    metrics: dict[str, str]
    datasets: dict[str, dict[str, Any]]
    variants: dict[str, Variant]
    corpora: dict[str, Corpus]
    other_files: list[str] = field(default_factory=list)
    baseline: bool = True

    @classmethod
    def load(cls, name: str) -> "Study":
        if name not in PAPERS:
            raise ValueError(f"Unknown paper {name!r}. Choose one of {PAPERS}.")
        entry: dict[str, Any] = srsly.read_yaml(FOLDER / f"{name}.yml")
        variants = {key: Variant(**value) for key, value in entry.pop("variants").items()}
        corpora, full = (read_listing(entry.pop(key, {})) for key in ("corpora", "full_corpora"))
        files = [assets.FOLDER / file for corpus in full.values() for file in corpus.file_names]
        has_full = files and all(file.is_file() for file in files)
        return cls(name, variants=variants, corpora=full if has_full else corpora, **entry)

    @property
    def folder(self) -> Path:
        """Where the prepared corpora are."""
        return Path("corpus/papers", self.name)

    @property
    def config(self) -> Path:
        return FOLDER / f"{self.name}.cfg"

    def models(self, dataset: str) -> list[str]:
        """The names of the variants that run on a dataset, and then the baseline's."""
        names = [name for name, v in self.variants.items() if dataset in (v.datasets or [dataset])]
        return names + [BASELINE] * self.baseline

    def file(self, dataset: str, split: str) -> Path:
        return self.folder / split / f"{dataset}.{'jsonl' if split == 'train' else 'spacy'}"
