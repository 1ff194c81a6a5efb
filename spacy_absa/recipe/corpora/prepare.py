"""From fetched files to splits, with leaks and repeats removed."""

import random
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from spacy.language import Language
from spacy.tokens import DocBin

from ...gold.docs import to_doc
from ...gold.jsonl import write_records
from ...gold.labelled import Labelled, leak_key
from ...results import Offsets
from ...themes import read_themes
from . import feedback, points
from .detokenize import detokenize
from .readers import read_files
from .scheme import Scheme, with_prefixes
from .text_readers import UNSEEN

SEED, RESEARCH = 0, "research"

Splits = dict[str, list[Labelled]]


@dataclass(frozen=True)
class Corpus:
    """An entry of configs/corpora.yml, which explains the fields."""

    format: str
    files: dict[str, list[str]]
    hold_out: dict[str, float] = field(default_factory=dict)
    terms: bool = True
    opinions: bool = True
    sparse: bool = False
    opinions_from: list[str] = field(default_factory=list)
    detokenize: list[str] = field(default_factory=list)
    distinct: bool = False
    by_strings: bool = False
    switched: bool = False
    research_only: bool = False

    @property
    def file_names(self) -> list[str]:
        names = [name for names in (*self.files.values(), self.opinions_from) for name in names]
        return [part for name in names for part in name.split(" + ")]

    def read(self, assets: Path) -> Splits:
        splits = {split: list(self._read(assets, names)) for split, names in self.files.items()}
        if self.distinct:
            splits = _without_repeats(splits)
        others = {
            leak_key(r.text): r
            for f in self.opinions_from
            for r in read_files("triplets", [assets / f])
        }
        train = [_with_opinions(r, others.get(leak_key(r.text))) for r in splits.get("train", [])]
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

    def _read(self, assets: Path, names: list[str]) -> Iterator[Labelled]:
        for name in names:
            for record in read_files(self.format, [assets / part for part in name.split(" + ")]):
                if not record.text.strip():
                    continue
                complete = record.complete and self.terms
                all_opinions = record.all_opinions and self.opinions
                yield replace(record, complete=complete, all_opinions=all_opinions)


def _with_opinions(record: Labelled, other: Labelled | None) -> Labelled:
    """Take over the opinions of a copy that has other spaces and punctuation."""
    if other is None:
        return record
    ours, theirs = ([i for i, c in enumerate(r.text) if c.isalnum()] for r in (record, other))
    if len(ours) != len(theirs) or not all(
        any(map(str.isalnum, other.cut(s))) for s in other.spans
    ):
        return record

    def move(start: int, end: int) -> Offsets:
        return ours[bisect_left(theirs, start)], ours[bisect_left(theirs, end) - 1] + 1

    def judged(spans: tuple[Offsets, ...]) -> tuple[Offsets, ...]:
        terms = (aspect[:2] for aspect in record.aspects or ())
        return tuple(t for t in terms if any(start < t[1] and t[0] < end for start, end in spans))

    opinions = other.moved(record.text, move).opinions or ()
    return replace(record, opinions=tuple(o._replace(aspects=judged(o.aspects)) for o in opinions))


def _without_repeats(splits: Splits) -> Splits:
    """Keep each text only where it comes first."""
    firsts: dict[str, Labelled] = {}
    return {
        split: [r for r in records if firsts.setdefault(leak_key(r.text), r) is r]
        for split, records in splits.items()
    }


def remove_leaks(corpora: dict[str, Splits]) -> None:
    """Drop training texts that are scored anywhere, translate one that is, or are repeats."""
    scored = {
        leak_key(record.text)
        for splits in corpora.values()
        for split, records in splits.items()
        if split != "train"
        for record in records
    }
    for splits in corpora.values():
        kept, seen = [], set(scored)
        for record in splits.get("train", []):
            key = leak_key(record.text)
            translates_scored = record.original and leak_key(record.original.text) in scored
            labelled = record.complete or record.spans or record.mentions or record.absent
            if key not in seen and not translates_scored and labelled:
                seen.add(key)
                kept.append(record)
        if "train" in splits:
            splits["train"] = kept


def _keep_feedback_apart(corpora: dict[str, Splits], held_out: list[str]) -> None:
    """The feedback takes some of its texts from corpora that we split ourselves.

    The teachers learn from its training labels, so those texts are never scored. Its own scored
    sources are neither trained nor calibrated on.
    """
    labelled = corpora.get("feedback", {}).get("train", ())
    taught = {leak_key(each.text) for r in labelled for each in (r, r.original) if each}
    for splits in (corpora[name] for name in held_out):
        for split, records in splits.items():
            if split != "test":
                records = [record for record in records if UNSEEN not in (record.cats or ())]
            splits[split] = [
                r for r in records if split == "train" or leak_key(r.text) not in taught
            ]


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
    nlp: Language,
    listing: Mapping[str, Corpus],
    assets: Path,
    output: Path,
    scheme: Scheme | None,
    ready: Mapping[str, Splits] | None = None,
) -> dict[str, Splits]:
    """Write JSON Lines to train on and DocBins to score on. With no scheme, drop categories.

    `ready` corpora are in the scheme already. What is for research only trains from `research/`.
    """
    corpora = {name: corpus.read(assets) for name, corpus in listing.items()}
    for splits in corpora.values():
        for split, records in splits.items():
            splits[split] = (
                scheme.translate(records, training=split == "train")
                if scheme
                else [replace(record, mentions=()) for record in records]
            )
    for splits in (corpora[name] for name, corpus in listing.items() if corpus.sparse):
        splits["train"] = [
            replace(record, complete=False, all_opinions=False, absent=frozenset())
            for record in splits["train"]
        ]
    corpora |= ready or {}
    _keep_feedback_apart(corpora, [name for name, corpus in listing.items() if corpus.hold_out])
    remove_leaks(corpora)
    for name in (name for name, corpus in listing.items() if corpus.research_only):
        if "train" in corpora[name]:
            corpora[name][RESEARCH] = corpora[name].pop("train")
    for name, splits in corpora.items():
        for split, records in splits.items():
            (output / split).mkdir(parents=True, exist_ok=True)
            if split in ("train", RESEARCH):
                write_records(output / split / f"{name}.jsonl", records)
            else:
                docs = DocBin(docs=(to_doc(nlp, record) for record in records))
                docs.to_disk(output / split / f"{name}.spacy")
    return corpora


def feedback_corpora(
    folder: Path, mirror: Path | None, scheme: Scheme, tell: Callable[[str], None]
) -> dict[str, Splits]:
    """What is stored in a folder like assets/feedback, with the texts and test sets of a mirror."""
    texts, names = feedback.training_texts(mirror), [*scheme.shipped]
    real, written, answers = (
        feedback.stored(folder / part, texts, tell) for part in ("labels", "written", "answers")
    )
    splits = {"train": real}
    for split in ("dev", "test"):
        splits[split] = [t for some in feedback.scored_sets(mirror, split).values() for t in some]
    phrases = points.theme_phrases(read_themes(folder / "themes.tsv"), real + written)
    corpora = {
        "feedback": {
            k: [points.from_points(t, names) for t in v]
            for k, v in splits.items()
            if v or k == "train"
        },
        "feedback_written": {"train": [points.from_points(text, names) for text in written]},
        "feedback_answers": {"train": [points.from_answers(text, names) for text in answers]},
        "theme_phrases": {"train": [*phrases]},
    }
    return {n: {k: [*map(with_prefixes, v)] for k, v in s.items()} for n, s in corpora.items()}
