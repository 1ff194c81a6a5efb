"""Exact-match scores by character offsets; spaCy's would skip a span that cuts a gold token."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.pipeline.dep_parser import parser_score
from spacy.scorer import PRFScore
from spacy.training import Example
from spacy.util import registry

from ..given import has_given_spans
from ..pipeline.gold import is_complete
from ..results import ASPECTS, get_aspect_sentiments
from .cat_scorers import Answer, class_scores


def _finds_terms(example: Example, key: str) -> bool:
    return is_complete(example, key) and not has_given_spans(example.predicted, key)


def score_terms(examples: Iterable[Example], *, spans_key: str = ASPECTS) -> dict[str, Any]:
    score, scored = PRFScore(), False
    for example in examples:
        if _finds_terms(example, spans_key):
            found, gold = (
                {(span.start_char, span.end_char) for span in doc.spans.get(spans_key, ())}
                for doc in (example.predicted, example.reference)
            )
            score.score_set(found, gold)
            scored = True
    values = {"term_p": score.precision, "term_r": score.recall, "term_f": score.fscore}
    return values if scored else dict.fromkeys(values)


def score_polarity(examples: Iterable[Example], *, spans_key: str = ASPECTS) -> dict[str, Any]:
    """`aspect_f` needs term and polarity right. The others cover the gold terms that were judged.

    A gold term with no polarity counts neither for nor against.
    """
    joint = PRFScore()
    answers: list[Answer] = []
    for example in examples:
        aspects = get_aspect_sentiments(example.predicted) or ()
        found = {(aspect.start_char, aspect.end_char): aspect.polarity for aspect in aspects}
        gold = [
            ((s.start_char, s.end_char), s.label_)
            for s in example.reference.spans.get(spans_key, ())
        ]
        answers += [({found[span]}, {label: 1}) for span, label in gold if label and span in found]
        if _finds_terms(example, spans_key):
            unjudged = {span for span, label in gold if not label}
            joint.score_set(
                {item for item in found.items() if item[0] not in unjudged},
                {item for item in gold if item[1]},
            )
    aspect_f = joint.fscore if joint.tp + joint.fp + joint.fn else None
    return {"aspect_f": aspect_f} | class_scores(answers, "polarity")


def score_parses(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """spaCy's parser scores, which one example with no tree would otherwise bring to zero."""
    return parser_score([eg for eg in examples if eg.reference.has_annotation("DEP")], **kwargs)


@registry.scorers("spacy_absa.ParserScorer.v1")
def make_parser_scorer() -> Callable[..., dict[str, Any]]:
    return score_parses


@registry.scorers("spacy_absa.TermScorer.v1")
def make_term_scorer() -> Callable[..., dict[str, Any]]:
    return score_terms


@registry.scorers("spacy_absa.PolarityScorer.v1")
def make_polarity_scorer() -> Callable[..., dict[str, Any]]:
    return score_polarity
