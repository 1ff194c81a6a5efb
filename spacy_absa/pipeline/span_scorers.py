"""Exact-match scores by character offsets; spaCy's would skip a span that cuts a gold token."""

from collections.abc import Callable, Hashable, Iterable, Set
from functools import partial
from typing import Any

from spacy.pipeline.dep_parser import parser_score
from spacy.scorer import PRFScore
from spacy.training import Example
from spacy.util import registry

from ..given import has_given_spans
from ..results import ASPECTS, OPINIONS, get_aspect_sentiments, get_opinions
from .cat_scorers import Answer, class_scores
from .opinion_linker import gold_links

# A term, by its offsets or its words, and a polarity.
Judged = tuple[Hashable, str]


def score_judged(found: Set[Judged], gold: Set[Judged]) -> PRFScore:
    """Term and polarity both right. A gold term with no polarity counts neither for nor against."""
    score = PRFScore()
    score.score_set({p for p in found if (p[0], "") not in gold}, {p for p in gold if p[1]})
    return score


def _is_scored(example: Example, key: str) -> bool:
    """Labels that no one has called complete or partial are scored, though not taught, as whole."""
    groups = example.reference.spans
    return key in groups and groups[key].attrs.get("complete") is not False


def _finds_terms(example: Example, key: str) -> bool:
    return _is_scored(example, key) and not has_given_spans(example.predicted, key)


def score_terms(
    examples: Iterable[Example], *, spans_key: str = ASPECTS, name: str = "term"
) -> dict[str, Any]:
    score, scored = PRFScore(), False
    for example in examples:
        if _finds_terms(example, spans_key):
            found, gold = (
                {(span.start_char, span.end_char) for span in doc.spans.get(spans_key, ())}
                for doc in (example.predicted, example.reference)
            )
            score.score_set(found, gold)
            scored = True
    values = {f"{name}_{key}": value for key, value in score.to_dict().items()}
    return values if scored else dict.fromkeys(values)


def score_polarity(examples: Iterable[Example], *, spans_key: str = ASPECTS) -> dict[str, Any]:
    """`aspect_f` needs term and polarity right. The others cover the judged gold terms."""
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
            joint += score_judged(found.items(), {*gold})
    return {"aspect_f": f_score(joint)} | class_scores(answers, "polarity")


def score_triplets(
    examples: Iterable[Example], *, spans_key: str = ASPECTS, strings: bool = False
) -> dict[str, Any]:
    """`triplet_f` needs term, opinion and polarity right. `termless_f` is for complaints that name
    no term. With `strings`, a text's answers are a set of strings in place of offsets.
    """
    triplets, termless = PRFScore(), PRFScore()
    for example in examples:
        gold, links = example.reference, gold_links(example.reference)
        if links is None or not _is_scored(example, OPINIONS):
            continue
        text = gold.text
        said = {(s.start_char, s.end_char): s.label_ for s in gold.spans[OPINIONS]}
        terms = {(s.start_char, s.end_char): s.label_ for s in gold.spans[spans_key]}
        opinions = get_opinions(example.predicted) or ()
        answers: Any = (
            [(a.offsets, o.offsets, o.polarity) for o in opinions for a in o.aspects or ()],
            [(link[2:], link[:2], said[link[:2]] or terms[link[2:]]) for link in links],  # type: ignore[index]
        )
        if strings:
            answers = [[(text[slice(*a)], text[slice(*o)], p) for a, o, p in x] for x in answers]
        triplets.score_set(*map(set, answers))
        termless.score_set(
            {o.offsets for o in opinions if o.polarity == "negative" and not o.aspects},
            {o for o in said if said[o] == "negative"} - {link[:2] for link in links},
        )
    return {
        "triplet_f": f_score(triplets),
        "termless_f": termless.fscore if termless.tp + termless.fn else None,
    }


def f_score(score: PRFScore) -> float | None:
    return score.fscore if len(score) else None


def score_parses(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """spaCy's parser scores, which one example with no tree would otherwise bring to zero."""
    return parser_score([eg for eg in examples if eg.reference.has_annotation("DEP")], **kwargs)


@registry.scorers("spacy_absa.TermScorer.v1")
def make_term_scorer(name: str = "term") -> Callable[..., dict[str, Any]]:
    return partial(score_terms, name=name)


registry.scorers("spacy_absa.ParserScorer.v1", func=lambda: score_parses)
registry.scorers("spacy_absa.TripletScorer.v1", func=lambda: score_triplets)
registry.scorers("spacy_absa.PolarityScorer.v1", func=lambda: score_polarity)
