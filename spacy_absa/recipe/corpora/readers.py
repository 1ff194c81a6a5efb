"""One reader for each corpus format. `read_<format>` takes its files and yields their texts."""

import ast
import csv
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import regex
from msgspec.structs import replace
from spacy.training.converters import conllu_to_docs

from ...errors import MALFORMED
from ...given import find_term
from ...gold.labelled import Aspect, Labelled, Word, polarity_of
from ...gold.locate import Label, from_labels, from_strings, from_tokens
from ...labels.aste import split_labelled, triplet_labels
from ...labels.entries import Entry
from ...labels.formats import marked_targets, semeval_sentences
from ...results import MIXED, POLARITIES, Offsets
from . import entity_readers, text_readers

_NEGATION = regex.compile(
    r"(?:^| )((?:not|never|no|\w+ ' t|n ' t)(?: (?:very|so|that|too|as|really|the|a|be|even))*)$"
)


def _lines(path: Path) -> list[str]:
    # splitlines() would also cut at U+2028 inside a text.
    return [line for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


def _labelled_lines(path: Path) -> Iterator[tuple[str, list[Any] | None]]:
    return map(split_labelled, _lines(path))


def read_semeval(path: Path) -> Iterator[Labelled]:
    """The XML of SemEval-2014, MAMS and SemEval-2016."""
    for whole, *entries in semeval_sentences(path):
        labels = [
            Label(_place(e), None, polarity_of(e.polarity) or MIXED, e.category) for e in entries
        ]
        yield from_labels(whole.text, labels, opinions=False)


def _place(entry: Entry) -> Any:
    return entry.aspect and entry.aspect[1:]


def read_arts(path: Path) -> Iterator[Labelled]:
    """Each test case, then its variants, which have cats["variant"]."""
    for key, case in sorted(json.loads(path.read_text(encoding="utf-8")).items(), key=_case_order):
        text, span = case["sentence"], (case["from"], case["to"])
        if text[slice(*span)] != case["term"]:
            span = min(find_term(case["term"], text) or [span], key=lambda s: abs(s[0] - span[0]))
        cats = {"variant": float(key != case["id"])}
        yield Labelled(text, (Aspect(*span, case["polarity"]),), complete=False, cats=cats)


def _case_order(item: tuple[str, Any]) -> tuple[str, str]:
    return item[1]["id"], item[0]


def read_twitter(path: Path) -> Iterator[Labelled]:
    """Of a target that stands twice, the first is meant. The labels are -1, 0 and 1."""
    for entry, *_ in marked_targets(_lines(path)):
        aspect = Aspect._make((*_place(entry), POLARITIES[int(entry.polarity) + 1]))
        yield Labelled(entry.text, (aspect,), complete=False)


def read_acos(path: Path) -> Iterator[Labelled]:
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


def read_triplets(path: Path) -> Iterator[Labelled]:
    """DMASTE's and ASTE-V2's (term tokens, opinion tokens, polarity)."""
    for text, rows in _labelled_lines(path):
        if rows is not None:
            labels = (t._replace(polarity=polarity_of(t.polarity)) for t in triplet_labels(rows))
            yield from_tokens(text.split(), labels)


def read_oats(path: Path) -> Iterator[Labelled]:
    for text, labels in _labelled_lines(path):
        if labels is not None:
            yield from_strings(text, [(t, o, polarity_of(p), c) for t, c, p, o in labels])


def read_mabsa(path: Path, english: Path | None = None) -> Iterator[Labelled]:
    """M-ABSA. Given the English file too, each translated record keeps its original."""

    def parse(file: Path) -> list[Labelled | None]:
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


def read_memd(path: Path) -> Iterator[Labelled]:
    for row in json.loads(path.read_bytes()):
        labels = []
        for quad in row["quadruples"]:
            term, opinion = (
                (quad[part]["from"], quad[part]["to"]) for part in ("aspect", "opinion")
            )
            labels.append(Label(term, opinion, polarity_of(quad["sentiment"]), quad["category"]))
        yield from_tokens(row["raw_words"].split(), labels)


def read_asqp(path: Path) -> Iterator[Labelled]:
    """One-ASQP's (category, term, opinion, polarity), with offsets as "start,end"."""
    for line in _lines(path):
        text, _, rows = line.rpartition("####")
        labels = []
        for category, *places, polarity in ast.literal_eval(rows):
            spans = map(ast.literal_eval, places)
            term, opinion = (s if 0 <= s[0] < s[1] <= len(text) else None for s in spans)
            labels.append(Label(term, opinion, POLARITIES[int(polarity)], category))
        yield from_labels(text, labels)


def read_dimabsa(path: Path) -> Iterator[Labelled]:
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
            yield Labelled(line["Text"], tuple(aspects), complete=False)


def read_sighan(sentences: Path, truth: Path) -> Iterator[Labelled]:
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


def read_zhijiang(reviews: Path, labels: Path) -> Iterator[Labelled]:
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


def read_diaasq(path: Path) -> Iterator[Labelled]:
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


def read_conllu(path: Path) -> Iterator[Labelled]:
    """Sentences with their trees. Subtypes of relations differ by treebank, and are dropped."""
    for doc in conllu_to_docs(path.read_text(encoding="utf-8"), n_sents=1, no_print=True):
        words = (Word(t.idx, t.idx + len(t), t.head.i, t.dep_.partition(":")[0]) for t in doc)
        yield Labelled(doc.text.rstrip(), words=tuple(words))


def read_files(format: str, paths: Sequence[Path]) -> list[Labelled]:
    """The readers trust their files, so whatever goes wrong in one is told here."""
    reader, records = (globals() | vars(text_readers) | vars(entity_readers))[f"read_{format}"], []
    try:
        for record in reader(*paths):
            records.append(record.checked())
    except MALFORMED as error:
        raise ValueError(
            f"{' + '.join(map(str, paths))} is not in the {format!r} format, after "
            f"{len(records):,} good records ({type(error).__name__}: {error})."
        ) from error
    return records
