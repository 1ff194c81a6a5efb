"""Scores for the components that label a whole text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from statistics import fmean, harmonic_mean
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..results import SEPARATOR, best_label, get_aspect_matrix, get_emotions, get_sentiment
from .aspect_matrix import category_of
from .classifier import gold_cats

# The labels that were chosen for a text, and its gold cats.
Answer = tuple[set[str], Mapping[str, float]]
# The choice that a label is an option of: its category, itself, or the text's one choice.
Question = Callable[[str], str]


def _tally(answers: Iterable[Answer], question: Question) -> dict[str, PRFScore]:
    """Count each label that is gold or chosen, where the gold data answers its question."""
    scores: dict[str, PRFScore] = defaultdict(PRFScore)
    for chosen, cats in answers:
        asked, gold = set(map(question, cats)), {label for label in cats if cats[label] >= 0.5}
        for label in gold | {label for label in chosen if question(label) in asked}:
            scores[label].score_set({label} & chosen, {label} & gold)
    return dict(sorted(scores.items()))


def _accuracy(scores: Mapping[str, PRFScore]) -> float | None:
    total = sum(score.tp + score.fn for score in scores.values())
    return sum(score.tp for score in scores.values()) / total if total else None


def _mean(values: Iterable[float]) -> float | None:
    values = list(values)
    return fmean(values) if values else None


def _per_type(scores: Mapping[str, PRFScore]) -> dict[str, Any] | None:
    return {label: score.to_dict() for label, score in scores.items()} or None


def class_scores(answers: Iterable[Answer], name: str) -> dict[str, Any]:
    """For one choice among classes."""
    scores = _tally(answers, lambda label: "")
    return {
        f"{name}_acc": _accuracy(scores),
        f"{name}_macro_f": _mean(score.fscore for score in scores.values()),
        f"{name}_per_type": _per_type(scores),
    }


def matrix_scores(answers: Iterable[Answer]) -> dict[str, Any]:
    """`matrix_macro_f` is the mean over categories of the mean F1 of each one's classes."""
    scores = _tally(answers, category_of)
    by_category = defaultdict(list)
    for label, score in scores.items():
        by_category[category_of(label)].append(score.fscore)
    return {
        "matrix_acc": _accuracy(scores),
        "matrix_macro_f": _mean(map(fmean, by_category.values())),
        "matrix_per_type": _per_type(scores),
    }


def emotion_scores(answers: Iterable[Answer]) -> dict[str, Any]:
    """The mean of the emotions' F1, and the paper's F1 of their mean precision and mean recall."""
    scores = _tally(answers, str)
    each = scores.values()
    means = [fmean(s.precision for s in each), fmean(s.recall for s in each)] if scores else None
    return {
        "emotion_macro_f": _mean(score.fscore for score in each),
        "emotion_f_of_means": float(harmonic_mean(means)) if means else None,
        "emotion_per_type": _per_type(scores),
    }


def _answers(
    examples: Iterable[Example], prefix: str, choose: Callable[[Doc], Iterable[str]]
) -> list[Answer]:
    return [(set(choose(eg.predicted)), gold_cats(eg.reference, prefix)) for eg in examples]


def score_sentiment(examples: Iterable[Example], *, prefix: str = "") -> dict[str, Any]:
    def choose(doc: Doc) -> list[str]:
        sentiment = get_sentiment(doc)
        scores = gold_cats(doc, prefix) or (sentiment and sentiment.scores)
        return [best_label(scores)] if scores else []

    return class_scores(_answers(examples, prefix, choose), "sentiment")


def score_matrix(examples: Iterable[Example], *, prefix: str = "") -> dict[str, Any]:
    def choose(doc: Doc) -> list[str]:
        matrix = get_aspect_matrix(doc) or {}
        return [f"{category}{SEPARATOR}{cell.polarity}" for category, cell in matrix.items()]

    return matrix_scores(_answers(examples, prefix, choose))


def score_emotions(examples: Iterable[Example], *, prefix: str = "") -> dict[str, Any]:
    def choose(doc: Doc) -> list[str]:
        emotions = get_emotions(doc)
        return emotions.labels if emotions else []

    return emotion_scores(_answers(examples, prefix, choose))


registry.scorers("spacy_absa.SentimentScorer.v1", func=lambda: score_sentiment)
registry.scorers("spacy_absa.MatrixScorer.v1", func=lambda: score_matrix)
registry.scorers("spacy_absa.EmotionScorer.v1", func=lambda: score_emotions)
