"""Scoring the parser on a treebank."""

from collections.abc import Iterable

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.util import minibatch

from ...gold.examples import annotate, with_same_tokens
from ...lang.scripts import HAN


def evaluate_parser(nlp: Language, sentences: list[Doc]) -> dict[str, float | None]:
    """Attachment on gold tokens, punctuation included, and sentences in raw text joined in tens."""
    parsed = annotate(nlp, [with_same_tokens(sentence) for sentence in sentences])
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
