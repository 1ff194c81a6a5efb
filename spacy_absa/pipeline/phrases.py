"""A pipeline's own vectors for terms and opinions, out of context."""

from collections.abc import Sequence

import numpy as np
import regex
from spacy.language import Language

from ..models.encoder import get_shim
from ..models.words import Floats
from .aspect_matrix import AspectMatrix
from .encoder import SharedEncoder
from .probabilities import softmax

_WORD = regex.compile(r"[\p{Latin}\d']+|\S")
# A word counts towards a phrase's core by how like the phrase it is alone.
_SHARPNESS = 8.0


class PhraseVectors:
    """Each method gives a unit vector for each of some phrases, none of them blank."""

    def __init__(self, nlp: Language) -> None:
        encoders = [c.model for _, c in nlp.components if isinstance(c, SharedEncoder)]
        matrices = [c for _, c in nlp.components if isinstance(c, AspectMatrix)]
        if not encoders or not matrices or not matrices[0].matches_words:
            raise ValueError(
                "Grouping terms needs a pipeline like absa_zh_en, with its encoder and its "
                f"aspect_matrix, but this one has {nlp.component_names}."
            )
        self._encoder, self.matrix = encoders[0], matrices[0]
        self.meanings = self.matrix.meanings

    def cores(self, phrases: Sequence[str], meanings: Floats) -> Floats:
        """The embedding of the words that carry each meaning: 小 in 太小了 and 有点小."""
        places: dict[str, int] = {}
        cut = [[places.setdefault(w, len(places)) for w in _WORD.findall(p)] for p in phrases]
        alone, vocabulary = self.meanings([*places]), self._encoder.attrs["pieces"]
        table = get_shim(self._encoder).module.get_buffer("embeddings.pieces").numpy(force=True)
        embedded = _unit(np.stack([table[vocabulary.of_word(w)].mean(axis=0) for w in places]))
        cores = [
            softmax(_SHARPNESS * alone[rows] @ meaning) @ embedded[rows]
            for rows, meaning in zip(cut, meanings, strict=True)
        ]
        return _unit(np.stack(cores)).astype(np.float32)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
