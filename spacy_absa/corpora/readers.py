"""One reader for each corpus format. Each takes the format's files and yields Records."""

import ast
import csv
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from spacy.training.converters import conllu_to_docs

from ..results import POLARITIES
from . import text_readers
from .locate import from_strings, from_tokens
from .record import Aspect, Record, Word, merge_aspects, polarity_of


def _lines(path: Path) -> list[str]:
    # splitlines() would also cut at U+2028 inside a text.
    return [line for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


def _labelled_lines(path: Path) -> Iterator[tuple[str, list[Any] | None]]:
    """Lines of `text####python list`. The labels are None where that list is malformed."""
    for line in _lines(path):
        text, labels = line.split("####")[:2]
        try:
            yield text.strip(), ast.literal_eval(labels.strip())
        except (SyntaxError, ValueError):
            yield text.strip(), None


def read_semeval(path: Path) -> Iterator[Record]:
    """The XML of SemEval-2014, MAMS and SemEval-2016."""
    for sentence in ElementTree.parse(path).iter("sentence"):
        aspects = (
            Aspect(int(label["from"]), int(label["to"]), polarity_of(label["polarity"]))
            for label in (element.attrib for element in sentence.iter())
            if label.get("term") or label.get("target", "NULL") != "NULL"
        )
        yield Record(sentence.findtext("text", ""), merge_aspects(aspects))


def read_twitter(path: Path) -> Iterator[Record]:
    """Three lines a record: the text with $T$ for its target, the target, and -1, 0 or 1."""
    lines = _lines(path)
    for text, target, label in zip(lines[::3], lines[1::3], lines[2::3], strict=True):
        start = text.index("$T$")
        aspect = Aspect(start, start + len(target), POLARITIES[int(label) + 1])
        yield Record(text.replace("$T$", target), (aspect,), complete=False)


def read_acos(path: Path) -> Iterator[Record]:
    for line in _lines(path):
        text, *quadruples = line.split("\t")
        spans = []
        for term, _, label, _ in map(str.split, quadruples):
            first, end = map(int, term.split(","))
            if first >= 0:
                spans.append((first, end, POLARITIES[int(label)]))
        yield from_tokens(text.split(), spans)


def read_triplets(path: Path) -> Iterator[Record]:
    """DMASTE's and ASTE-V2's (term tokens, opinion tokens, polarity)."""
    for text, labels in _labelled_lines(path):
        if labels is not None:
            spans = [(t[0], t[-1] + 1, polarity_of(label)) for t, _, label in labels if t[0] >= 0]
            yield from_tokens(text.split(), spans)


def read_oats(path: Path) -> Iterator[Record]:
    for text, labels in _labelled_lines(path):
        if labels is not None:
            yield from_strings(text, [(t, opinion, polarity_of(p)) for t, _, p, opinion in labels])


def read_mabsa(path: Path, english: Path | None = None) -> Iterator[Record]:
    """M-ABSA. Given the English file too, each translated record keeps its original."""

    def parse(file: Path) -> list[Record | None]:
        return [
            None
            if labels is None
            else from_strings(text, [(row[0], "", polarity_of(row[-1])) for row in labels])
            for text, labels in _labelled_lines(file)
        ]

    records = parse(path)
    originals = parse(english) if english else [None] * len(records)
    for record, original in zip(records, originals, strict=True):
        if record is not None:
            yield replace(record, original=original)


def read_dimabsa(path: Path) -> Iterator[Record]:
    for line in map(json.loads, _lines(path)):
        if "Quadruplet" in line:
            labels = [
                (q["Aspect"], q["Opinion"], polarity_of(q["Polarity"])) for q in line["Quadruplet"]
            ]
            yield from_strings(line["Text"], labels)
        else:  # Task 1 scores every listed pair, at the term's first occurrence.
            aspects = []
            for pair in line["Aspect_Polarity"]:
                start = line["Text"].index(pair["Aspect"])
                aspects.append(
                    Aspect(start, start + len(pair["Aspect"]), polarity_of(pair["Polarity"]))
                )
            yield Record(line["Text"], tuple(aspects), complete=False)


def read_zhijiang(reviews: Path, labels: Path) -> Iterator[Record]:
    polarities = dict(zip(("负面", "中性", "正面"), POLARITIES, strict=True))
    found = defaultdict(list)
    for row in csv.DictReader(_lines(labels)):
        if row["AspectTerms"] != "_":  # Some offsets are wrong, so find the strings.
            found[row["id"]].append(
                (row["AspectTerms"], row["OpinionTerms"], polarities[row["Polarities"]])
            )
    for row in csv.DictReader(_lines(reviews)):
        yield from_strings(row["Reviews"], found[row["id"]])


def read_diaasq(path: Path) -> Iterator[Record]:
    """Each utterance, with the aspects (or else targets) that its own opinions judge."""
    for dialogue in json.loads(path.read_text(encoding="utf-8")):
        first = 0
        for tokens in (sentence.split(" ") for sentence in dialogue["sentences"]):
            own = range(first, first + len(tokens))
            spans = []
            for row in dialogue["triplets"]:
                start, end = row[2:4] if row[2] >= 0 else row[:2]
                if start in own and end - 1 in own and row[4] in own:
                    spans.append((start - first, end - first, polarity_of(str(row[6]))))
            yield replace(from_tokens(tokens, spans), complete=False)
            first += len(tokens)


def read_conllu(path: Path) -> Iterator[Record]:
    """Sentences with their trees. Subtypes of relations differ by treebank, and are dropped."""
    for doc in conllu_to_docs(path.read_text(encoding="utf-8"), n_sents=1, no_print=True):
        words = (Word(t.idx, t.idx + len(t), t.head.i, t.dep_.partition(":")[0]) for t in doc)
        yield Record(doc.text.rstrip(), words=tuple(words))


READERS: dict[str, Callable[..., Iterator[Record]]] = {
    "semeval": read_semeval,
    "twitter": read_twitter,
    "acos": read_acos,
    "triplets": read_triplets,
    "oats": read_oats,
    "mabsa": read_mabsa,
    "dimabsa": read_dimabsa,
    "zhijiang": read_zhijiang,
    "diaasq": read_diaasq,
    "conllu": read_conllu,
    "amazon": text_readers.read_amazon,
    "hyperpartisan": text_readers.read_hyperpartisan,
    "ai_challenger": text_readers.read_ai_challenger,
    "nlpcc": text_readers.read_nlpcc,
    "smp": text_readers.read_smp,
    "goemotions": text_readers.read_goemotions,
}
