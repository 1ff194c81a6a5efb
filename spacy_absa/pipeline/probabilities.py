"""Logits as probabilities, in double precision so that they sum to 1."""

import numpy as np


def softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits.astype(np.float64) - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits.astype(np.float64)))


def check_threshold(threshold: float) -> float:
    if not 0 < threshold < 1:
        raise ValueError(f"The threshold must lie between 0 and 1, but got {threshold}.")
    return threshold
