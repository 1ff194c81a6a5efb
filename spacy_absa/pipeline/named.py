"""Categories that training never saw."""

from collections.abc import Callable, Sequence

import numpy as np
from spacy.tokens import Doc

from ..given import CategoryWords, caseless, find_caseless
from ..kernels.places import ranges
from ..lang.scripts import simplify
from ..models.words import Floats, distinct_words
from ..storage import text_of
from .places import Places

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
        self._terms = [[caseless(simplify(word)) for word in some] for _, some in words]

    def least_relevance(self, docs: Sequence[Doc]) -> Floats:
        """(tokens, categories). The layer finds the rest, and judges the polarity."""
        least = np.full((sum(map(len, docs)), len(self.queries)), -np.inf, dtype=np.float32)
        text, places = caseless(simplify("\0".join(map(text_of, docs)))), Places(docs)
        for i, terms in enumerate(self._terms):
            if offsets := [found for term in terms for found in find_caseless(term, text)]:
                firsts, ends = places.rows(np.array(offsets))
                least[ranges(firsts, ends - firsts), i] = OWN_WORD
        if self._meanings is not None:
            words, word_of_token = distinct_words(docs)
            words = [word.lower() for word in words]
            synonyms = self._find_synonyms(words, self._meanings)
            near = np.zeros((len(words), len(self.queries)), dtype=bool)
            for row, word in zip(near, words, strict=True):
                row[synonyms[word]] = True
            least[near[word_of_token]] = OWN_WORD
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
