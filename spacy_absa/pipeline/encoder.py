"""`absa_encoder`: reads each text once, for all the components that listen to it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.pipeline.tok2vec import Tok2Vec, Tok2VecListener
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from thinc.api import Model, Optimizer, set_dropout_rate
from thinc.types import Floats2d

from .base import GetExamples


@Language.factory(
    "absa_encoder",
    assigns=["doc.tensor"],
    default_config={"model": {"@architectures": "spacy_absa.Encoder.v1"}, "gradient_scales": {}},
)
class SharedEncoder(Tok2Vec):
    """A `tok2vec` for partly labelled batches.

    spaCy's own backpropagates when its last listener does, so it learns nothing from a batch that
    has no labels for that listener. Here listeners only add up their gradients. Training also sets
    `doc.tensor`, so that an annotating parser reads real vectors without a second pass.
    """

    def __init__(
        self, nlp: Language, name: str, model: Model, gradient_scales: dict[str, float]
    ) -> None:
        super().__init__(nlp.vocab, model, name)
        self.gradient_scales = gradient_scales
        self._backprop: Callable[[list[Floats2d]], Any] | None = None
        self._gradients: list[Floats2d] | None = None
        self._owed_step: Optimizer | None = None

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        pretrained: Callable[[Model[Any, Any], Language], None] | None = None,
    ) -> None:
        if pretrained is not None and nlp is not None:
            pretrained(self.model, nlp)
        self.model.initialize(X=[example.predicted for example in get_examples()])

    def predict(self, docs: Iterable[Doc]) -> Any:
        self._settle()
        return super().predict(docs)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        validate_examples(examples, "SharedEncoder.update")
        self._settle()
        docs = [example.predicted for example in examples]
        set_dropout_rate(self.model, drop)
        vectors, self._backprop = self.model.begin_update(docs)
        self.set_annotations(docs, vectors)
        batch_id = Tok2VecListener.get_batch_id(docs)
        for name, listeners in self.listener_map.items():
            for listener in listeners:
                add = partial(self._add_gradients, self.gradient_scales.get(name, 1.0))
                listener.receive(batch_id, vectors, add)
        self._owed_step = sgd or None
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self._owed_step = sgd
        self._settle()

    def _add_gradients(self, scale: float, gradients: list[Floats2d]) -> list[Doc]:
        scaled = [gradient * scale for gradient in gradients]
        if self._gradients is not None:
            scaled = [a + b for a, b in zip(self._gradients, scaled, strict=True)]
        self._gradients = scaled
        return []

    def _settle(self) -> None:
        """Backpropagate what the listeners have reported, and take the step if one is owed.

        `nlp.update` calls `finish_update` before any listener has run, so that step waits until
        the encoder is next used.
        """
        if self._gradients is None or self._backprop is None:
            return
        self._backprop(self._gradients)
        self._backprop = self._gradients = None
        if self._owed_step is not None:
            self.model.finish_update(self._owed_step)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._settle()
        return super().to_bytes(exclude=exclude)

    def to_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> None:
        self._settle()
        super().to_disk(path, exclude=exclude)
