"""`topic_sentiment`: one label for a whole text, and its topics."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import logger
from thinc.api import Model

from ..layers.losses import Gold
from ..models.head import HeadInput
from ..models.lda import fit_topics
from ..models.topics import TopicModel
from ..models.words import Floats, Ints, places_in_runs, runs_of, text_numbers
from ..results import POLARITIES, set_sentiment, set_text_class, set_topics
from .base import DEFAULT_TOK2VEC, GetExamples, Scorer
from .classifier import Flags, TextClassifier, count_rows, wordless_scores
from .probabilities import softmax
from .stretches import SENTENCE_END, number_stretches

Prediction = tuple[dict[str, float], list[tuple[int, list[str], float]]]

TOPIC_COUNTS = (10, 20, 40)


@Language.factory(
    "topic_sentiment",
    assigns=["doc._.sentiment", "doc._.topics", "doc.cats"],
    default_config={
        "model": {"@architectures": "spacy_absa.THAHNN.v1", "tok2vec": DEFAULT_TOK2VEC},
        "prefix": "",
        "max_words": 0,
        "max_sentences": 0,
        "scorer": {"@scorers": "spacy_absa.SentimentScorer.v1"},
    },
    default_score_weights={"sentiment_acc": 1.0, "sentiment_macro_f": 0.0},
)
class TopicSentiment(TextClassifier):
    """Writes `doc._.sentiment` if its labels are polarities, and otherwise `doc.cats`."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        scorer: Scorer | None,
        prefix: str,
        max_words: int,
        max_sentences: int,
    ) -> None:
        super().__init__(nlp, name, model, scorer)
        self.prefix, self.max_words, self.max_sentences = prefix, max_words, max_sentences
        self.model.attrs["topics"] = TopicModel.empty()

    @property
    def topics(self) -> TopicModel:
        return self.model.attrs["topics"]

    @property
    def _has_polarities(self) -> bool:
        return {*self.labels} <= {*POLARITIES}

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
        topic_counts: Sequence[int] | None = None,
        topic_passes: int = 5,
        topic_cache: str | None = None,
        topic_corpus: Callable[[Language], Iterable[Example]] | None = None,
    ) -> None:
        """`topic_corpus` is for an endless corpus, of which spaCy hands over only 100 texts."""
        self.initialize_labels(get_examples, nlp, labels)
        if len(self.labels) < 2:
            raise ValueError(f"'{self.name}' needs two labels or more, but got {self.labels}.")
        examples = topic_corpus(nlp) if topic_corpus and nlp else get_examples()
        self.model.attrs["topics"] = fit_topics(
            (example.predicted for example in examples),
            self._usual_topic_counts() if topic_counts is None else topic_counts,
            passes=topic_passes,
            cache=Path(topic_cache) if topic_cache else None,
        )
        self.initialize_model(get_examples, n_out=len(self.labels), n_topics=len(self.topics))

    def _usual_topic_counts(self) -> Sequence[int]:
        if find_spec("gensim"):
            return TOPIC_COUNTS
        logger.warning(
            "'%s' will learn its labels without topics. To find topics too, install gensim with: "
            'pip install "absa-zh-en[papers]"',
            self.name,
        )
        return ()

    def reads(self, docs: list[Doc]) -> Flags:
        flags = super().reads(docs)
        if self.max_words or self.max_sentences:
            rows = np.flatnonzero(flags)
            texts, sentences = text_numbers(docs)[rows], number_stretches(docs, SENTENCE_END)[rows]
            nth_sentence = sentences - sentences[np.searchsorted(texts, texts)]
            flags[rows] = (places_in_runs(sentences) < (self.max_words or np.inf)) & (
                nth_sentence < (self.max_sentences or np.inf)
            )
        return flags

    def head_input(self, docs: list[Doc], rows: Ints) -> HeadInput:
        return self._head_input(docs, rows, *self._find_topics(docs))

    def _find_topics(self, docs: list[Doc]) -> tuple[Ints, Floats]:
        """Each token's row in the topic model, and how many of each Doc's words each topic has."""
        words = self.topics.rows(docs)
        return words, self.topics.count_topics(words, text_numbers(docs), len(docs))

    def _head_input(self, docs: list[Doc], rows: Ints, words: Ints, counts: Floats) -> HeadInput:
        sentences = number_stretches(docs, SENTENCE_END)[rows]
        firsts, lengths = runs_of(sentences)
        mix = counts + self.topics.prior
        arguments = {
            "word_topics": self.topics.word_topics[words[rows]],
            "sentence_lengths": lengths,
            "text_lengths": count_rows(docs, rows[firsts]),
            "topic_mix": mix / mix.sum(axis=1, keepdims=True),
        }
        return HeadInput(docs, arguments, rows)

    def make_gold(self, truth: Floats, known: Flags) -> Gold:
        return Gold(truth)

    def predict_pass(self, docs: list[Doc]) -> list[Prediction]:
        rows = np.flatnonzero(self.reads(docs))
        words, counts = self._find_topics(docs)
        labels = sorted({*self.labels, "neutral"}) if self._has_polarities else self.labels
        scores = [wordless_scores(labels, "neutral") for _ in docs]
        if len(rows):
            make_input = partial(self._head_input, docs, words=words, counts=counts)
            found = softmax(self.classify(make_input, rows).logits)
            for i in np.flatnonzero(count_rows(docs, rows)):
                scores[i] = dict(zip(self.labels, found[i].tolist(), strict=True))
        return list(zip(scores, map(self._strongest, counts), strict=True))

    def _strongest(self, counts: Floats) -> list[tuple[int, list[str], float]]:
        """The topics that explain half a word or more, with their shares of the known words."""
        ranked = sorted(np.flatnonzero(counts >= 0.5).tolist(), key=lambda i: -counts[i])
        return [(i, self.topics.top_words[i], float(counts[i] / counts.sum())) for i in ranked]

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        for doc, (scores, topics) in zip(docs, predictions, strict=True):
            set_topics(doc, topics)
            if self._has_polarities:
                set_sentiment(doc, scores)
            else:
                set_text_class(doc, scores)
                doc.cats.update({self.prefix + label: score for label, score in scores.items()})
