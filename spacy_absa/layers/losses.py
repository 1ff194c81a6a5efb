"""What a head is taught, and the loss on it."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


class Gold(NamedTuple):
    """Arrays or tensors of the logits' shape.

    With `known`, each logit is a yes or no, and only the known ones count. Without, the last axis
    is one choice, and a row of `truth` sums to its weight: 0 if it is not labelled.
    """

    truth: Any
    known: Any = None

    @property
    def teaches(self) -> bool:
        return bool((self.truth if self.known is None else self.known).any())


def cross_entropy(logits: Tensor, gold: Gold) -> Tensor:
    """The summed loss. A logit of -inf is an answer that doesn't exist, and is left out."""
    truth, exists = torch.as_tensor(gold.truth, device=logits.device).float(), logits.isfinite()
    if gold.known is None:
        return -(truth * logits.log_softmax(dim=-1).where(exists, 0)).sum()
    known = torch.as_tensor(gold.known, device=logits.device) & exists
    return nn.functional.binary_cross_entropy_with_logits(
        logits.where(known, 0), truth, weight=known.float(), reduction="sum"
    )
