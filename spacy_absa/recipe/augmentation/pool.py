"""An endless stream of augmented examples from many corpora."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, islice
from pathlib import Path
from random import Random
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline._parser_internals.arc_eager import ArcEager
from spacy.training import Example

from ...gold.docs import to_doc
from ...gold.examples import Reader, with_same_tokens
from ...gold.jsonl import read_records
from ...gold.labelled import Labelled
from ...lang.scripts import HAN
from ..corpora.scheme import Scheme, with_sentiment
from .clauses import Composer
from .edits import Lexicon, append, join, roughen, shorten, switch_terms
from .swaps import Swaps


@dataclass(frozen=True)
class Pool:
    """docs/training.md explains the settings."""

    path: str
    repeats: dict[str, float]
    lexicon: str
    categories: str = ""
    research: str = ""
    seed: int = 0
    join_rate: float = 0.0
    tree_join_rate: float = 0.0
    run_on_rate: float = 0.0
    complaint_share: float = 0.0
    mix_rate: float = 0.0
    switch_rate: float = 0.0
    swap_rate: float = 0.0
    reverse_rate: float = 0.0
    append_rate: float = 0.0
    compose_rate: float = 0.0
    gold_token_rate: float = 0.5
    max_words: int = 200

    def __call__(self, nlp: Language) -> Iterator[Example]:
        rng = Random(self.seed)
        return (self.example(nlp, record, rng) for record in self.records(rng))

    def example(self, nlp: Language, record: Labelled, rng: Random) -> Example:
        gold = to_doc(nlp, record, gold_tokens=rng.random() < self.gold_token_rate)
        return with_same_tokens(gold) if record.words else Example(nlp.make_doc(record.text), gold)

    def _file(self, name: str) -> Path:
        """The corpora for research only lie apart, where a pool finds them only if it is told."""
        files = [Path(folder, f"{name}.jsonl") for folder in (self.path, self.research) if folder]
        return next(filter(Path.is_file, files), files[0])

    @cached_property
    def corpora(self) -> dict[str, list[Labelled]]:
        names = (name for name, repeats in self.repeats.items() if repeats)
        corpora = {name: some for name in names if (some := read_records(self._file(name)))}
        if not self.categories:
            return corpora
        only_shipped = Scheme.load(Path(self.categories)).only_shipped
        return {name: [*map(only_shipped, records)] for name, records in corpora.items()}

    @cached_property
    def stocks(self) -> tuple[Lexicon, Composer, list[Swaps]]:
        """The words and clauses that augmentation draws on."""
        lexicon = Lexicon(srsly.read_json(self.lexicon)["translations"])
        corpora = self.corpora.values()
        return lexicon, Composer(chain(*corpora)), [Swaps(records) for records in corpora]

    def records(self, rng: Random) -> Iterator[Labelled]:
        lexicon, composer, swaps = self.stocks
        streams = [
            self._passages(*pair, rng) for pair in zip(self.corpora.values(), swaps, strict=True)
        ]
        weights = list(  # A draw is a passage, and a corpus that is joined more has fewer of them.
            accumulate(
                self.repeats[name] * len(records) * (1 - self._join_rate(records[0]))
                for name, records in self.corpora.items()
            )
        )
        waiting: dict[tuple[bool, ...], Labelled] = {}
        while True:
            record = composer.compose(rng) if rng.random() < self.compose_rate else None
            record = record or next(rng.choices(streams, cum_weights=weights)[0])
            if record.aspects and not record.cats and rng.random() < self.append_rate:
                clauses = composer.compose(rng, "zh" if HAN.search(record.text) else "en")
                record = append(record, clauses, rng) if clauses else record
            if rng.random() < self.switch_rate:
                record = switch_terms(record, lexicon, rng)
            if self._join_rate(record) and rng.random() < self.mix_rate:
                if record.kind not in waiting:
                    waiting[record.kind] = record
                    continue
                record = join(waiting.pop(record.kind), record, rng)
            yield with_sentiment(roughen(record, rng))

    def _join_rate(self, record: Labelled) -> float:
        """A text that is labelled as a whole, or not at all, is never joined."""
        if record.words:
            return self.tree_join_rate
        return self.join_rate if record.aspects is not None and not record.cats else 0.0

    def _more_complaints(self, records: list[Labelled], rng: Random) -> list[Labelled]:
        """The repeats that bring records with a complaint up to `complaint_share`."""
        complaints = [
            r
            for r in records
            if any(s[2] == "negative" for s in chain(r.aspects or (), r.opinions or ()))
        ]
        share = self.complaint_share
        lacking = (share * len(records) - len(complaints)) / (1 - share)
        return rng.choices(complaints, k=max(0, round(lacking))) if complaints else []

    def _passages(self, records: list[Labelled], swaps: Swaps, rng: Random) -> Iterator[Labelled]:
        """Pass over a corpus again and again, in shuffled runs of consecutive records."""
        while True:
            runs = [[records[0]]]
            for record in records[1:] + self._more_complaints(records, rng):
                fits = len(record.text) < 250 and record.kind == runs[-1][0].kind
                if fits and rng.random() < self._join_rate(record):
                    runs[-1].append(record)
                else:
                    runs.append([record])
            rng.shuffle(runs)
            for run in runs:
                passage, *rest = (self._varied(record, swaps, rng) for record in run)
                for record in rest:
                    passage = join(passage, record, rng, self.run_on_rate)
                yield passage

    def _varied(self, record: Labelled, swaps: Swaps, rng: Random) -> Labelled:
        if record.aspects is None and not record.words:
            return shorten(record, self.max_words)
        if record.cats or record.chances:  # Other words would change the whole text's labels.
            return record
        if rng.random() < self.reverse_rate:
            record = swaps.reverse(record, rng)
        return swaps.swap_terms(record, rng) if rng.random() < self.swap_rate else record


def create_stream_labels(corpus: Reader, sample_size: int = 4000) -> Callable[[Language], Language]:
    """Take the parser's labels from a large sample, where spaCy uses a stream's first 100."""

    def add_labels(nlp: Language) -> Language:
        parser: Any = nlp.get_pipe("parser")
        trees = (eg for eg in corpus(nlp) if eg.reference.has_annotation("DEP"))
        actions = ArcEager.get_actions(
            examples=islice(trees, sample_size), min_freq=parser.cfg["min_action_freq"]
        )
        parser.moves.initialize_actions(actions)
        return nlp

    return add_labels


def create_shipped_categories(path: str) -> Callable[[Language], Language]:
    def set_categories(nlp: Language) -> Language:
        shipped = Scheme.load(Path(path)).shipped
        matrix: Any = nlp.get_pipe("aspect_matrix")
        matrix.set_categories(
            {name: category.words for name, category in shipped.items()},
            chinese_names={name: category.chinese for name, category in shipped.items()},
            trained=True,
        )
        return nlp

    return set_categories
