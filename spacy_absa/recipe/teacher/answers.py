"""From the teacher's logits to answers that hold offsets and probabilities."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor

from ...gold.points import LEAST_OVERLAP
from ...kernels.places import to_host
from ...models.encoder import split_rows
from ...models.words import Floats, text_numbers
from ...results import EMOTIONS
from ..corpora.feedback import SENTIMENTS, Feedback
from .tagger import Tagger

# Anything less likely is left out of the answers.
LEAST_SPAN, LEAST_POINT, LEAST_LABEL = 0.01, 0.1, 0.04


class Found(NamedTuple):
    """Tokens start..end, the chance that about these are meant, and each exact span's chance."""

    start: int
    end: int
    chance: float
    spans: list[tuple[int, int, float]]


def find_spans(chances: Floats) -> list[Found]:
    """Doubt about where an opinion ends spreads its probability over spans that overlap.

    So take the span that overlaps the most probability, give it theirs, and repeat without them.
    """
    starts, extras = np.nonzero(chances > LEAST_SPAN)
    ends, own = starts + extras + 1, chances[starts, extras]
    shared = (np.minimum.outer(ends, ends) - np.maximum.outer(starts, starts)).clip(0)
    overlaps = shared / (np.maximum.outer(ends, ends) - np.minimum.outer(starts, starts))
    found, free = [], np.ones(len(own), bool)
    while free.any():
        best = ((overlaps**2 @ (own * free)) * free).argmax()
        near = free & (overlaps[best] > 0)
        chance = min(1.0, float(own[near & (overlaps[best] >= LEAST_OVERLAP / 2)].sum()))
        if chance >= LEAST_POINT:
            spans = zip(*(array[near].tolist() for array in (starts, ends, own)), strict=True)
            found.append(Found(int(starts[best]), int(ends[best]), chance, [*spans]))
        free &= ~near
    return sorted(found)


@torch.inference_mode()
def answer(tagger: Tagger, tokens: Tensor, docs: Sequence[Doc]) -> list[Feedback]:
    texts = text_numbers(docs)
    logits = tagger.read_texts(tokens, texts)
    answers: list[Feedback] = [
        {"sentiment": _likely(SENTIMENTS, one), "emotions": _likely(EMOTIONS, other)}
        for one, other in zip(
            logits["sentiment"].softmax(1), logits["emotions"].sigmoid(), strict=True
        )
    ]
    rows, described = {}, {}
    for part in ("term", "opinion"):
        found = [*map(find_spans, split_rows(to_host(logits[part].sigmoid()), docs))]
        for said, doc, some in zip(answers, docs, found, strict=True):
            said[f"{part}s"] = [_described(doc, each) for each in some]
        firsts = texts.searchsorted(range(len(docs)))
        places = [
            first + each[:2]
            for first, some in zip(firsts[:, None], found, strict=True)
            for each in some
        ]
        rows[part] = np.array(places, np.int64).reshape(-1, 2)
        described[part] = [each for said in answers for each in said[f"{part}s"]]
    logits, pairs = tagger.read_points(tokens, texts, *rows.values())
    for part, names in tagger.labels.items():
        for opinion, chances in zip(described["opinion"], logits[part].softmax(1), strict=True):
            opinion[part] = _likely(names, chances)
    for (term, opinion), chance in zip(pairs, logits["link"].sigmoid().tolist(), strict=True):
        if chance >= LEAST_LABEL:
            link = [*described["term"][term]["span"], round(chance, 2)]
            described["opinion"][opinion].setdefault("terms", []).append(link)
    return answers


def _described(doc: Doc, found: Found) -> dict[str, Any]:
    def offsets(start: int, end: int) -> list[int]:
        return [doc[start:end].start_char, doc[start:end].end_char]

    spans = [[*offsets(*span[:2]), round(span[2], 2)] for span in found.spans]
    return {"span": offsets(*found[:2]), "chance": round(found.chance, 2), "spans": spans}


def _likely(names: Sequence[Any], chances: Tensor) -> dict[str, float]:
    values = to_host(chances)
    kept = np.flatnonzero(values >= min(LEAST_LABEL, values.max())).tolist()
    return {names[i] or "": round(float(values[i]), 2) for i in kept}
