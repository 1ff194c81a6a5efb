"""`syntax_probe`: teaches the encoder syntax, in place of spaCy's parser, which trains slowly."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..layers.losses import Gold
from ..layers.syntax import REACH
from ..models.encoder import split_rows
from ..models.head import HeadInput
from ..models.words import text_numbers
from .base import GetExamples, LabelledHead


@Language.factory("syntax_probe")
class SyntaxProbe(LabelledHead):
    """Learns from trees that have the pipeline's own tokens, and annotates nothing."""

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        corpus: Callable[[Language], Iterable[Example]] | None = None,
    ) -> None:
        examples = corpus(nlp) if corpus and nlp else get_examples()
        for label in sorted({token.dep_ for eg in examples for token in eg.reference} - {""}):
            self.add_label(label)
        self.initialize_model(get_examples, n_out=len(self.labels))

    def predict_pass(self, docs: list[Doc]) -> list[None]:
        return [None] * len(docs)

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Any]) -> None:
        pass

    def prepare_update(self, examples: list[Example]) -> HeadInput:
        docs = [example.predicted for example in examples]
        columns = np.zeros((sum(map(len, docs)), 4), dtype=np.int64)
        for example, rows in zip(examples, split_rows(columns, docs), strict=True):
            tree = example.reference
            if len(tree) == len(rows) and tree.has_annotation("DEP"):
                rows[:, :3], rows[:, 3] = tree.to_array([HEAD, DEP, SENT_START]).view(np.int64), 1
        head, relation, opens, known = columns.T[:, :, None]
        labels = np.array([self.vocab.strings[x] for x in self.labels], np.uint64).view(np.int64)
        gold = {
            "logits": Gold((head == np.arange(-REACH, REACH + 1)) & (known > 0)),
            "relation": Gold(relation == labels),
            "opens": Gold(opens == 1, known > 0),
        }
        return HeadInput(docs, {"texts": text_numbers(docs)}, gold=gold)
