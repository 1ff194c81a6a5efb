"""Cutting texts at punctuation, which needs no parser and is the same in training."""

from collections.abc import Sequence

import numpy as np
import regex
from spacy.tokens import Doc

from ..models.words import Ints, map_words, text_numbers

SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}…]+|\s*\n\s*")
CLAUSE_END = regex.compile(r"[[\p{Terminal_Punctuation}…~～]--[、]]+|\s+", regex.VERSION1)


def number_stretches(docs: Sequence[Doc], end: regex.Pattern[str]) -> Ints:
    """Number each token's stretch, across all the Docs. A run of ends closes a stretch."""
    ends = map_words(lambda word: bool(end.fullmatch(word)), docs, bool)
    texts, starts = text_numbers(docs), np.zeros(len(ends), dtype=bool)
    starts[1:] = (texts[:-1] < texts[1:]) | (ends[:-1] > ends[1:])
    return starts.cumsum()
