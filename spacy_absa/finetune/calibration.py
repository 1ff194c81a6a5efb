"""Making each classifier's probabilities mean what they say, on dev data (Guo et al., 2017)."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch
from torch import Tensor, nn

from ..gold.examples import from_texts, sample_docs
from ..layers.losses import Gold, cross_entropy
from ..models.encoder import get_shim
from ..models.per_script import copy_for
from ..pipeline import AspectMatrix
from ..pipeline.release import releasers

# A prior on each class's bias, which keeps that of a class with few dev examples near zero.
BIAS_PENALTY = 10.0


def calibrate(nlp: Language, echo: Callable[[str], None]) -> None:
    """Fit a temperature and biases as the config's [calibration] block says, into the weights."""
    config = nlp.config.interpolate()
    corpora = {**config.get("calibration", {})}
    limit = corpora.pop("texts", 0)

    @cache
    def parsed(corpus: str) -> list[Example]:
        file = Path(config["paths"]["corpus"], "dev", f"{corpus}.spacy")
        with nlp.select_pipes(disable=releasers(nlp)):
            return from_texts(nlp, sample_docs(nlp, file, limit))

    for name, names in corpora.items():
        examples = [example for corpus in names for example in parsed(corpus)]
        scale, bias = calibrate_head(nlp.get_pipe(name), examples, biases=True)
        echo(f"{name}: temperature {1 / scale.item():.2f}, biases {bias.numpy().round(2)}")
    parsed.cache_clear()  # The spans' polarities have changed.
    for name, names in corpora.items():
        if isinstance(matrix := nlp.get_pipe(name), AspectMatrix):
            matrix.cfg["trust"] = fit_trust(matrix, [eg for each in names for eg in parsed(each)])
            echo(f"{name}: scale, and weights of the spans, {np.round(matrix.cfg['trust'], 2)}")


def fit_trust(matrix: AspectMatrix, examples: list[Example]) -> list[float]:
    """How far to believe the layer about a category, and how far that category's spans."""
    logits, gold = _answers(matrix, examples)
    said = np.array([matrix.said_by_spans(example.predicted) for example in examples])
    hints = torch.from_numpy(said[:, :, None] == np.array(matrix.classes))
    scale, weights = fit_scaling(logits, gold, hints=hints)
    return [scale.item(), *weights.tolist()]


def calibrate_head(head: Any, examples: list[Example], *, biases: bool) -> tuple[Tensor, Tensor]:
    """The examples must be parsed, have their token vectors, and need one copy of the head."""
    taught = [eg for eg in examples if head.prepare_update([eg]).gold["logits"].teaches]
    if not taught:
        return torch.ones(()), torch.zeros(())
    scale, bias = fit_scaling(*_answers(head, taught), biases=biases)
    classifier: Any = copy_for(get_shim(head.model).whole, examples[0].predicted).classifier
    classifier.weight.data.mul_(scale)
    classifier.bias.data.mul_(scale).add_(bias.to(classifier.bias.device))
    classifier.eval()  # Drops what it derived from the old weights.
    return scale, bias


def _answers(head: Any, examples: list[Example]) -> tuple[Tensor, Gold]:
    batches = [head.prepare_update(some) for some in minibatch(examples, 64)]
    logits = torch.from_numpy(np.concatenate([head.run(batch).logits for batch in batches]))
    truth, known = zip(*(batch.gold["logits"] for batch in batches), strict=True)
    labels = np.concatenate(truth)
    if known[0] is None:  # Each labelled choice counts once, however training weighs it.
        return logits, Gold(labels / labels.sum(axis=-1, keepdims=True).clip(1e-9))
    return logits, Gold(labels, np.concatenate(known))


def fit_scaling(
    logits: Tensor, gold: Gold, *, biases: bool = True, hints: Tensor | float = 1.0
) -> tuple[Tensor, Tensor]:
    """The scale, and the bias of each class, under which the gold answers are likeliest.

    With `hints`, a bias is added only where they are 1.
    """
    log_scale, bias = nn.Parameter(torch.zeros(())), nn.Parameter(torch.zeros(logits.shape[-1]))
    fitted = [log_scale, bias] if biases else [log_scale]
    optimizer = torch.optim.LBFGS(fitted, max_iter=50, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        prior = BIAS_PENALTY * bias.square().sum() + log_scale.square()
        value = cross_entropy(logits * log_scale.exp() + bias * hints, gold) + prior
        value.backward()
        return value

    optimizer.step(loss)
    return log_scale.detach().exp(), bias.detach()


def calibration_error(confidences: list[float], right: list[bool], bins: int = 15) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    places = (np.array(confidences) * bins).astype(int).clip(max=bins - 1)
    gaps = np.bincount(places, np.array(confidences) - np.array(right))
    return float(np.abs(gaps).sum() / len(right))
