"""Scoring aspects and opinions as each corpus's makers do."""

from collections.abc import Sequence
from random import Random
from typing import Any

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc, Span
from spacy.training import Example

from ...finetune.calibration import calibration_error
from ...gold.docs import to_doc
from ...gold.examples import annotate, from_text, with_given_aspects
from ...gold.labelled import Aspect, Labelled
from ...pipeline.opinion_linker import gold_links
from ...pipeline.span_scorers import score_judged, score_polarity
from ...results import ASPECTS, OPINIONS, get_aspect_sentiments
from ..augmentation.edits import Lexicon, reworded

Scores = dict[str, float | None]


def score_given(nlp: Language, docs: list[Doc]) -> Scores:
    """With the gold terms given. A case is robust if it and all its variants are right."""
    labelled = [doc for doc in docs if doc.spans[ASPECTS]]
    examples = annotate(nlp, [with_given_aspects(nlp, doc) for doc in labelled])
    confidences, right, cases = [], [], list[bool]()
    for example in examples:
        found = {a.offsets: a for a in get_aspect_sentiments(example.predicted) or ()}
        for gold in example.reference.spans[ASPECTS]:
            if gold.label:
                aspect = found[gold.start_char, gold.end_char]
                confidences.append(aspect.confidence)
                right.append(aspect.polarity == gold.label_)
        if "variant" in example.reference.cats:
            so_far = cases.pop() if example.reference.cats["variant"] else True
            cases.append(so_far and right[-1])
    scores: dict[str, Any] = score_polarity(examples)
    return {
        "polarity_acc": scores["polarity_acc"],
        "polarity_macro_f": scores["polarity_macro_f"],
        "negative_f": scores["polarity_per_type"].get("negative", {}).get("f"),
        "calibration_error": calibration_error(confidences, right),
        "robustness": sum(cases) / len(cases) if cases else None,
    }


def score_found(examples: Sequence[Example], *, judged_only: bool, strings: bool) -> Scores:
    """`judged_only` leaves out the found aspects that have no opinion."""
    terms, joint = PRFScore(), PRFScore()
    for example in examples:
        aspects = get_aspect_sentiments(example.predicted) or ()
        found = {
            (a.text if strings else a.offsets, a.polarity)
            for a in aspects
            if a.opinions or not judged_only
        }
        gold = {
            (span.text if strings else (span.start_char, span.end_char), polarity)
            for span in example.reference.spans[ASPECTS]
            for polarity in _polarities(span)
        }
        terms.score_set({term for term, _ in found}, {term for term, _ in gold})
        joint += score_judged(found, gold)
    return {"term_f": terms.fscore, "aspect_f": joint.fscore}


def _polarities(term: Span) -> set[str]:
    """A term whose opinions disagree has the polarity of each."""
    if term.label or not (links := gold_links(term.doc)):
        return {term.label_}
    own = {link[:2] for link in links if link[2:] == (term.start_char, term.end_char)}
    return {s.label_ for s in term.doc.spans[OPINIONS] if (s.start_char, s.end_char) in own} or {""}


def switch_loss(
    nlp: Language, examples: Sequence[Example], lexicon: Lexicon, **how: bool
) -> Scores:
    """The term + polarity F1 that texts lose when their terms are put into the other language."""
    rng, before, after = Random(0), [], []
    for example in examples:
        spans = example.reference.spans[ASPECTS]
        aspects = tuple(Aspect(s.start_char, s.end_char, p) for s in spans for p in _polarities(s))
        words = {(s.start_char, s.end_char): lexicon.translate(s.text, rng) for s in spans}
        if changes := {span: new for span, new in words.items() if new}:
            before.append(example)
            after.append(
                from_text(nlp, to_doc(nlp, reworded(Labelled(example.text, aspects), changes)))
            )
    old, new = (score_found(e, **how)["aspect_f"] or 0 for e in (before, annotate(nlp, after)))
    return {"switch_loss": old - new if before else None}
