"""word2vec, trained by gensim."""

from collections.abc import Sequence

from spacy.vectors import Vectors

from ...errors import import_extra


def train_word2vec(texts: Sequence[Sequence[str]], *, width: int, epochs: int) -> Vectors:
    """Skip-gram vectors for the words that occur three times or more."""
    gensim = import_extra("gensim", extra="papers")
    # With more than one worker, the result depends on how the threads are scheduled.
    settings = {"vector_size": width, "epochs": epochs, "min_count": 3, "sg": 1, "workers": 1}
    found = gensim.models.Word2Vec(texts, seed=0, **settings).wv
    return Vectors(data=found.vectors, keys=found.index_to_key)
