"""Operations on flat batches, in which the rows of several sequences are laid end to end."""

import torch
from torch import Tensor, nn


def row_groups(lengths: Tensor) -> Tensor:
    """The number of each row's sequence."""
    if lengths.shape[0] == 1:  # repeat_interleave would wake every core.
        return lengths.new_zeros(int(lengths))
    return torch.repeat_interleave(lengths)


def grouped_softmax(scores: Tensor, groups: Tensor, n_groups: int) -> Tensor:
    """Softmax of scores (rows, heads) over the rows that share a group (rows,)."""
    weights = (
        scores - grouped_max(scores.detach(), groups, n_groups).index_select(0, groups)
    ).exp()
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
    index = groups[:, None].expand_as(rows)
    return zeros.scatter_reduce_(0, index, rows, "amax", include_self=False)


def span_tokens(starts: Tensor, ends: Tensor) -> tuple[Tensor, Tensor]:
    """List the spans' tokens: the span that each entry belongs to, and the token's row."""
    lengths = ends - starts
    spans = row_groups(lengths)
    offsets = (ends - lengths.cumsum(0)).index_select(0, spans)
    return spans, offsets.add_(torch.arange(spans.shape[0], device=starts.device))


def span_means(x: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
    """The mean of each span's rows of x (n, width)."""
    spans, rows = span_tokens(starts, ends)
    return grouped_sum(x.index_select(0, rows), spans, len(starts)) / (ends - starts)[:, None]


def within_reach(texts: Tensor, starts: Tensor, ends: Tensor, reach: int) -> tuple[Tensor, Tensor]:
    """Each span, widened by `reach` rows but not beyond its text. texts (n,) never falls."""
    own = texts.index_select(0, starts)
    first = torch.searchsorted(texts, own).maximum(starts - reach)
    return first, torch.searchsorted(texts, own, right=True).minimum(ends + reach)


def same_text(texts: Tensor, *, before: int, after: int) -> Tensor:
    """Whether each row around each row belongs to its text, (n, before + 1 + after)."""
    padded = nn.functional.pad(texts, (before, after), value=-1)
    return padded.unfold(0, before + 1 + after, 1) == texts[:, None]


def neighbours(x: Tensor, *, before: int, after: int) -> Tensor:
    """A view of the rows around each row of x (n, width): (n, before + 1 + after, width)."""
    return nn.functional.pad(x, (0, 0, before, after)).unfold(0, before + 1 + after, 1).mT


def joined(parts: list[Tensor]) -> Tensor:
    """torch.cat, which would copy even a single part."""
    return parts[0] if len(parts) == 1 else torch.cat(parts)
