"""Categories that training never saw."""

from collections.abc import Callable, Sequence

import numpy as np
import regex
from spacy.tokens import Doc

from ..given import CategoryWords, term_pattern
from ..lang.scripts import simplify
from ..models.encoder import split_rows
from .evidence import token_offsets
from .probabilities import Floats

# The logit that a token is about a category, at least, when it is one of that category's words, or
# out of context has this cosine with one.
OWN_WORD, SYNONYM = 3.0, 0.86
_REMEMBERED_WORDS = 50_000


class NamedCategories:
    def __init__(
        self, words: CategoryWords, queries: Floats, meanings: Callable[[list[str]], Floats] | None
    ) -> None:
        self.queries, self._words, self._meanings = queries, words, meanings
        self._own: Floats | None = None
        self._synonyms: dict[str, list[int]] = {}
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
        if self._meanings is not None:
            words = [token.lower_ for doc in docs for token in doc]
            synonyms = self._find_synonyms(words, self._meanings)
            for row, word in enumerate(words):
                if synonyms[word]:
                    least[row, synonyms[word]] = OWN_WORD
        return least

    def _find_synonyms(
        self, words: list[str], meanings: Callable[[list[str]], Floats]
    ) -> dict[str, list[int]]:
        """The categories of which each word is a synonym."""
        if len(self._synonyms) > _REMEMBERED_WORDS:
            self._synonyms = {}
        known = self._synonyms
        if new := [word for word in dict.fromkeys(words) if word not in known]:
            if self._own is None:
                self._own = meanings([word.lower() for _, some in self._words for word in some])
            firsts = np.cumsum([0, *(len(some) for _, some in self._words[:-1])])
            near = np.maximum.reduceat(meanings(new) @ self._own.T, firsts, axis=1) >= SYNONYM
            known.update(zip(new, (np.flatnonzero(row).tolist() for row in near), strict=True))
        return known
