"""Which of the corpora's terms and opinions mean the same, by a multilingual sentence encoder."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...gold.labelled import Labelled
from ...lang.scripts import HAN, fold
from ..corpora.scheme import Scheme

Embed = Callable[[Sequence[str]], NDArray[np.float32]]

# Cosines between words, once each language's mean is taken away.
SAME, ALIKE, RELATED = 0.8, 0.72, 0.42
MAX_FAMILIES, MAX_ALIKE, MAX_RELATED = 3000, 16, 400


def build_lexicon(records: Iterable[Labelled], scheme: Scheme, embed: Embed) -> dict[str, Any]:
    """`translations` are (English, Chinese) pairs. Each of the `families` has the terms that are
    alike, and then the words that are too closely related to count as something else.
    """
    terms: Counter[str] = Counter()
    opinions: dict[str, Counter[str]] = {}
    for record in records:
        terms.update(fold(record.cut(aspect[:2])) for aspect in record.aspects or ())
        for opinion in record.opinions or ():
            if len(said := fold(record.cut(opinion[:2]))) <= (14 if said.isascii() else 4):
                opinions.setdefault(said, Counter())[opinion.polarity] += 1
    named = [fold(w) for c in (scheme.trained | dict(scheme.unseen)).values() for w in c.words]
    words = [*dict.fromkeys([*(term for term, _ in terms.most_common()), *opinions, *named])]
    rows = {word: i for i, word in enumerate(words)}
    vectors = _centred(embed(words), np.array([bool(HAN.search(word)) for word in words]))

    def of(some: Iterable[str]) -> NDArray[np.float32]:
        return vectors[[rows[word] for word in some]]

    def translations(some: list[str]) -> list[tuple[str, str]]:
        english, chinese = [w for w in some if w.isascii()], [w for w in some if HAN.fullmatch(w)]
        cosines = of(english) @ of(chinese).T
        best = cosines >= np.maximum(cosines.max(axis=0, initial=0) - 0.02, SAME)
        return [(english[i], chinese[j]) for i, j in np.argwhere(best)]

    common = [term for term, count in terms.most_common() if count > 1]
    pairs = translations(common)
    for polarity in ("negative", "positive"):
        pairs += translations(
            [w for w, n in opinions.items() if n[polarity] > max(1, 0.8 * n.total())]
        )

    # The scheme's categories have better labels than a family would give them, or must stay unseen.
    free = (of(common) @ of(named).T).max(axis=1, initial=0) < ALIKE - 0.1
    unseen = [fold(word) for category in scheme.unseen.values() for word in category.words]
    allowed = np.array([not any(part in word for part in unseen) for word in words])
    families: list[tuple[list[str], list[str]]] = []
    for term in [t for t, ok in zip(common, free, strict=True) if ok and allowed[rows[t]]][
        :MAX_FAMILIES
    ]:
        cosines = vectors @ vectors[rows[term]]
        related = np.flatnonzero(cosines > RELATED)
        ranked = related[np.argsort(-cosines[related])][:MAX_RELATED]
        alike = [words[i] for i in ranked if cosines[i] > ALIKE and i < len(terms) and allowed[i]]
        families.append((alike[:MAX_ALIKE], [words[i] for i in ranked]))
    return {"translations": pairs, "families": [family for family in families if family[0]]}


def _centred(vectors: NDArray[np.float32], chinese: NDArray[np.bool_]) -> NDArray[np.float32]:
    for rows in (chinese, ~chinese):
        if rows.any():
            vectors[rows] -= vectors[rows].mean(axis=0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
