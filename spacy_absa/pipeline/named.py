"""Categories that training never saw."""

from collections.abc import Sequence

import numpy as np
import regex
from spacy.tokens import Doc

from ..given import CategoryWords, term_pattern
from ..lang.scripts import simplify
from ..models.encoder import split_rows
from .evidence import token_offsets
from .probabilities import Floats

# The logit that a token is about a category, at least, when it is one of that category's words.
OWN_WORD = 3.0


class NamedCategories:
    def __init__(self, words: CategoryWords, queries: Floats) -> None:
        self.queries = queries
        self._patterns = [
            regex.compile("|".join(term_pattern(simplify(word)) for word in some), regex.IGNORECASE)
            for _, some in words
        ]

    def least_relevance(self, docs: Sequence[Doc]) -> Floats:
        """(tokens, categories). The layer finds the rest, and judges the polarity."""
        least = np.full((sum(map(len, docs)), len(self.queries)), -np.inf, dtype=np.float32)
        for doc, rows in zip(docs, split_rows(least, docs), strict=True):
            text, (starts, ends) = simplify(doc.text), token_offsets(doc)
            for i, pattern in enumerate(self._patterns):
                for match in pattern.finditer(text):
                    first = ends.searchsorted(match.start(), "right")
                    rows[first : starts.searchsorted(match.end()), i] = OWN_WORD
        return least
