"""Soft labels, by which a pipeline keeps what its new labels don't teach.

Wherever nothing is labelled, a head is taught the answer that it gave before tuning.
"""

from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter
from typing import Any

import numpy as np
from spacy.training import Example

from ..layers.losses import Gold
from ..models.head import HeadInput
from ..pipeline import AspectMatrix, OpinionLinker, SpanExtractor
from ..pipeline.base import Head
from ..pipeline.gold import SOFT_LABELS, aligned_spans, is_complete
from ..pipeline.opinion_linker import gold_links
from ..pipeline.probabilities import sigmoid, softmax
from ..results import OPINIONS, Offsets, span_at
from .completion import add_found_spans, describe_found_opinions

_rows = attrgetter("start", "end")


def anchor(
    example: Example, heads: list[Head], span_keys: list[str], linker: OpinionLinker | None = None
) -> Example:
    """Give soft labels to an example whose predicted Doc has the untuned answers and vectors."""
    extractors = [head for head in heads if isinstance(head, SpanExtractor)]
    batches = {head: _with_partial_spans(head, example) for head in extractors}
    marked = {key: {_rows(span) for _, span in aligned_spans(example, key)} for key in span_keys}
    links, opinions = gold_links(example.reference), len(example.reference.spans.get(OPINIONS, ()))
    for key in span_keys:
        add_found_spans(example, key)
    if linker:
        describe_found_opinions(example, opinions, linker)
    for head in (head for head in heads if head not in batches):
        batch = batches[head] = head.prepare_update([example])
        if isinstance(head, OpinionLinker):
            batch.gold["logits"].known[:] &= _labelled_pairs(
                head, example, batch, marked, links or ()
            )
        elif isinstance(head, AspectMatrix) and "relevance" in batch.gold:
            truth, known = batch.gold["relevance"]
            known |= truth.any(axis=1, keepdims=True)  # Users give a span just one category.
    example.reference.user_data[SOFT_LABELS] = {h.name: _softened(h, b) for h, b in batches.items()}
    return example


def filled_in(gold: Gold, logits: Any) -> Any:
    """The labels, and the answers of these logits wherever nothing is labelled."""
    if gold.known is None:
        first, known = softmax(logits), gold.truth.any(axis=-1, keepdims=True)
    else:
        first, known = sigmoid(logits), gold.known
    return np.where(known, gold.truth, first).astype(np.float32)


def _softened(head: Head, batch: HeadInput) -> dict[str, Any]:
    if not batch.gold["logits"].truth.size or (batch.rows is not None and not len(batch.rows)):
        return {name: gold.truth.astype(np.float32) for name, gold in batch.gold.items()}
    output = head.run(replace(batch, gold={}))
    logits = {"logits": output.logits, **output.extras}
    return {name: filled_in(gold, logits[name]) for name, gold in batch.gold.items()}


def _with_partial_spans(head: SpanExtractor, example: Example) -> HeadInput:
    """Where only some terms are marked, all that is known is those and what overlaps them."""
    batch = head.prepare_update([example])
    if not is_complete(example, head.spans_key):
        truth, known = batch.gold["logits"]
        ends = np.add.outer(*map(np.arange, known.shape)) + 1
        for _, span in aligned_spans(example, head.spans_key):
            known[: span.end] |= ends[: span.end] > span.start
        head.mark_spans(example, truth, known)
    return batch


def _labelled_pairs(
    head: OpinionLinker,
    example: Example,
    batch: HeadInput,
    marked: dict[str, set[Offsets]],
    links: Iterable[tuple[int, ...]],
) -> Any:
    """Unless every opinion is marked, a term with none may only lack its label."""
    terms, arguments = marked[head.spans_key], dict[str, Any](batch.arguments)
    if not is_complete(example, OPINIONS):
        terms = {_rows(span_at(example.predicted, start, end)) for *_, start, end in links}
    pairs = zip(arguments["aspects"], arguments["opinions"], strict=True)
    return np.array([(*a,) in terms and (*o,) in marked[OPINIONS] for a, o in pairs], bool)
