"""Scores for each corpus of a split."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import minibatch

from ..lang.scripts import HAN
from ..results import ASPECTS
from .pool import with_given_aspects, with_same_tokens
from .scorers import score_polarity, score_terms

Scores = dict[str, float | None]


def evaluate_folder(nlp: Language, folder: Path) -> dict[str, Scores]:
    scores = {}
    for file in sorted(folder.glob("*.spacy")):
        docs = list(DocBin().from_disk(file).get_docs(nlp.vocab))
        evaluate = evaluate_aspects if ASPECTS in docs[0].spans else evaluate_parser
        scores[file.stem] = evaluate(nlp, docs)
    if not scores:
        raise ValueError(f"{folder} holds no .spacy file. Run the project's `prepare` command.")
    return scores


def evaluate_aspects(nlp: Language, docs: list[Doc]) -> Scores:
    """Polarity with the gold terms given, and terms from the raw text."""
    given: dict[str, Any] = score_polarity(_run(nlp, [with_given_aspects(nlp, d) for d in docs]))
    raw = _run(nlp, [Example(nlp.make_doc(doc.text), doc) for doc in docs])
    return {
        "polarity_acc": given["polarity_acc"],
        "polarity_macro_f": given["polarity_macro_f"],
        "negative_f": given["polarity_per_type"].get("negative", {}).get("f"),
        "term_f": score_terms(raw)["term_f"],
        "aspect_f": score_polarity(raw)["aspect_f"],
    }


def evaluate_parser(nlp: Language, sentences: list[Doc]) -> Scores:
    """Attachment on gold tokens, punctuation included, and sentences in raw text joined in tens."""
    parsed = _run(nlp, [with_same_tokens(sentence) for sentence in sentences])
    pairs = [pair for eg in parsed for pair in zip(eg.predicted, eg.reference, strict=True)]
    attached = [(token, gold) for token, gold in pairs if token.head.i == gold.head.i]
    boundaries = PRFScore()
    for group in minibatch((sentence.text.strip() for sentence in sentences), 10):
        separator = "" if HAN.search("".join(group)) else " "
        text = separator.join(group)
        found = (sentence.text for sentence in nlp(text).sents)
        boundaries.score_set(_extents(found), _extents(group))
    return {
        "uas": len(attached) / len(pairs),
        "las": sum(token.dep == gold.dep for token, gold in attached) / len(pairs),
        "sentence_f": boundaries.fscore,
    }


def _extents(sentences: Iterable[str]) -> set[tuple[int, int]]:
    """Where each sentence starts and ends, counting only characters that are not white space."""
    extents, start = set(), 0
    for sentence in sentences:
        end = start + len("".join(sentence.split()))
        extents.add((start, end))
        start = end
    return extents


def _run(nlp: Language, examples: list[Example]) -> list[Example]:
    docs = nlp.pipe(example.predicted for example in examples)
    return [Example(doc, eg.reference) for doc, eg in zip(docs, examples, strict=True)]
