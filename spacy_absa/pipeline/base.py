"""What the trainable heads share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.pipeline import TrainablePipe
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Optimizer, set_dropout_rate

from ..extensions import register_extensions
from ..models.heads import HeadInput, HeadModel

Floats = NDArray[np.float32]
Loss = Callable[[Floats], tuple[float, Floats]]
Scorer = Callable[..., dict[str, Any]]

TOKENS_PER_PASS = 4096

DEFAULT_TOK2VEC = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "pretrained_vectors": None,
    "width": 96,
    "depth": 4,
    "embed_size": 2000,
    "window_size": 1,
    "maxout_pieces": 3,
    "subword_features": True,
}


def first_rows(docs: Iterable[Doc]) -> list[int]:
    """The row of each Doc's first token, when the Docs' tokens are laid end to end."""
    return list(accumulate(map(len, docs), initial=0))[:-1]


class Head(TrainablePipe):
    """A component that reads or writes a span group, and learns only from what is labelled."""

    def __init__(
        self, vocab: Vocab, model: HeadModel, name: str, *, spans_key: str, scorer: Scorer | None
    ) -> None:
        register_extensions()
        self.vocab = vocab
        self.model = model
        self.name = name
        self.spans_key = spans_key
        self.scorer = scorer
        self.cfg: dict[str, Any] = {}

    def predict_pass(self, docs: list[Doc]) -> list[Any]:
        """A prediction for each of a few Docs."""
        raise NotImplementedError

    def prepare_update(self, examples: list[Example]) -> tuple[HeadInput, Loss] | None:
        """The model's input and the loss on its logits, or None if nothing is labelled."""
        raise NotImplementedError

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        return [result for some in _passes(docs) for result in self.predict_pass(some)]

    def logits(self, batch: HeadInput) -> Floats:
        # A listener with no upstream would hand over zeros, and the answers would be noise.
        listens = any(isinstance(node, Tok2VecListener) for node in self.model.walk())
        if listens and any(len(doc.tensor) != len(doc) for doc in batch.docs):
            raise ValueError(
                f"'{self.name}' listens to an encoder, but the Doc has no token vectors. Keep the "
                "encoder in the pipeline, enabled and before it."
            )
        return self.model.ops.to_numpy(self.model.predict(batch))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        validate_examples(examples, f"{type(self).__name__}.update")
        prepared = self.prepare_update(list(examples))
        if prepared is not None:
            batch, get_loss = prepared
            set_dropout_rate(self.model, drop)
            logits, backprop = self.model.begin_update(batch)
            loss, d_logits = get_loss(self.model.ops.to_numpy(logits))
            backprop(self.model.ops.xp.asarray(d_logits))
            losses[self.name] += loss
            if sgd:
                self.finish_update(sgd)
        return losses

    def initialize_model(self, get_examples: Callable[[], Iterable[Example]]) -> None:
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        self.model.initialize(X=HeadInput([eg.predicted for eg in islice(get_examples(), 10)]))

    def score(self, examples: Sequence[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self.spans_key) if self.scorer else {}


def _passes(docs: Iterable[Doc]) -> Iterator[list[Doc]]:
    some: list[Doc] = []
    size = 0
    for doc in docs:
        if some and size + len(doc) > TOKENS_PER_PASS:
            yield some
            some, size = [], 0
        some.append(doc)
        size += len(doc)
    if some:
        yield some
