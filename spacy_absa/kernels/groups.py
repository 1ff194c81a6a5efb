"""Sums, maxima and softmax over groups of rows."""

import numpy as np
import torch
from torch import Tensor, nn

from .places import Ints, ranges, row_groups, span_tokens, tensor_maker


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


def span_sums(x: Tensor, starts: Ints, ends: Ints) -> Tensor:
    """The sum of each span's rows of x (n, width), which are never gathered."""
    tensor, lengths = tensor_maker(x), ends - starts
    rows, firsts = ranges(starts, lengths), lengths.cumsum() - lengths
    return torch.embedding_bag(x.contiguous(), tensor(rows), tensor(firsts))[0]


def weighted_sums(values: Tensor, rows: Ints, weights: Tensor, firsts: Ints) -> Tensor:
    """For each group and head, Σ_i weights[i] · values[rows[i]], as (groups, heads * size).

    values are (n, heads, size) and weights (k, heads). `firsts` has each group's first i.
    """
    tensor, (_, heads, size) = tensor_maker(values), values.shape
    each = np.arange(heads)[:, None]
    bags = tensor((rows * heads + each).ravel()), tensor((firsts + each * len(rows)).ravel())
    shares = weights.T.flatten().to(values.dtype)
    sums = torch.embedding_bag(values.reshape(-1, size), *bags, per_sample_weights=shares)[0]
    return sums.view(heads, -1, size).transpose(0, 1).flatten(1)


def span_maxima(x: Tensor, starts: Ints, ends: Ints) -> Tensor:
    """The maximum of each span's rows, or 0 if it has none. A CPU gathers no rows for it."""
    tensor, (spans, rows) = tensor_maker(x), span_tokens(starts, ends)
    if not x.is_cpu:  # There embedding_bag's gradient has no deterministic form.
        return grouped_max(x.index_select(0, tensor(rows)), tensor(spans), len(starts))
    firsts = tensor((ends - starts).cumsum() - ends + starts)
    return nn.functional.embedding_bag(tensor(rows), x, firsts, mode="max")


def attend(x: Tensor, lengths: Tensor, scores: Tensor) -> tuple[Tensor, Tensor]:
    """Pool x (n, width) by scores (n, q), to (sequences, q, width) and the weights (n, q)."""
    if lengths.shape[0] == 1:  # One text is common, and grouping would take most of its time.
        weights = scores.softmax(dim=0)
        return weights.T.mm(x).unsqueeze(0), weights
    sequences = row_groups(lengths)
    weights = grouped_softmax(scores, sequences, len(lengths))
    if scores.shape[1] > 1 and x.is_cpu:  # A product for each sequence never holds (n, q, width).
        parts = zip(weights.split(lengths.tolist()), x.split(lengths.tolist()), strict=True)
        return torch.stack([alpha.T @ h for alpha, h in parts]), weights
    sums = grouped_sum((weights[:, :, None] * x[:, None]).flatten(1), sequences, len(lengths))
    return sums.unflatten(1, (scores.shape[1], x.shape[1])), weights
