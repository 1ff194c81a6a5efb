"""`aspect_matrix`: a class for every category, in one pass."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import regex
import torch
from spacy.language import Language
from spacy.pipeline.tok2vec import Tok2Vec, Tok2VecListener
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Model

from ..given import Categories, CategoryWords, category_words, given_categories
from ..lang.scripts import fold
from ..lang.word_lists import read_word_list
from ..layers.losses import Gold
from ..models.encoder import get_shim
from ..models.head import HeadInput
from ..models.words import Floats, Ints, map_words
from ..results import (
    NOT_MENTIONED,
    SEPARATOR,
    get_span_categories,
    judged_spans,
    overall,
    set_aspect_matrix,
    set_span_categories,
)
from .base import DEFAULT_TOK2VEC, GetExamples, Scorer
from .classifier import Flags, TextClassifier, count_rows, wordless_scores
from .evidence import LEAST_NAMED_RELEVANCE, LEAST_RELEVANCE, Decoder, Prediction
from .matrix_gold import batch_balance, relevance_gold
from .named import NamedCategories
from .opinion_themes import ThemeClassifier
from .probabilities import softmax

_WORD = regex.compile(r"[\p{L}\p{N}]")
_REMEMBERED_SETS = 32


def category_of(label: str) -> str:
    return label.rpartition(SEPARATOR)[0]


@lru_cache(maxsize=8)
def _parts(labels: tuple[str, ...]) -> tuple[Iterable[str], Iterable[str]]:
    """The categories, and the classes."""
    parts = [label.rpartition(SEPARATOR) for label in labels]
    return dict.fromkeys(part[0] for part in parts), dict.fromkeys(part[2] for part in parts)


@Language.factory(
    "aspect_matrix",
    assigns=["doc._.aspect_matrix"],
    default_config={
        "model": {"@architectures": "spacy_absa.AttnBiLCNN.v1", "tok2vec": DEFAULT_TOK2VEC},
        "prefix": "",
        "balance": True,
        "balance_limit": 0.0,
        "skip_symbols": False,
        "scorer": {"@scorers": "spacy_absa.MatrixScorer.v1"},
    },
    default_score_weights={"matrix_macro_f": 1.0, "matrix_acc": 0.0},
)
class AspectMatrix(TextClassifier):
    """Its labels are `category#class`. Every category has the same classes."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        scorer: Scorer | None,
        prefix: str,
        balance: bool,
        balance_limit: float,
        skip_symbols: bool,
    ) -> None:
        super().__init__(nlp, name, model, scorer)
        self.prefix = prefix
        self.nlp = nlp  # It tokenizes and encodes the words of categories.
        self.balance, self.balance_limit, self.skip_symbols = balance, balance_limit, skip_symbols
        self._named: dict[CategoryWords, NamedCategories] = {}

    @property
    def categories(self) -> list[str]:
        return [*_parts(self.labels)[0]]

    @property
    def classes(self) -> list[str]:
        return [*_parts(self.labels)[1]]

    @property
    def category_words(self) -> dict[str, Sequence[str]]:
        return dict(self._saved("named") or self._saved("trained"))

    @property
    def chinese_names(self) -> dict[str, str]:
        """Each category's name for display in Chinese, or else its own."""
        return {name: self.cfg.get("chinese_names", {}).get(name, name) for name in self.categories}

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
        categories: Mapping[str, Sequence[str]] | None = None,
        stop_words: str | None = None,
    ) -> None:
        """`categories` gives each category's words. Without any, its name stands for it."""
        self.initialize_labels(get_examples, nlp, labels)
        names, classes = self.categories, sorted(self.classes)
        if "" in names or len(classes) < 2:
            raise ValueError(
                f"'{self.name}' needs labels such as 'food{SEPARATOR}positive', with two classes "
                f"or more, but got {self.labels}."
            )
        if unknown := (categories or {}).keys() - {*names}:
            raise ValueError(f"There are words for {sorted(unknown)}, but labels only for {names}.")
        self.cfg["labels"] = _labels(names, classes)
        self.cfg["stop_words"] = read_word_list(Path(stop_words)) if stop_words else []
        self.initialize_model(get_examples, n_out=len(classes), n_categories=len(names))
        self.set_categories(
            {name: (categories or {}).get(name, ()) for name in names}, trained=True
        )

    def set_categories(
        self,
        categories: Categories,
        *,
        chinese_names: Mapping[str, str] | None = None,
        trained: bool = False,
    ) -> None:
        """Answer for these categories from now on. Each has the words that stand for it.

        Unless the layer is `trained` on them, a category's words and their synonyms always count.
        """
        words = category_words(categories)
        queries = self._embed(words)
        self.cfg["named"] = []
        self.cfg["trained" if trained else "named"] = [[name, [*some]] for name, some in words]
        shim = get_shim(self.model)
        for module in shim.modules:
            module.get_parameter("queries").data = torch.tensor(queries, device=shim.device)
            module.eval()  # Drops what it derived from the old ones.
        shim.sizes = shim.sizes | {"n_categories": len(queries)}
        self.cfg["labels"] = _labels(categories, self.classes)
        self.cfg["chinese_names"] = dict(chinese_names or self.cfg.get("chinese_names", {}))
        self.model.set_dim("nO", len(self.labels), force=True)

    def _encode(self, phrases: Iterable[str]) -> Iterator[Floats]:
        """The features of each phrase's tokens."""
        features = self.model.get_ref("tok2vec")
        if isinstance(features, Tok2VecListener):
            encoders = (c for _, c in self.nlp.components if isinstance(c, Tok2Vec))
            features = next(c for c in encoders if features.upstream_name in ("*", c.name)).model
        for some in minibatch(map(self.nlp.make_doc, phrases), 1024):
            yield from map(self.model.ops.to_numpy, features.predict(some))

    @property
    def matches_words(self) -> bool:
        return bool(get_shim(self.model).settings["match_width"])

    def meanings(self, phrases: Sequence[str]) -> Floats:
        """A unit vector for each phrase, out of context. Opposites such as 大 and 小 lie close."""
        shim = get_shim(self.model)
        means = np.stack([tokens.mean(axis=0) for tokens in self._encode(phrases)])
        match: Any = shim.module.get_submodule("match")
        vectors = torch.as_tensor(means, device=shim.device)
        return shim.run(lambda _: match.embed(vectors), is_train=False).numpy(force=True)

    def _embed(self, categories: CategoryWords) -> Floats:
        """For each category, the mean over its words of their tokens' mean features."""
        encoded = self._encode(word for _, words in categories for word in words)
        queries = []
        for name, words in categories:
            known = [tokens[tokens.any(axis=1)] for _, tokens in zip(words, encoded, strict=False)]
            if not any(map(len, known)):
                raise ValueError(
                    f"No word of the category {name!r} has a vector: {words!r}. Give it words that "
                    f"the texts use, in [initialize.components.{self.name}.categories]."
                )
            queries.append(np.mean([t.mean(axis=0) for t in known if len(t)], axis=0))
        return np.stack(queries)

    def _name(self, words: CategoryWords) -> NamedCategories:
        named = self._named.get(words)
        if named is None:
            named = NamedCategories(
                words, self._embed(words), self.meanings if self.matches_words else None
            )
            self._named = dict([*[*self._named.items()][-_REMEMBERED_SETS:], (words, named)])
        return named

    def reads(self, docs: list[Doc]) -> Flags:
        flags = super().reads(docs)
        if stop_words := {*self.cfg.get("stop_words", ())}:
            flags &= map_words(lambda word: fold(word) not in stop_words, docs, bool)
        if self.skip_symbols:
            flags &= map_words(lambda word: bool(_WORD.search(word)), docs, bool)
        return flags

    def prepare_update(self, examples: list[Example], names: Sequence[str] = ()) -> HeadInput:
        """`names` are the categories of other queries, which the caller then gives the layer."""
        self._named = {}  # Training changes the words' features.
        names, docs = names or self.categories, [example.predicted for example in examples]
        rows = np.flatnonzero(self.reads(docs))
        values, _ = self.read_gold(examples, _labels(names, self.classes), rows)
        truth = values.reshape(len(docs), len(names), -1)
        weights = batch_balance(truth, self.balance_limit)[:, :, None] if self.balance else 1
        gold = {"logits": Gold(truth * weights)}
        if self.matches_words and NOT_MENTIONED in self.classes:
            absent = truth[:, :, self.classes.index(NOT_MENTIONED)] > 0
            truth, known = relevance_gold(examples, names, absent)
            gold["relevance"] = Gold(truth[rows], known[rows])
        return replace(self.head_input(docs, rows), gold=gold)

    def _asked(self, doc: Doc) -> CategoryWords:
        """The categories that were named for a Doc or for the pipeline, if any."""
        return given_categories(doc) or self._saved("named")

    def _saved(self, key: str) -> CategoryWords:
        return tuple((name, tuple(words)) for name, words in self.cfg.get(key, ()))

    def attention_names(self, name: str, doc: Doc) -> Sequence[str]:
        return [category for category, _ in self._asked(doc)] or self.categories

    def predict_input(self, docs: list[Doc], rows: Ints) -> HeadInput:
        """The Docs must be asked about the same categories."""
        batch = self.head_input(docs, rows)
        if not (asked := self._asked(docs[0])):
            return batch
        named = self._name(asked)
        more = {"queries": named.queries, "least_relevance": named.least_relevance(docs)[rows]}
        more["rivals"] = self._name(self._saved("trained")).queries
        return replace(batch, arguments={**batch.arguments, **more})

    def question(self, doc: Doc) -> CategoryWords:
        return given_categories(doc)

    def predict_pass(self, docs: list[Doc]) -> list[Prediction]:
        names, classes = self.attention_names("", docs[0]), self.classes
        least = LEAST_NAMED_RELEVANCE if self._asked(docs[0]) else LEAST_RELEVANCE
        rows = np.flatnonzero(self.reads(docs))
        scores, arrays = np.empty((len(docs), len(names), len(classes))), {}
        if len(rows):
            output = self.classify(partial(self.predict_input, docs), rows)
            scores, arrays = softmax(output.logits), output.attention | output.extras
        scores[count_rows(docs, rows) == 0] = [*wordless_scores(classes, NOT_MENTIONED).values()]
        # `opinion_themes` knows a span's category better, but only among its own.
        others = (c for _, c in self.nlp.pipeline if isinstance(c, ThemeClassifier))
        keep = not self._asked(docs[0]) and any({*c.categories} == {*names} for c in others)
        trust = self.cfg.get("trust", ()) if keep else ()
        return Decoder(docs, rows, names, classes).decode(scores, arrays, least, keep, trust)

    def combine(self, logits: Floats) -> Floats:
        """A category is judged by the stretch that most surely mentions it."""
        if NOT_MENTIONED not in self.classes:
            return super().combine(logits)
        surest = softmax(logits)[:, :, self.classes.index(NOT_MENTIONED)].argmin(axis=0)
        return logits[surest, np.arange(len(surest))]

    def said_by_spans(self, doc: Doc) -> list[str]:
        """For each category, the class that a processed Doc's aspects and opinions add up to."""
        categories, said = get_span_categories(doc), dict[str | None, list[str]]()
        for span, polarity in judged_spans(doc):
            said.setdefault(categories.get(span), []).append(polarity)
        return [overall(said[name]) if name in said else NOT_MENTIONED for name in self.categories]

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        for doc, (matrix, span_categories) in zip(docs, predictions, strict=True):
            set_aspect_matrix(doc, matrix)
            set_span_categories(doc, span_categories)


def _labels(names: Iterable[str], classes: Sequence[str]) -> list[str]:
    return [f"{name}{SEPARATOR}{c}" for name in names for c in classes]
