"""A transformer's attention and residual sums, on sequences that lie end to end."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import cast

import torch
from torch import Tensor, nn

from .probes import agrees
from .shapes import joined

# (count, length) for each stretch of equally long sequences in a flat batch.
Runs = Sequence[tuple[int, int]]


def self_attention(qkv: Tensor, heads: int, runs: Runs, training: bool) -> Tensor:
    """softmax(QKᵀ/√d)V within each sequence, from each row's queries, keys and values."""
    if qkv.is_cuda and qkv.dtype != torch.float32 and _has_flash(qkv.device, qkv.dtype):
        return _flash(qkv, heads, runs)
    if training and qkv.is_cpu:
        # The fused kernel's backward pass is slow, and bfloat16 compiles a kernel for each length.
        with torch.autocast("cpu", enabled=False):
            return _by_runs(qkv.float(), heads, runs, fused=False)
    return _by_runs(qkv, heads, runs, fused=True)


def _by_runs(qkv: Tensor, heads: int, runs: Runs, fused: bool) -> Tensor:
    """This needs no mask, and gives a sequence the same bits in any batch."""
    blocks = qkv.split_with_sizes([count * n for count, n in runs]) if runs[1:] else [qkv]
    contexts = []
    for block, (count, length) in zip(blocks, runs, strict=True):
        q, k, v = block.view(count, length, 3, heads, -1).permute(2, 0, 3, 1, 4).unbind()
        if fused:
            context = nn.functional.scaled_dot_product_attention(q, k, v)
        else:
            context = (q @ k.mT * q.shape[-1] ** -0.5).softmax(dim=-1) @ v
        contexts.append(context.transpose(1, 2).reshape(count * length, -1))
    return joined(contexts)


def _flash(qkv: Tensor, heads: int, runs: Runs) -> Tensor:
    from torch.nn.attention.varlen import varlen_attn  # Slow to import.

    ends, longest = _sequence_ends(tuple(runs), qkv.device), max(n for _, n in runs)
    q, k, v = qkv.view(len(qkv), 3, heads, -1).unbind(1)
    return cast(Tensor, varlen_attn(q, k, v, ends, ends, longest, longest)).flatten(1)


@cache
def _has_flash(device: torch.device, dtype: torch.dtype) -> bool:
    case = torch.arange(5 * 96, device=device).sin().view(5, 96).to(dtype), 1, [(1, 2), (1, 3)]
    return agrees(lambda: _flash(*case), lambda: _by_runs(*case, fused=False), within=0.05)


@lru_cache(maxsize=1)
def _sequence_ends(runs: tuple[tuple[int, int], ...], device: torch.device) -> Tensor:
    ends = accumulate((length for count, length in runs for _ in range(count)), initial=0)
    return torch.tensor([*ends], dtype=torch.int32, device=device)


def add_and_norm(change: Tensor, x: Tensor, norm: nn.LayerNorm) -> Tensor:
    """norm(x + change), which overwrites `change`. Under autocast, x keeps its precision."""
    change = change if change.dtype == x.dtype else change.to(x.dtype)
    return torch.layer_norm(change.add_(x), x.shape[1:], norm.weight, norm.bias, norm.eps)
