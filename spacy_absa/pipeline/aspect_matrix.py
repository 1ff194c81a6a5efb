"""`aspect_matrix`: a class for every category, in one pass."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import regex
import torch
from spacy.attrs import IDX, LENGTH
from spacy.language import Language
from spacy.pipeline.tok2vec import Tok2Vec, Tok2VecListener
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from ..lang.scripts import fold
from ..lang.word_lists import read_word_list
from ..layers.groups import grouped_sum
from ..models.encoder import get_shim
from ..models.pieces import Ints
from ..models.words import map_words, text_numbers
from ..results import NOT_MENTIONED, StoredMatrix, set_aspect_matrix
from .base import DEFAULT_TOK2VEC, Scorer
from .classifier import Flags, TextClassifier, wordless_scores
from .losses import Floats, Loss, batch_balance, softmax, softmax_loss
from .stretches import CLAUSE_END, number_stretches

SEPARATOR = "#"
_WORD = regex.compile(r"[\p{L}\p{N}]")


class AspectMatrix(TextClassifier):
    """Its labels are `category#class`. Every category has the same classes."""

    def __init__(self, *args: Any, balance: bool, skip_symbols: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.balance, self.skip_symbols = balance, skip_symbols

    @property
    def categories(self) -> list[str]:
        return list(dict.fromkeys(label.rpartition(SEPARATOR)[0] for label in self.labels))

    @property
    def classes(self) -> list[str]:
        return list(dict.fromkeys(label.rpartition(SEPARATOR)[2] for label in self.labels))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
        categories: Mapping[str, Sequence[str]] | None = None,
        stop_words: str | None = None,
    ) -> None:
        """`categories` gives each category's words. Without any, its name stands for it."""
        if nlp is None:
            raise ValueError(f"'{self.name}' tokenizes its categories' words, so pass it `nlp`.")
        self.initialize_labels(get_examples, nlp, labels)
        names, classes = self.categories, sorted(self.classes)
        if "" in names or len(classes) < 2:
            raise ValueError(
                f"'{self.name}' needs labels such as 'food{SEPARATOR}positive', with two classes "
                f"or more, but got {self.labels}."
            )
        if unknown := (categories or {}).keys() - {*names}:
            raise ValueError(f"There are words for {sorted(unknown)}, but labels only for {names}.")
        self.cfg["labels"] = [f"{name}{SEPARATOR}{c}" for name in names for c in classes]
        self.cfg["stop_words"] = read_word_list(Path(stop_words)) if stop_words else []
        self.initialize_model(get_examples, n_out=len(classes), n_categories=len(names))
        words = [(categories or {}).get(name) or regex.sub(r"[_#]", " ", name) for name in names]
        queries = np.stack([self._embed(nlp, *pair) for pair in zip(names, words, strict=True)])
        get_shim(self.model).module.get_parameter("queries").data.copy_(torch.from_numpy(queries))

    def _embed(self, nlp: Language, name: str, words: str | Sequence[str]) -> Floats:
        """The mean of the words' token features."""
        features = self.model.get_ref("tok2vec")
        if isinstance(features, Tok2VecListener):
            encoders = (c for _, c in nlp.components if isinstance(c, Tok2Vec))
            features = next(c for c in encoders if features.upstream_name in ("*", c.name)).model
        docs = [nlp.make_doc(word) for word in ([words] if isinstance(words, str) else words)]
        vectors = self.model.ops.to_numpy(self.model.ops.xp.concatenate(features.predict(docs)))
        if not vectors.any():
            raise ValueError(
                f"No word of the category {name!r} has a vector: {words!r}. Give it words that the "
                f"texts use, in [initialize.components.{self.name}.categories]."
            )
        return vectors[vectors.any(axis=1)].mean(axis=0)

    def reads(self, docs: list[Doc]) -> Flags:
        flags = super().reads(docs)
        if stop_words := {*self.cfg.get("stop_words", ())}:
            flags &= map_words(lambda word: fold(word) not in stop_words, docs, bool)
        if self.skip_symbols:
            flags &= map_words(lambda word: bool(_WORD.search(word)), docs, bool)
        return flags

    def make_loss(self, truth: Floats, known: Flags) -> Loss:
        truth = truth.reshape(len(truth), len(self.categories), -1)
        if self.balance:
            truth = truth * batch_balance(truth)[:, :, None]
        return partial(softmax_loss, truth=truth)

    def attention_names(self, name: str) -> Sequence[str]:
        return self.categories

    def predict_pass(self, docs: list[Doc]) -> list[StoredMatrix]:
        names, classes = self.categories, self.classes
        rows = np.flatnonzero(self.reads(docs))
        matrices: dict[int, StoredMatrix] = {}
        if len(rows):
            output = self.run(self.head_input(docs, rows))
            scores = softmax(output.logits).tolist()
            for i, evidence in _most_attended(docs, rows, output.attention["categories"]).items():
                matrices[i] = StoredMatrix(names, classes, scores[i], evidence)
        nothing = [[*wordless_scores(classes, NOT_MENTIONED).values()]] * len(names)
        wordless = StoredMatrix(names, classes, nothing, [[]] * len(names))
        return [matrices.get(i, wordless) for i in range(len(docs))]

    def set_annotations(self, docs: Iterable[Doc], matrices: Sequence[StoredMatrix]) -> None:
        for doc, matrix in zip(docs, matrices, strict=True):
            set_aspect_matrix(doc, matrix)


