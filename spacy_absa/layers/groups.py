"""Operations on flat batches, in which the rows of several sequences are laid end to end."""

import torch
from torch import Tensor, nn

from .places import Ints, span_tokens, tensor_maker


def grouped_softmax(scores: Tensor, groups: Tensor, n_groups: int) -> Tensor:
    """Softmax of scores (rows, heads) over the rows that share a group (rows,)."""
    peaks = grouped_max(scores.detach(), groups, n_groups)
    weights = (scores - peaks.index_select(0, groups)).exp_()
    return weights / grouped_sum(weights, groups, n_groups).index_select(0, groups)


def grouped_sum(rows: Tensor, groups: Tensor, n_groups: int) -> Tensor:
    """Sum of the rows (rows, width) in each group, (n_groups, width)."""
    return add_to_groups(rows.new_zeros(n_groups, rows.shape[1]), groups, rows)


def add_to_groups(sums: Tensor, groups: Tensor, rows: Tensor) -> Tensor:
    if rows.is_cpu and rows.numel() < 16384:  # index_add_ would first sort them, on every core.
        return sums.index_put_((groups,), rows, accumulate=True)
    return sums.index_add_(0, groups, rows)


def grouped_max(rows: Tensor, groups: Tensor, n_groups: int) -> Tensor:
    """Maximum of the rows (rows, width) in each group, (n_groups, width); 0 for an empty group."""
    zeros = rows.new_zeros(n_groups, rows.shape[1])
    index = groups.unsqueeze(1).expand_as(rows)
    return zeros.scatter_reduce_(0, index, rows, "amax", include_self=False)


def span_means(x: Tensor, starts: Ints, ends: Ints) -> Tensor:
    """The mean of each span's rows of x (n, width)."""
    tensor, (spans, rows) = tensor_maker(x), span_tokens(starts, ends)
    sums = grouped_sum(x.index_select(0, tensor(rows)), tensor(spans), len(starts))
    return sums / tensor((ends - starts).astype("float32")[:, None])


def span_maxima(x: Tensor, starts: Ints, ends: Ints) -> Tensor:
    """Likewise, and 0 for an empty span. A CPU gathers no rows, so spans may be many."""
    tensor, (spans, rows) = tensor_maker(x), span_tokens(starts, ends)
    if not x.is_cpu:  # There embedding_bag's gradient has no deterministic form.
        return grouped_max(x.index_select(0, tensor(rows)), tensor(spans), len(starts))
    firsts = tensor((ends - starts).cumsum() - ends + starts)
    return nn.functional.embedding_bag(tensor(rows), x, firsts, mode="max")


def neighbours(x: Tensor, *, before: int, after: int) -> Tensor:
    """A view of the rows around each row of x (n, width): (n, before + 1 + after, width)."""
    return torch.constant_pad_nd(x, (0, 0, before, after)).unfold(0, before + 1 + after, 1).mT


def joined(parts: list[Tensor]) -> Tensor:
    """torch.cat, which would copy even a single part."""
    return parts[0] if len(parts) == 1 else torch.cat(parts)
