"""Labelled texts as gold Docs."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin, SpanGroup
from spacy.util import get_words_and_spaces

from ..given import split_tokens
from ..results import ASPECTS, MENTIONS, OPINIONS, SEPARATOR, span_at
from .jsonl import read_records
from .labelled import CATEGORY, Labelled, Word


def corpus_files(path: Path) -> list[Path]:
    """The DocBins and JSON Lines files in a folder, or else the one file."""
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.iterdir() if file.suffix in (".spacy", ".jsonl"))


def read_docs(nlp: Language, file: Path) -> Iterator[Doc]:
    if file.suffix == ".jsonl":
        return (to_doc(nlp, record) for record in read_records(file))
    return DocBin().from_disk(file).get_docs(nlp.vocab)


def to_doc(nlp: Language, record: Labelled, *, gold_tokens: bool = True) -> Doc:
    """Without `gold_tokens`, a treebank's tree is carried over to the pipeline's own tokens."""
    if record.words:
        cut = get_words_and_spaces([record.cut(word[:2]) for word in record.words], record.text)
        doc = Doc(nlp.vocab, *cut) if gold_tokens else nlp.make_doc(record.text)
        heads, deps = project_tree(record.words, doc)
        words, spaces = [t.text for t in doc], [bool(t.whitespace_) for t in doc]
        return Doc(nlp.vocab, words=words, spaces=spaces, heads=heads, deps=deps)
    mentions = [(*span, m.category) for m in record.mentions for span in m.spans]
    doc = split_tokens(nlp.make_doc(record.text), record.spans + [m[:2] for m in mentions])
    doc.cats = {f"{CATEGORY}{name}{SEPARATOR}{c}": 1.0 for name, c in record.categories.items()}
    doc.cats |= record.cats or {}

    def add_group(key: str, rows: Iterable[Sequence[Any]], **attrs: Any) -> None:
        spans = [span_at(doc, *row[:3]) for row in rows]
        if record.chances and key != MENTIONS:
            attrs["chances"] = [
                [*each[:3]] for each in record.chances if each.key == key and each.start < each.end
            ]
        doc.spans[key] = SpanGroup(doc, spans=spans, attrs=attrs)

    if record.aspects is not None:
        add_group(ASPECTS, record.aspects, complete=record.complete)
    if record.opinions is not None:
        links = [[*o[:2], *aspect] for o in record.opinions for aspect in o.aspects]
        points = [opinion.point for opinion in record.opinions]
        add_group(
            OPINIONS, record.opinions, complete=record.all_opinions, links=links, points=points
        )
    if mentions:
        add_group(MENTIONS, mentions)
    return doc


def project_tree(words: Sequence[Word], doc: Doc) -> tuple[list[int], list[str]]:
    """Heads and relations for tokens that may be cut differently from the treebank's words.

    A token takes the place of the highest word that it overlaps. The parts of a split word attach
    to its last part, and white space to the token before it.
    """
    word_at = {char: i for i, word in enumerate(words) for char in range(word.start, word.end)}
    overlaps = [{word_at[c] for c in range(t.idx, t.idx + len(t)) if c in word_at} for t in doc]
    last_part = {word: i for i, found in enumerate(overlaps) for word in found}

    def height(i: int) -> tuple[int, int]:
        depth, word = 0, i
        while words[word].head != word:
            depth, word = depth + 1, words[word].head
        return -depth, i

    heads, deps = [], []
    for i, found in enumerate(overlaps):
        word = max(found, key=height, default=None)
        if word is None:
            head, dep = abs(i - 1), "dep"
        elif last_part[word] != i:
            head, dep = last_part[word], "compound"
        else:
            head, dep = last_part[words[word].head], words[word].dep
        heads.append(head)
        deps.append(dep)
    return heads, deps
