"""What the components that label a whole text share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_SPACE
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..layers.losses import Gold
from ..models.head import HeadInput, HeadOutput
from ..models.stretches import STRETCH, run_whole
from ..models.words import Floats, Ints, map_words, text_numbers
from .base import GetExamples, LabelledHead

Flags = NDArray[np.bool_]


def gold_cats(doc: Doc, prefix: str) -> dict[str, float]:
    return {key.removeprefix(prefix): v for key, v in doc.cats.items() if key.startswith(prefix)}


class TextClassifier(LabelledHead):
    """Learns from the `doc.cats` whose keys start with `prefix`. A missing key is not a zero."""

    prefix: str

    def reads(self, docs: list[Doc]) -> Flags:
        """Whether the layer reads each token."""
        if len(docs) == 1 and docs[0].vocab is self.vocab:  # Another vocabulary may lack the flag.
            return docs[0].to_array(IS_SPACE) == 0
        return ~map_words(str.isspace, docs, bool)

    def head_input(self, docs: list[Doc], rows: Ints) -> HeadInput:
        """The input for these rows, which count tokens across all the Docs."""
        return HeadInput(docs, {"lengths": count_rows(docs, rows)}, rows)

    def predict_input(self, docs: list[Doc], rows: Ints) -> HeadInput:
        return self.head_input(docs, rows)

    def classify(self, make_input: Callable[[Ints], HeadInput], rows: Ints) -> HeadOutput:
        """A pass has several Docs only if they are short."""
        if len(rows) <= STRETCH:
            return self.run(make_input(rows))
        output = run_whole(self.run, make_input, rows)
        return output._replace(logits=self.combine(output.logits)[None])

    def combine(self, logits: Floats) -> Floats:
        """A long text's logits, from those of its stretches."""
        return logits.mean(axis=0)

    def make_gold(self, truth: Floats, known: Flags) -> Gold:
        """What to teach, from gold values (docs, labels) and whether each was given."""
        raise NotImplementedError

    def attention_names(self, name: str, doc: Doc) -> Sequence[str]:
        """A name for each query of one of the layer's attentions."""
        return [name]

    def initialize_labels(
        self, get_examples: GetExamples, nlp: Language | None, labels: Sequence[str] | None
    ) -> None:
        for name, other in nlp.components if nlp else ():
            shares = isinstance(other, TextClassifier) and other.prefix.startswith(self.prefix)
            if shares and other is not self:
                raise ValueError(
                    f"'{self.name}' would also learn the doc.cats of '{name}'. Give each a prefix "
                    'of its own, such as "emotion:", in the config and in the gold keys.'
                )
        if labels is None and not self.labels:
            found = (gold_cats(example.reference, self.prefix) for example in get_examples())
            labels = sorted({label for cats in found for label in cats})
        for label in labels or ():
            self.add_label(label)
        if not self.labels:
            raise ValueError(
                f"'{self.name}' found no labels. Set doc.cats in the training data, with keys that "
                f"start with its prefix, {self.prefix!r}."
            )

    def prepare_update(self, examples: list[Example]) -> HeadInput:
        docs = [example.predicted for example in examples]
        rows = np.flatnonzero(self.reads(docs))
        gold = self.make_gold(*self.read_gold(examples, self.labels, rows))
        return replace(self.head_input(docs, rows), gold={"logits": gold})

    def read_gold(
        self, examples: list[Example], labels: Sequence[str], rows: Ints
    ) -> tuple[Floats, Flags]:
        """Each Doc's value for each label, and whether it has one. One with no rows has none."""
        columns = {label: i for i, label in enumerate(labels)}
        truth = np.zeros((len(examples), len(columns)), dtype=np.float32)
        known = np.zeros_like(truth, dtype=bool)
        for i in np.flatnonzero(count_rows([eg.predicted for eg in examples], rows)):
            gold = examples[i].reference
            for label, value in gold_cats(gold, self.prefix).items():
                if label not in columns or not 0 <= value <= 1:
                    raise ValueError(
                        f"The text {gold.text[:200]!r} has {label!r}: {value}. "
                        f"Expected one of {labels}, with a value from 0 to 1."
                    )
                truth[i, columns[label]], known[i, columns[label]] = value, True
        return truth, known

    def attention(self, doc: Doc) -> dict[str, list[float]]:
        rows = np.flatnonzero(self.reads([doc]))
        if not len(rows):
            return {}
        found: dict[str, list[float]] = {}
        for name, weights in self.run(self.predict_input([doc], rows)).attention.items():
            spread = np.zeros((len(doc), weights.shape[1]))
            spread[rows] = weights
            found.update(zip(self.attention_names(name, doc), spread.T.tolist(), strict=True))
        return found

    def score(self, examples: Sequence[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, prefix=self.prefix) if self.scorer else {}


def count_rows(docs: Sequence[Doc], rows: Ints) -> Ints:
    """How many of the rows fall in each Doc."""
    return np.bincount(text_numbers(docs)[rows], minlength=len(docs))


def wordless_scores(labels: Sequence[str], natural: str) -> dict[str, float]:
    """The scores of a text with nothing to read: all on its natural label, or else even."""
    if natural in labels:
        return {label: float(label == natural) for label in labels}
    return dict.fromkeys(labels, 1 / len(labels))
