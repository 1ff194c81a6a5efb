"""Scoring the shipped pipeline's answers about whole texts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ...given import find_term, make_doc
from ...gold.labelled import CATEGORY, EMOTION, SENTIMENT
from ...pipeline.aspect_matrix import category_of
from ...pipeline.cat_scorers import class_scores, score_emotions
from ...pipeline.classifier import gold_cats
from ...pipeline.span_scorers import f_score
from ...results import NOT_MENTIONED, SEPARATOR
from .aspect_scores import Scores


def score_texts(examples: Sequence[Example]) -> Scores:
    """Sentiment where a corpus has two classes, and plainness where it has only facts."""
    labels = [gold_cats(example.reference, SENTIMENT) for example in examples]
    docs = [example.predicted for example in examples]
    if all(cats.get("neutral") for cats in labels):
        plain = (
            bool(s := d._.sentiment) and s.polarity == "neutral" and not d._.emotions.labels
            for d in docs
        )
        return {"plain": fmean(plain)}
    answers = [
        ({max(cats, key=doc._.sentiment.scores.get)} if doc._.sentiment else set(), cats)
        for doc, cats in zip(docs, labels, strict=True)
        if len(cats) == 2
    ]
    scores: dict[str, Any] = class_scores(answers, "sentiment") | score_emotions(
        examples, prefix=EMOTION
    )
    return {key: scores[key] for key in ("sentiment_acc", "sentiment_macro_f", "emotion_macro_f")}


def score_categories(examples: Sequence[Example]) -> Scores:
    """Micro-F1 of the mentioned categories with their classes, among those that a corpus labels."""
    score = PRFScore()
    for example in examples:
        gold = gold_cats(example.reference, CATEGORY)
        matrix = (example.predicted._.aspect_matrix if gold else None) or {}
        found = (f"{n}{SEPARATOR}{matrix[n].polarity}" for n in map(category_of, gold) if matrix)
        score.score_set(*({x for x in xs if not x.endswith(NOT_MENTIONED)} for xs in (found, gold)))
    return {"category_f": f_score(score)}


def score_named(nlp: Language, docs: Sequence[Doc], words: Mapping[str, list[str]]) -> Scores:
    """How well named categories' mentions are found, by the model and by their words alone."""
    scores: dict[str, dict[str, PRFScore]] = defaultdict(lambda: defaultdict(PRFScore))
    found = nlp.pipe(make_doc(nlp, doc.text, categories=words) for doc in docs)
    for gold, doc in zip(docs, found, strict=True):
        text, matrix = gold.text, doc._.aspect_matrix
        for name in words:
            found_it = bool(matrix) and matrix[name].polarity != NOT_MENTIONED
            truth = f"{name}{SEPARATOR}{NOT_MENTIONED}" not in gold.cats
            literal = any(find_term(word, text) for word in words[name])
            for key, said in ("named_f", found_it), ("literal_f", literal):
                scores[key][name].score_set({said} - {False}, {truth} - {False})
    return {key: fmean(score.fscore for score in each.values()) for key, each in scores.items()}
