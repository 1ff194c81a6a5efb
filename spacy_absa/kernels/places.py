"""Which rows of a flat batch go together.

One sentence has so few rows that the number of torch's operations sets its time. So these are
worked out in numpy, which takes a third as long, and remembered where only lengths matter.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Ints = NDArray[np.int64]
F = TypeVar("F", bound=Callable[..., Any])

SHORT_SEQUENCE = 64


def to_host(tensor: Tensor) -> NDArray[Any]:
    return tensor.numpy(force=tensor.requires_grad or not tensor.is_cpu)


def tensor_maker(like: Tensor) -> Callable[[Any], Tensor]:
    """From numpy's arrays to tensors on the same device."""
    return torch.from_numpy if like.is_cpu else lambda x: torch.as_tensor(x, device=like.device)


def remembered(function: F) -> F:
    """For a function of a few integers in a tensor, and of settings. Don't alter what it gives."""

    @lru_cache(maxsize=512)
    def recall(numbers: tuple[int, ...], *settings: Any) -> Any:
        return function(torch.tensor(numbers, dtype=torch.long, device="cpu"), *settings)

    @wraps(function)
    def wrapper(tensor: Tensor, *settings: Any) -> Any:
        if (
            tensor.is_cpu
            and tensor.shape[0] <= SHORT_SEQUENCE
            and torch.is_inference_mode_enabled()
        ):
            numbers = tuple(tensor.tolist())
            if sum(numbers) <= SHORT_SEQUENCE:
                return recall(numbers, *settings)
        return function(tensor, *settings)

    return cast(F, wrapper)


@remembered
def row_groups(lengths: Tensor) -> Tensor:
    """The number of each row's sequence."""
    return torch.repeat_interleave(lengths)


@remembered
def same_text(texts: Tensor, before: int, after: int) -> Tensor:
    """Whether each row around each row belongs to its text, (n, before + 1 + after)."""
    padded = nn.functional.pad(texts, (before, after), value=-1)
    return padded.unfold(0, before + 1 + after, 1) == texts[:, None]


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The concatenation of range(start, start + length) for each pair."""
    shifts = (starts + lengths - lengths.cumsum()).repeat(lengths)
    return shifts + np.arange(len(shifts))


def span_tokens(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """List the spans' tokens: the span that each entry belongs to, and the token's row."""
    lengths = ends - starts
    return np.arange(len(lengths)).repeat(lengths), ranges(starts, lengths)


def within_reach(texts: Ints, starts: Ints, ends: Ints, reach: int) -> tuple[Ints, Ints]:
    """Each span, widened by `reach` rows but not beyond its text. texts (n,) never falls."""
    own = texts[starts]
    first = np.maximum(texts.searchsorted(own), starts - reach)
    return first, np.minimum(texts.searchsorted(own, "right"), ends + reach)
