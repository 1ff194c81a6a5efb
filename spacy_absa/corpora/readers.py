"""One reader for each corpus format. Each takes the format's files and yields Records."""

import ast
import csv
import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile

import regex
from spacy.training.converters import conllu_to_docs

from ..given import find_term
from ..results import MIXED, POLARITIES, Offsets
from . import text_readers
from .locate import Label, from_labels, from_strings, from_tokens
from .record import Aspect, Record, Word, polarity_of

# What a parser, or a reader that trusts its file, raises on a bad one.
MALFORMED = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    RecursionError,
    SyntaxError,
    csv.Error,
    BadZipFile,
    zlib.error,
)
_NEGATION = regex.compile(
    r"(?:^| )((?:not|never|no|\w+ ' t|n ' t)(?: (?:very|so|that|too|as|really|the|a|be|even))*)$"
)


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

    def label(tag: dict[str, str]) -> Label:
        has_term = tag.get("term") or tag.get("target", "NULL") != "NULL"
        term = (int(tag["from"]), int(tag["to"])) if has_term else None
        return Label(term, None, polarity_of(tag["polarity"]) or MIXED, tag.get("category", ""))

    for sentence in ElementTree.parse(path).iter("sentence"):
        labels = [label(tag.attrib) for tag in sentence.iter() if "polarity" in tag.attrib]
        yield from_labels(sentence.findtext("text", ""), labels, opinions=False)


def read_arts(path: Path) -> Iterator[Record]:
    """Each test case, then its variants, which have cats["variant"]."""
    for key, case in sorted(json.loads(path.read_text(encoding="utf-8")).items(), key=_case_order):
        text, span = case["sentence"], (case["from"], case["to"])
        if text[slice(*span)] != case["term"]:
            span = min(find_term(case["term"], text) or [span], key=lambda s: abs(s[0] - span[0]))
        cats = {"variant": float(key != case["id"])}
        yield Record(text, (Aspect(*span, case["polarity"]),), complete=False, cats=cats)


def _case_order(item: tuple[str, Any]) -> tuple[str, str]:
    return item[1]["id"], item[0]


def read_twitter(path: Path) -> Iterator[Record]:
    """Three lines a record: the text with $T$ for its target, the target, and -1, 0 or 1."""
    lines = _lines(path)
    for text, target, label in zip(lines[::3], lines[1::3], lines[2::3], strict=True):
        start = text.index("$T$")
        aspect = Aspect(start, start + len(target), POLARITIES[int(label) + 1])
        yield Record(text.replace("$T$", target), (aspect,), complete=False)


def read_acos(path: Path) -> Iterator[Record]:
    """ACOS leaves a negation out of its opinion, so it is put back."""
    for line in _lines(path):
        text, *quadruples = line.split("\t")
        tokens, labels = text.split(), []
        for term, category, label, opinion in map(str.split, quadruples):
            first, end = ast.literal_eval(opinion)
            if negation := _NEGATION.search(" ".join(tokens[: max(first, 0)])):
                first -= len(negation[1].split())
            polarity = POLARITIES[int(label)]
            labels.append(Label(ast.literal_eval(term), (first, end), polarity, category))
        yield from_tokens(tokens, labels)


def read_triplets(path: Path) -> Iterator[Record]:
    """DMASTE's and ASTE-V2's (term tokens, opinion tokens, polarity)."""
    for text, rows in _labelled_lines(path):
        if rows is not None:
            labels = (
                Label((t[0], t[-1] + 1), (o[0], o[-1] + 1), polarity_of(p)) for t, o, p in rows
            )
            yield from_tokens(text.split(), labels)


def read_oats(path: Path) -> Iterator[Record]:
    for text, labels in _labelled_lines(path):
        if labels is not None:
            yield from_strings(text, [(t, o, polarity_of(p), c) for t, c, p, o in labels])


