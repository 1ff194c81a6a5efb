"""Losses on logits, each with its gradient."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Loss = Callable[[Floats], tuple[float, Floats]]


def softmax(logits: np.ndarray) -> np.ndarray:
    return np.exp(_log_softmax(logits.astype(np.float64)))


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits.astype(np.float64)))


def softmax_loss(logits: Floats, *, truth: Floats) -> tuple[float, Floats]:
    """Cross-entropy over the last axis. A row of `truth` sums to its weight: 0 if unlabelled."""
    log_probs = _log_softmax(logits)
    gradient = np.exp(log_probs) * truth.sum(axis=-1, keepdims=True) - truth
    return -float((truth * log_probs).sum()), gradient


def sigmoid_loss(logits: Floats, *, truth: Floats, known: np.ndarray) -> tuple[float, Floats]:
    """Binary cross-entropy of the entries that are known."""
    logits = np.where(known, logits, 0)
    softplus = np.logaddexp(0, logits)
    loss = float(((softplus - truth * logits) * known).sum())
    return loss, (np.exp(logits - softplus) - truth) * known


def batch_balance(truth: Floats) -> Floats:
    """Attn-Bi-LCNN's Batch Balance: a record for each example, of a weight for each category.

    truth is (examples, categories, classes). Under these weights, the classes that a category has
    in this batch count equally, and together as much as before.
    """
    counts = truth.sum(axis=0)
    even_share = counts.sum(axis=1) / (counts > 0).sum(axis=1).clip(min=1)
    weights = even_share[:, None] / np.where(counts > 0, counts, np.inf)
    return (truth * weights).sum(axis=2).astype(np.float32)


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    return logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)
