"""What the trainable heads share."""

from collections.abc import Callable, Hashable, Iterable
from itertools import islice
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.training.batchers import minibatch_by_words
from thinc.api import Model, Optimizer, set_dropout_rate

from ..extensions import register_extensions
from ..lang.scripts import fold
from ..models.encoder import get_shim
from ..models.head import HeadInput, HeadOutput
from ..models.per_script import copy_for
from ..models.stretches import run_nearby
from .gold import with_soft_labels

GetExamples = Callable[[], Iterable[Example]]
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


class Head(TrainablePipe):
    """A torch layer on token features, which learns only from what is labelled."""

    def __init__(
        self, nlp: Language, name: str, model: Model, scorer: Scorer | None = None
    ) -> None:
        register_extensions()
        self.vocab, self.name, self.model, self.scorer = nlp.vocab, name, model, scorer
        self.cfg: dict[str, Any] = {}

    def __setstate__(self, state: Any) -> None:
        """A pickle skips `__init__`, and spaCy leaves the `._` attributes out of it."""
        super().__setstate__(state)
        register_extensions()

    def predict_pass(self, docs: list[Doc]) -> list[Any]:
        """A prediction for each of a few Docs."""
        raise NotImplementedError

    def prepare_update(self, examples: list[Example]) -> HeadInput:
        """The model's input, with whatever gold values the examples have."""
        raise NotImplementedError

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        docs, found = list(docs), dict[int, Any]()
        if len(docs) == 1:
            return self.predict_pass(docs)
        sizes: Any = dict(enumerate(map(len, docs)))
        for numbers in self.alike(docs).values():
            numbers.sort(key=sizes.get)  # Recurrent layers pad less.
            for some in minibatch_by_words(numbers, TOKENS_PER_PASS, 0, get_length=sizes.get):
                found.update(zip(some, self.predict_pass([docs[i] for i in some]), strict=True))
        return [found[i] for i in range(len(docs))]

    def alike(self, docs: Iterable[Doc]) -> dict[tuple[Any, Hashable], list[int]]:
        """The places of the Docs that can share a pass, by the head's copy and their question."""
        whole, places = get_shim(self.model).whole, dict[tuple[Any, Hashable], list[int]]()
        for i, doc in enumerate(docs):
            places.setdefault((copy_for(whole, doc), self.question(doc)), []).append(i)
        return places

    def question(self, doc: Doc) -> Hashable:
        """Whatever a Doc carries that changes the layer's input for a whole pass."""
        return None

    def check_docs(self, docs: list[Doc]) -> None:
        """Refuse Docs that lack what an earlier component should have set."""

    def run(self, batch: HeadInput) -> HeadOutput:
        self.check_docs(batch.docs)
        # A listener with no upstream would hand over zeros, and the answers would be noise.
        lacking = any(len(doc.tensor) != len(doc) for doc in batch.docs)
        if lacking and any(isinstance(node, Tok2VecListener) for node in self.model.walk()):
            raise ValueError(
                f"'{self.name}' listens to an encoder, but the Doc has no token vectors. Keep the "
                "encoder in the pipeline, enabled and before it. To see a Doc's attention, "
                "disable release_tensors."
            )
        return self.model.predict(batch)

    def run_nearby(self, batch: HeadInput) -> HeadOutput:
        return run_nearby(self.run, batch)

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
        examples = list(examples)
        batch = with_soft_labels(self.prepare_update(examples), examples, self.name)
        reads = batch.rows is None or len(batch.rows)
        if reads and any(gold.teaches for gold in batch.gold.values()):
            self.check_docs(batch.docs)
            set_dropout_rate(self.model, drop)
            output, backprop = self.model.begin_update(batch)
            backprop(output)
            losses[self.name] += output.loss
        if sgd:
            self.finish_update(sgd)
        return losses

    def initialize(self, get_examples: GetExamples, *, nlp: Language | None = None) -> None:
        self.initialize_model(get_examples)

    def initialize_model(self, get_examples: GetExamples, **sizes: int) -> None:
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        docs = [example.predicted for example in islice(get_examples(), 10)]
        self.model.initialize(X=HeadInput(docs, sizes=sizes))


class LabelledHead(Head):
    """A head whose labels come from the data, and whose attention can be looked at."""

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg.get("labels", ()))

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def add_label(self, label: str) -> int:
        if label in self.labels:
            return 0
        self._allow_extra_label()
        if alike := [known for known in self.labels if fold(known).strip() == fold(label).strip()]:
            raise ValueError(
                f"'{self.name}' got both {alike[0]!r} and {label!r}. Spell them alike."
            )
        self.cfg["labels"] = [*self.labels, label]
        self.vocab.strings.add(label)
        return 1

    def initialize_model(self, get_examples: GetExamples, **sizes: int) -> None:
        self.model.set_dim("nO", len(self.labels))
        super().initialize_model(get_examples, **sizes)

    def attention(self, doc: Doc) -> dict[str, list[float]]:
        """Each attention's weight for each token of a Doc that the pipeline has processed."""
        raise NotImplementedError
