"""Running a layer on a very long text a stretch at a time, so that its memory stays flat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .head import HeadInput, HeadOutput
from .words import Ints

Run = Callable[[HeadInput], HeadOutput]

# In tokens. No layer's reach goes beyond the margin.
STRETCH, MARGIN = 16_384, 64


def run_nearby(run: Run, batch: HeadInput) -> HeadOutput:
    """For a layer that scores each token, or each span, from the tokens around it.

    Its arrays are `texts` and `parents`, which have a value for each token, and rows of spans.
    """
    n_tokens = sum(map(len, batch.docs))
    if n_tokens <= STRETCH or batch.aspects:
        return run(batch)
    arrays: Any = {k: v for k, v in batch.arguments.items() if not isinstance(v, bool)}
    spans = {k: v for k, v in arrays.items() if k not in ("texts", "parents")}
    places = np.column_stack([*spans.values()] or [np.arange(n_tokens)])
    stretches = places.min(axis=1) // STRETCH
    order, outputs = stretches.argsort(kind="stable"), []
    for some in np.split(order, np.flatnonzero(np.diff(stretches[order])) + 1):
        first = max(0, places[some].min() - MARGIN)
        rows = np.arange(first, min(n_tokens, places[some].max() + MARGIN))
        own = {name: values[some] - first for name, values in spans.items()}
        if "texts" in arrays:
            own["texts"] = arrays["texts"][rows]
        if "parents" in arrays:  # A token whose parent lies outside becomes a root.
            parents = arrays["parents"][rows]
            own["parents"] = np.where(np.isin(parents, rows), parents, rows) - first
        output = run(replace(batch, arguments={**batch.arguments, **own}, rows=rows))
        outputs.append(output if spans else output._replace(logits=output.logits[some - first]))
    back = order.argsort()
    extras = {name: values[back] for name, values in _joined([o.extras for o in outputs])}
    return HeadOutput(np.concatenate([o.logits for o in outputs])[back], {}, extras, 0.0)


def run_whole(run: Run, make_input: Callable[[Ints], HeadInput], rows: Ints) -> HeadOutput:
    """For a layer that scores one text as a whole. The logits have a row for each stretch."""
    outputs = [run(make_input(some)) for some in np.array_split(rows, -(-len(rows) // STRETCH))]
    attention, extras = (_joined([output[i] for output in outputs]) for i in (1, 2))
    logits = np.concatenate([output.logits for output in outputs])
    return HeadOutput(logits, dict(attention), dict(extras), 0.0)


def _joined(parts: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    return ((name, np.concatenate([part[name] for part in parts])) for name in parts[0])
