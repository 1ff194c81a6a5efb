"""Fitting LDA with gensim, and choosing its number of topics."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import regex
from spacy.tokens import Doc
from spacy.util import get_lang_class, logger

from ..errors import import_extra
from ..lang.scripts import fold, language_of
from .topics import N_TOP_WORDS, TopicModel

# gensim's priors of 1 / topics make its float32 arithmetic underflow with hundreds of topics.
PRIOR = 0.1
MAX_WORDS = 20_000
_WORD = regex.compile(r"\p{L}{2,}")


def fit_topics(
    docs: Iterable[Doc], counts: Sequence[int], *, passes: int, cache: Path | None
) -> TopicModel:
    """The most coherent of the models with these numbers of topics. No counts give no topics.

    Where both languages are common, each gets half of the topics: fitted together, a topic would
    join one language's subject to another's. A file in the `cache` folder is reused only for
    the very same words and settings.
    """
    if not counts:
        return TopicModel.empty()
    texts = _content_words(docs)
    languages = [
        [some for text in texts if (some := [w for w in text if language_of(w) == language])]
        for language in ("zh", "en")
    ]
    if min(map(len, languages)) < max(100, len(texts) / 10) or min(counts) < 2:
        return _fit(texts, counts, passes, cache)
    zh, en = (_fit(part, [count // 2 for count in counts], passes, cache) for part in languages)
    blocks = (
        np.pad(zh.probabilities, ((0, 0), (0, len(en)))),
        np.pad(en.probabilities, ((0, 0), (len(zh), 0))),
    )
    return TopicModel(zh.words + en.words, np.concatenate(blocks), np.append(zh.prior, en.prior))


def _fit(
    texts: list[list[str]], counts: Sequence[int], passes: int, cache: Path | None
) -> TopicModel:
    if cache is None:
        return _most_coherent(texts, counts, passes)
    key = hashlib.sha256(repr((texts, [*counts], passes)).encode()).hexdigest()
    file = cache / f"{key[:24]}.msgpack"
    if not file.is_file():
        cache.mkdir(parents=True, exist_ok=True)
        file.with_suffix(".part").write_bytes(_most_coherent(texts, counts, passes).to_bytes())
        file.with_suffix(".part").replace(file)
    return TopicModel.from_bytes(file.read_bytes())


def _content_words(docs: Iterable[Doc]) -> list[list[str]]:
    stop_words = {w for lang in ("en", "zh") for w in get_lang_class(lang).Defaults.stop_words}
    folded = ((fold(token.text) for token in doc) for doc in docs)
    return [[w for w in words if w not in stop_words and _WORD.fullmatch(w)] for words in folded]


def _most_coherent(texts: list[list[str]], counts: Sequence[int], passes: int) -> TopicModel:
    gensim = import_extra("gensim", extra="papers")
    dictionary = gensim.corpora.Dictionary(texts)
    if len(texts) >= 100:  # In fewer texts, nearly every word is rare.
        dictionary.filter_extremes(no_below=3, no_above=0.5, keep_n=MAX_WORDS)
    if len(dictionary) < 2:
        raise ValueError(
            "The training texts have too few words to find topics in. Give more texts, or set "
            "topic_counts = [] in the component's [initialize] block."
        )
    bags = [dictionary.doc2bow(text) for text in texts]
    words = [dictionary[i] for i in range(len(dictionary))]
    models = []
    for count in counts:
        lda = gensim.models.LdaModel(
            bags,
            count,
            dictionary,
            passes=passes,
            alpha=PRIOR,
            eta=PRIOR,
            eval_every=None,
            random_state=0,
        )
        models.append(TopicModel(words, np.ascontiguousarray(lda.get_topics().T), lda.alpha))
    if len(models) == 1:
        return models[0]
    # One window for each text, so that words count as near when they share a text.
    coherence = gensim.models.CoherenceModel.for_topics(
        [model.top_words for model in models],
        texts=[text for text in texts if text],
        dictionary=dictionary,
        coherence="c_v",
        window_size=max(map(len, texts)),
        topn=N_TOP_WORDS,
        processes=1,
    )
    scores = []
    for model in models:
        coherence.topics = model.top_words
        scores.append(coherence.get_coherence())
        logger.info("%d topics have a coherence of %.3f", len(model), scores[-1])
    return models[int(np.argmax(np.nan_to_num(scores)))]