def _most_attended(docs: list[Doc], rows: Ints, weights: Floats) -> dict[int, list[Any]]:
    """For each Doc that was read, the offsets of the clause that each category attends to most."""
    clauses = number_stretches(docs, CLAUSE_END)[rows]
    _, firsts, places = np.unique(clauses, return_index=True, return_inverse=True)
    totals = grouped_sum(torch.from_numpy(weights), torch.from_numpy(places), len(firsts)).numpy()
    offsets = _clause_offsets(docs)[clauses[firsts]]
    texts, starts = np.unique(text_numbers(docs)[rows[firsts]], return_index=True)
    ends = [*starts[1:], len(firsts)]
    return {
        text: offsets[start + totals[start:end].argmax(axis=0), None].tolist()
        for text, start, end in zip(texts.tolist(), starts, ends, strict=True)
    }


def _clause_offsets(docs: list[Doc]) -> Ints:
    """Each clause's (start_char, end_char), without the punctuation that closes it."""
    clauses = number_stretches(docs, CLAUSE_END)
    starts, lengths = np.concatenate([doc.to_array([IDX, LENGTH]) for doc in docs]).astype(int).T
    _, firsts = np.unique(clauses, return_index=True)
    inside = map_words(lambda word: not CLAUSE_END.fullmatch(word), docs, bool)
    lasts = firsts + (np.bincount(clauses[inside], minlength=len(firsts)) - 1).clip(min=0)
    return np.stack([starts[firsts], (starts + lengths)[lasts]], axis=1)


@Language.factory(
    "aspect_matrix",
    assigns=["doc._.aspect_matrix"],
    default_config={
        "model": {"@architectures": "spacy_absa.AttnBiLCNN.v1", "tok2vec": DEFAULT_TOK2VEC},
        "prefix": "",
        "balance": True,
        "skip_symbols": False,
        "scorer": {"@scorers": "spacy_absa.MatrixScorer.v1"},
    },
    default_score_weights={"matrix_macro_f": 1.0, "matrix_acc": 0.0},
)
def make_aspect_matrix(
    nlp: Language,
    name: str,
    model: Model,
    prefix: str,
    balance: bool,
    skip_symbols: bool,
    scorer: Scorer | None,
) -> AspectMatrix:
    options = {"balance": balance, "skip_symbols": skip_symbols}
    return AspectMatrix(nlp.vocab, model, name, prefix=prefix, scorer=scorer, **options)
