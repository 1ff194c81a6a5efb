"""`codeswitch_emotion`: the emotions of a text in Chinese, English or both."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..lang.scripts import language_of
from ..layers.losses import Gold
from ..layers.multilingual import LANGUAGES
from ..models.head import HeadInput
from ..models.words import Floats, Ints, map_words, places_in_runs, text_numbers
from ..results import Emotions, set_emotions
from .base import DEFAULT_TOK2VEC, GetExamples, Scorer
from .classifier import Flags, TextClassifier, count_rows, gold_cats
from .probabilities import check_threshold, sigmoid, softmax

_LANGUAGE_NUMBERS = {language: i for i, language in enumerate(LANGUAGES)}


@Language.factory(
    "codeswitch_emotion",
    assigns=["doc._.emotions"],
    default_config={
        "model": {
            "@architectures": "spacy_absa.MultilingualAttention.v1",
            "tok2vec": DEFAULT_TOK2VEC,
        },
        "prefix": "",
        "exclusive": False,
        "threshold": 0.5,
        "max_words": 0,
        "scorer": {"@scorers": "spacy_absa.EmotionScorer.v1"},
    },
    default_score_weights={"emotion_macro_f": 1.0, "emotion_f_of_means": 0.0},
)
class CodeswitchEmotion(TextClassifier):
    """A sigmoid for each emotion or, if `exclusive`, a softmax over them and a last class for none.

    An emotion is present if it reaches `threshold`, or is the softmax's likeliest class.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        scorer: Scorer | None,
        prefix: str,
        exclusive: bool,
        threshold: float,
        max_words: int,
    ) -> None:
        super().__init__(nlp, name, model, scorer)
        self.prefix, self.exclusive, self.max_words = prefix, exclusive, max_words
        self.threshold = check_threshold(threshold)

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        self.initialize_labels(get_examples, nlp, labels)
        values = (v for eg in get_examples() for v in gold_cats(eg.reference, self.prefix).values())
        if {*values} == {1}:
            raise ValueError(
                f"'{self.name}' found no absent emotion in the training data. A missing key means "
                'unlabelled, so give those that are absent as well: {"anger": 1, "fear": 0}.'
            )
        self.initialize_model(get_examples, n_out=len(self.labels) + self.exclusive)

    def reads(self, docs: list[Doc]) -> Flags:
        flags = super().reads(docs)
        if self.max_words:
            rows = np.flatnonzero(flags)
            flags[rows] = places_in_runs(text_numbers(docs)[rows]) < self.max_words
        return flags

    def head_input(self, docs: list[Doc], rows: Ints) -> HeadInput:
        languages = map_words(lambda w: _LANGUAGE_NUMBERS.get(language_of(w), -1), docs, np.int64)
        arguments = {"lengths": count_rows(docs, rows), "languages": languages[rows]}
        return HeadInput(docs, arguments, rows)

    def make_gold(self, truth: Floats, known: Flags) -> Gold:
        if not self.exclusive:
            return Gold(truth, known)
        # Several emotions share one text's weight. Only a text with every label is known as none.
        truth = np.column_stack([truth, known.all(axis=1) & ~truth.any(axis=1)])
        return Gold(truth / truth.sum(axis=1, keepdims=True).clip(min=1))

    def predict_pass(self, docs: list[Doc]) -> list[Emotions]:
        rows = np.flatnonzero(self.reads(docs))
        found = [Emotions([], dict.fromkeys(self.labels, 0.0)) for _ in docs]
        if len(rows):
            logits = self.classify(partial(self.head_input, docs), rows).logits
            scores = softmax(logits) if self.exclusive else sigmoid(logits)
            for i in np.flatnonzero(count_rows(docs, rows)):
                least = min(scores[i].max(), self.threshold) if self.exclusive else self.threshold
                named = dict(zip(self.labels, scores[i].tolist(), strict=False))
                found[i] = Emotions([label for label in named if named[label] >= least], named)
        return found

    def set_annotations(self, docs: Iterable[Doc], found: Sequence[Emotions]) -> None:
        for doc, emotions in zip(docs, found, strict=True):
            set_emotions(doc, emotions)
