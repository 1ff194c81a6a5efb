"""From fetched files to splits, with leaks and repeats removed."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import DocBin

from ..lang.scripts import fold
from .detokenize import detokenize
from .docs import to_doc
from .readers import READERS
from .record import Record, write_records

SEED = 0
LEXICON = "lexicon.json"

Splits = dict[str, list[Record]]


@dataclass(frozen=True)
class Corpus:
    """An entry of configs/corpora.yml, which explains the fields."""

    format: str
    files: dict[str, list[str]]
    hold_out: dict[str, float] = field(default_factory=dict)
    terms: bool = True
    detokenize: list[str] = field(default_factory=list)
    distinct: bool = False

    @property
    def file_names(self) -> list[str]:
        return [
            part for names in self.files.values() for name in names for part in name.split(" + ")
        ]

    def read(self, assets: Path) -> Splits:
        splits = {split: list(self._read(assets, names)) for split, names in self.files.items()}
        if self.distinct:
            splits = _without_repeats(splits)
        train = splits.get("train", [])
        order = random.Random(SEED).sample(range(len(train)), len(train))
        for split, share in self.hold_out.items():
            size = round(share * len(train))
            splits[split] = [train[i] for i in sorted(order[:size])]
            order = order[size:]
        if train:
            splits["train"] = [train[i] for i in sorted(order)]
        for split in self.detokenize:
            splits[split] = [detokenize(record) for record in splits[split]]
        return splits

    def _read(self, assets: Path, names: list[str]) -> Iterator[Record]:
        for name in names:
            for record in READERS[self.format](*(assets / part for part in name.split(" + "))):
                if record.text.strip():
                    yield replace(record, complete=record.complete and self.terms)


def leak_key(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _without_repeats(splits: Splits) -> Splits:
    """Keep each text only where it comes first."""
    firsts: dict[str, Record] = {}
    return {
        split: [r for r in records if firsts.setdefault(leak_key(r.text), r) is r]
        for split, records in splits.items()
    }


def remove_leaks(corpora: dict[str, Splits]) -> None:
    """Drop training texts that are scored anywhere, translate one that is, or came earlier."""
    scored = {
        leak_key(record.text)
        for splits in corpora.values()
        for split, records in splits.items()
        if split != "train"
        for record in records
    }
    seen = set(scored)
    for splits in corpora.values():
        kept = []
        for record in splits.get("train", []):
            key = leak_key(record.text)
            translates_scored = record.original and leak_key(record.original.text) in scored
            if key not in seen and not translates_scored and (record.complete or record.aspects):
                seen.add(key)
                kept.append(record)
        if "train" in splits:
            splits["train"] = kept


def translated_terms(corpora: dict[str, Splits]) -> list[tuple[str, str]]:
    """(English, Chinese) terms, from translated training sentences that have one term."""
    pairs = set()
    for splits in corpora.values():
        for record in splits.get("train", []):
            if record.original:
                match record.original.aspects, record.aspects:
                    case [(a, b, _)], [(c, d, _)]:
                        pairs.add((record.original.text[a:b].lower(), record.text[c:d]))
    return sorted((english, chinese) for english, chinese in pairs if not chinese.isascii())


def read_listing(entries: Mapping[str, dict[str, Any]]) -> dict[str, Corpus]:
    return {name: Corpus(**entry) for name, entry in entries.items()}


def prepare(
    nlp: Language, listing: Mapping[str, Corpus], assets: Path, output: Path
) -> dict[str, Splits]:
    """Write Records to train on, DocBins to score on, and any terms for code-switching."""
    corpora = {name: corpus.read(assets) for name, corpus in listing.items()}
    remove_leaks(corpora)
    for name, splits in corpora.items():
        for split, records in splits.items():
            (output / split).mkdir(parents=True, exist_ok=True)
            if split == "train":
                write_records(output / split / f"{name}.jsonl", records)
            else:
                docs = DocBin(docs=(to_doc(nlp, record) for record in records))
                docs.to_disk(output / split / f"{name}.spacy")
    srsly.write_json(output / LEXICON, translated_terms(corpora))
    return corpora
