"""Operations on flat batches, in which the rows of several sequences are laid end to end."""

import torch
from torch import Tensor


def grouped_softmax(scores: Tensor, groups: Tensor, n_groups: int) -> Tensor:
    """Softmax of scores (rows, heads) over the rows that share a group (rows,)."""
    weights = (
        scores - grouped_max(scores.detach(), groups, n_groups).index_select(0, groups)
    ).exp()
    return weights / grouped_sum(weights, groups, n_groups).index_select(0, groups)


def grouped_sum(rows: Tensor, groups: Tensor, n_groups: int) -> Tensor:
    """Sum of the rows (rows, width) in each group, (n_groups, width)."""
    return rows.new_zeros(n_groups, rows.shape[1]).index_add_(0, groups, rows)


def grouped_max(rows: Tensor, groups: Tensor, n_groups: int) -> Tensor:
    """Maximum of the rows (rows, width) in each group, (n_groups, width); 0 for an empty group."""
    zeros = rows.new_zeros(n_groups, rows.shape[1])
    index = groups[:, None].expand_as(rows)
    return zeros.scatter_reduce(0, index, rows, "amax", include_self=False)


def span_tokens(starts: Tensor, ends: Tensor) -> tuple[Tensor, Tensor]:
    """List the spans' tokens: the span that each entry belongs to, and the token's row."""
    lengths = ends - starts
    spans = torch.repeat_interleave(lengths)
    offsets = starts - (lengths.cumsum(0) - lengths)
    return spans, torch.arange(len(spans), device=starts.device) + offsets[spans]