def read_mabsa(path: Path, english: Path | None = None) -> Iterator[Record]:
    """M-ABSA. Given the English file too, each translated record keeps its original."""

    def parse(file: Path) -> list[Record | None]:
        return [
            None
            if labels is None
            else from_strings(
                text, [(row[0], "", polarity_of(row[-1]), row[1]) for row in labels], opinions=False
            )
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
                (q["Aspect"], q["Opinion"], polarity_of(q["Polarity"]), q["Category"])
                for q in line["Quadruplet"]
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


def read_sighan(sentences: Path, truth: Path) -> Iterator[Record]:
    """A valence of 4.5 to 5.5 is neutral, as in the makers' later release."""
    found = dict(line.split(" ", 1) for line in _lines(truth)[1:])
    for key, text in (line.split(",", 1) for line in _lines(sentences)[1:]):
        labels = []
        for term, category, opinion, score in regex.findall(
            r"\((.*?),([^,]*#[^,]*),(.*?),([\d.]+)#[\d.]+\)", found[key]
        ):
            polarity = POLARITIES[(float(score) >= 4.5) + (float(score) > 5.5)]
            labels.append((term, opinion, polarity, category))
        yield replace(from_strings(text.strip(), labels), mentions=())


def read_zhijiang(reviews: Path, labels: Path) -> Iterator[Record]:
    polarities = dict(zip(("负面", "中性", "正面"), POLARITIES, strict=True))
    found = defaultdict(list)
    for row in csv.DictReader(_lines(labels)):
        found[row["id"]].append(row)

    def place(text: str, string: str, start: str) -> Offsets | None:
        """Some offsets are wrong, so this is the occurrence nearest to them."""
        starts = [m.start() for m in regex.finditer(regex.escape(string), text, overlapped=True)]
        if string == "_" or not starts:
            return None
        first = min(starts, key=lambda i: abs(i - int(start.strip() or 0)))
        return first, first + len(string)

    for review in csv.DictReader(_lines(reviews)):
        text = review["Reviews"]
        rows = [
            Label(
                place(text, row["AspectTerms"], row["A_start"]),
                place(text, row["OpinionTerms"], row["O_start"]),
                polarities[row["Polarities"]],
                row["Categories"],
            )
            for row in found[review["id"]]
        ]
        yield from_labels(text, rows)


def read_diaasq(path: Path) -> Iterator[Record]:
    """Each utterance, with the aspects (or else targets) that its own opinions judge."""
    for dialogue in json.loads(path.read_text(encoding="utf-8")):
        first = 0
        for tokens in (sentence.split(" ") for sentence in dialogue["sentences"]):
            labels = []
            for row in dialogue["triplets"]:
                start, end, *opinion = (
                    i - first for i in row[2 if row[2] >= 0 else 0 :][:2] + row[4:6]
                )
                if min(start, opinion[0]) >= 0 and max(end, opinion[1]) <= len(tokens):
                    polarity = polarity_of(str(row[6]))
                    labels.append(Label((start, end), (opinion[0], opinion[1]), polarity))
            yield replace(from_tokens(tokens, labels), complete=False, all_opinions=False)
            first += len(tokens)


def read_conllu(path: Path) -> Iterator[Record]:
    """Sentences with their trees. Subtypes of relations differ by treebank, and are dropped."""
    for doc in conllu_to_docs(path.read_text(encoding="utf-8"), n_sents=1, no_print=True):
        words = (Word(t.idx, t.idx + len(t), t.head.i, t.dep_.partition(":")[0]) for t in doc)
        yield Record(doc.text.rstrip(), words=tuple(words))


READERS: dict[str, Callable[..., Iterator[Record]]] = {
    "semeval": read_semeval,
    "arts": read_arts,
    "twitter": read_twitter,
    "acos": read_acos,
    "triplets": read_triplets,
    "oats": read_oats,
    "mabsa": read_mabsa,
    "dimabsa": read_dimabsa,
    "sighan": read_sighan,
    "zhijiang": read_zhijiang,
    "diaasq": read_diaasq,
    "conllu": read_conllu,
    "amazon": text_readers.read_amazon,
    "shopping": text_readers.read_shopping,
    "facts": text_readers.read_facts,
    "brighter": text_readers.read_brighter,
    "hyperpartisan": text_readers.read_hyperpartisan,
    "ai_challenger": text_readers.read_ai_challenger,
    "nlpcc": text_readers.read_nlpcc,
    "smp": text_readers.read_smp,
    "goemotions": text_readers.read_goemotions,
}


def read_files(format: str, paths: Sequence[Path]) -> list[Record]:
    """The readers trust their files, so whatever goes wrong in one is told here."""
    reader, records = READERS[format], []
    try:
        for record in reader(*paths):
            records.append(record.checked())
    except MALFORMED as error:
        raise ValueError(
            f"{' + '.join(map(str, paths))} is not in the {format!r} format, after "
            f"{len(records):,} good records ({type(error).__name__}: {error})."
        ) from error
    return records
