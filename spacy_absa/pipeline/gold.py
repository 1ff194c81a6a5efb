"""Reading gold Docs. An absent span group is unlabelled; an empty one has no aspects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from spacy.tokens import Span
from spacy.training import Example

from ..layers.losses import Gold
from ..models.head import HeadInput
from ..results import span_at

# In a gold Doc's user_data: by component and output, probabilities in the shape of the logits.
SOFT_LABELS = "spacy_absa.soft_labels"


def is_complete(example: Example, key: str) -> bool:
    """Whether every term is marked, so that the other spans are known not to be terms."""
    groups = example.reference.spans
    return key in groups and bool(groups[key].attrs.get("complete", True))


def aligned_spans(example: Example, key: str) -> Iterator[tuple[Span, Span]]:
    """Each gold span, with the span of the pipeline's own tokens that covers it."""
    for gold in example.reference.spans.get(key, ()):
        span = span_at(example.predicted, gold.start_char, gold.end_char)
        if gold.text.strip() not in span.text:
            raise ValueError(
                f"The gold span {gold.text!r} at ({gold.start_char}, {gold.end_char}) does not fit "
                f"the text {example.predicted.text[:200]!r}."
            )
        yield gold, span


def with_soft_labels(batch: HeadInput, examples: Sequence[Example], name: str) -> HeadInput:
    """If every example has soft labels for a component, they stand in for the others."""
    found = [eg.reference.user_data.get(SOFT_LABELS, {}).get(name) for eg in examples]
    if not found or not all(found):
        return batch
    gold = {}
    for output, hard in batch.gold.items():
        soft = np.concatenate([labels[output] for labels in found])
        if hard.known is None:  # A labelled choice keeps its weight.
            weights = hard.truth.sum(axis=-1, keepdims=True)
            gold[output] = Gold(soft * np.where(weights > 0, weights, 1))
        else:
            gold[output] = Gold(soft, np.ones_like(hard.known))
    return replace(batch, gold=gold)
