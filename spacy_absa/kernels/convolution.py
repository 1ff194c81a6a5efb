"""Convolutions over sequences that lie end to end, as one product.

Each row is multiplied by every tap of every kernel, and each output adds up its own products.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn

from .places import remembered, row_groups
from .products import Product


def taps(kernels: Iterable[nn.Module]) -> tuple[Product, Tensor]:
    """Some Conv1d layers' weights and biases, as `convolve` takes them."""
    weights, biases = zip(*(kernel.parameters() for kernel in kernels), strict=True)
    return Product(torch.cat(weights, dim=2).permute(2, 0, 1).flatten(0, 1), None), torch.cat(
        biases
    )


def convolve(
    x: Tensor, lengths: Tensor, sizes: Sequence[int], multiply: Product, bias: Tensor
) -> Tensor:
    products = multiply(x).float().view(-1, bias.shape[0] // len(sizes))
    wanted, firsts, inside = _tap_rows(lengths, sizes)
    sums = nn.functional.embedding_bag(
        wanted, products, firsts, mode="sum", per_sample_weights=inside
    )
    return sums.view(x.shape[0], -1) + bias


@remembered
def _tap_rows(lengths: Tensor, sizes: Sequence[int]) -> tuple[Tensor, Tensor, Tensor]:
    """The products that the outputs add up, each output's first, and which are in its sequence."""
    sequences, n_taps = row_groups(lengths), sum(sizes)
    places = torch.arange(len(sequences), device=lengths.device)[:, None]
    shifts = [tap - (size - 1) // 2 for size in sizes for tap in range(size)]
    wanted = places + lengths.new_tensor(shifts)
    rows = wanted.clamp(0, len(sequences) - 1)
    inside = (rows == wanted) & (sequences[rows] == sequences[:, None])
    products = torch.arange(n_taps, device=lengths.device).add(rows, alpha=n_taps)
    firsts = lengths.new_tensor([*accumulate(sizes[:-1], initial=0)]).add(places, alpha=n_taps)
    return products.flatten(), firsts.flatten(), inside.float().flatten()
