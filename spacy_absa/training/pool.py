"""Corpus readers for `spacy train`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline._parser_internals.arc_eager import ArcEager
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..corpora.docs import corpus_files, read_docs, to_doc
from ..corpora.record import Record, read_records
from ..given import aspects_key, make_doc
from .augment import Lexicon, join, roughen, switch_terms
from .clauses import compose_sentences

Reader = Callable[[Language], Iterator[Example]]


def with_same_tokens(gold: Doc) -> Example:
    words, spaces = [token.text for token in gold], [bool(token.whitespace_) for token in gold]
    return Example(Doc(gold.vocab, words=words, spaces=spaces), gold)


def with_given_aspects(nlp: Language, gold: Doc) -> Example:
    offsets = [(span.start_char, span.end_char) for span in gold.spans.get(aspects_key(nlp), ())]
    return Example(make_doc(nlp, gold.text, aspects=offsets), gold)


@registry.readers("spacy_absa.Corpus.v1")
def create_corpus(path: str | Path, limit: int = 0, given_aspects: bool = False) -> Reader:
    """Up to `limit` Docs from each DocBin or JSON Lines file at a path.

    `given_aspects` hands over the gold terms.
    """

    def read(nlp: Language) -> Iterator[Example]:
        for file in corpus_files(Path(path)):
            for gold in islice(read_docs(nlp, file), limit or None):
                if given_aspects:
                    yield with_given_aspects(nlp, gold)
                else:
                    yield Example(nlp.make_doc(gold.text), gold)

    return read


@dataclass(frozen=True)
class Pool:
    """An endless stream of augmented examples. docs/training.md explains the settings."""

    path: Path
    repeats: dict[str, float]
    lexicon: Path
    seed: int
    join_rate: float
    tree_join_rate: float
    run_on_rate: float
    complaint_share: float
    mix_rate: float
    switch_rate: float
    compose_rate: float
    gold_token_rate: float

    def __call__(self, nlp: Language) -> Iterator[Example]:
        rng = Random(self.seed)
        for record in self.records(rng):
            gold = to_doc(nlp, record, gold_tokens=rng.random() < self.gold_token_rate)
            yield (
                with_same_tokens(gold) if record.words else Example(nlp.make_doc(record.text), gold)
            )

    @cached_property
    def corpora(self) -> dict[str, list[Record]]:
        corpora = {name: read_records(self.path / f"{name}.jsonl") for name in self.repeats}
        if any(record.cats for record in chain(*corpora.values())):
            raise ValueError("Pool.v1 joins texts, so it cannot keep their cats. Use Corpus.v1.")
        return corpora

    def records(self, rng: Random) -> Iterator[Record]:
        corpora = self.corpora
        lexicon = Lexicon(srsly.read_json(self.lexicon))
        streams = [self._passages(records, rng) for records in corpora.values()]
        weights = [  # A draw is a passage, and a corpus that is joined more has fewer of them.
            self.repeats[name] * len(records) * (1 - self._join_rate(records))
            for name, records in corpora.items()
        ]
        waiting: dict[tuple[bool, bool], Record] = {}
        composed = compose_sentences(chain(*corpora.values()), rng)
        while True:
            record = next(composed, None) if rng.random() < self.compose_rate else None
            record = record or next(rng.choices(streams, weights)[0])
            if rng.random() < self.switch_rate:
                record = switch_terms(record, lexicon, rng)
            if rng.random() < self.mix_rate:
                kind = record.words is None, record.complete
                if kind not in waiting:
                    waiting[kind] = record
                    continue
                record = join(waiting.pop(kind), record, rng)
            yield roughen(record, rng)

    def _join_rate(self, records: list[Record]) -> float:
        return self.tree_join_rate if records[0].words else self.join_rate

    def _more_complaints(self, records: list[Record], rng: Random) -> list[Record]:
        """The repeats that bring records with a negative aspect up to `complaint_share`."""
        complaints = [r for r in records if any(a.polarity == "negative" for a in r.aspects or ())]
        lacking = (self.complaint_share * len(records) - len(complaints)) / (
            1 - self.complaint_share
        )
        return rng.choices(complaints, k=max(0, round(lacking))) if complaints else []

    def _passages(self, records: list[Record], rng: Random) -> Iterator[Record]:
        """Pass over a corpus again and again, in shuffled runs of consecutive records."""
        join_rate = self._join_rate(records)
        while True:
            runs = [[records[0]]]
            for record in records[1:] + self._more_complaints(records, rng):
                if rng.random() < join_rate and len(record.text) < 250:
                    runs[-1].append(record)
                else:
                    runs.append([record])
            rng.shuffle(runs)
            for passage, *rest in runs:
                for record in rest:
                    passage = join(passage, record, rng, self.run_on_rate)
                yield passage


@registry.readers("spacy_absa.Pool.v1")
def create_pool(
    path: str | Path,
    repeats: dict[str, float],
    lexicon: str | Path,
    seed: int = 0,
    join_rate: float = 0.4,
    tree_join_rate: float = 0.85,
    run_on_rate: float = 0.0,
    complaint_share: float = 0.0,
    mix_rate: float = 0.15,
    switch_rate: float = 0.12,
    compose_rate: float = 0.06,
    gold_token_rate: float = 0.5,
) -> Reader:
    return Pool(
        Path(path),
        repeats,
        Path(lexicon),
        seed,
        join_rate,
        tree_join_rate,
        run_on_rate,
        complaint_share,
        mix_rate,
        switch_rate,
        compose_rate,
        gold_token_rate,
    )


@registry.callbacks("spacy_absa.StreamLabels.v1")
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
