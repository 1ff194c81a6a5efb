"""Narrowing a transformer without training it.

Layer by layer, the attention heads and feed-forward units whose loss is easiest to make up for
are removed, as in Optimal Brain Surgeon (Hassibi and Stork, 1993). What remains is refitted by
least squares to give the full model's states, which also corrects the layers before it.
"""

import torch
from torch import Tensor, nn

from ...kernels.attention import Runs
from ...layers.encoder import Encoder, EncoderLayer

RIDGE = 1e-3


@torch.no_grad()
def narrow(full: Encoder, small: Encoder, embedded: Tensor, runs: Runs) -> None:
    """Fill `small`'s layers from the first of `full`'s, on embedded sample text (rows, width)."""
    target = state = embedded
    for source, layer in zip(full.layers, small.layers, strict=False):
        assert isinstance(source, EncoderLayer)
        assert isinstance(layer, EncoderLayer)
        layer.attention_norm.load_state_dict(source.attention_norm.state_dict())
        layer.ffn_norm.load_state_dict(source.ffn_norm.state_dict())

        total = target + source.attention_out(source.attend(target, runs))
        contexts = source.attend(state, runs)
        size = contexts.shape[1] // source.heads
        kept = _refit(source.attention_out, layer.attention_out, contexts, total - state, size)
        _copy_rows(
            source.qkv, layer.qkv, torch.cat([kept + i * contexts.shape[1] for i in range(3)])
        )
        target = source.attention_norm(total)
        state = layer.attention_norm(state + layer.attention_out(contexts[:, kept]))

        total = target + source.ffn_out(source.expand(target))
        units = source.expand(state)
        kept = _refit(source.ffn_out, layer.ffn_out, units, total - state, 1)
        _copy_rows(source.ffn_in, layer.ffn_in, kept)
        target = source.ffn_norm(total)
        state = layer.ffn_norm(state + layer.ffn_out(units[:, kept]))


def _copy_rows(source: nn.Linear, dest: nn.Linear, rows: Tensor) -> None:
    dest.weight.copy_(source.weight[rows])
    dest.bias.copy_(source.bias[rows])


def _refit(source: nn.Linear, dest: nn.Linear, x: Tensor, y: Tensor, group: int) -> Tensor:
    """Fit dest to give y from some of x's columns, chosen in groups. Return those columns."""
    mean = x.mean(dim=0)
    x = x - mean
    gram = (x.T @ x).double()
    ridge = RIDGE * gram.diagonal().mean()
    gram.diagonal().add_(ridge)
    moments = (x.T @ y).double() + ridge * source.weight.T  # Shrinks towards the source's weights.
    kept = torch.arange(x.shape[1], device=x.device)
    while True:
        inverse = torch.linalg.inv(gram[kept][:, kept])
        weights = inverse @ moments[kept]
        surplus = (len(kept) - dest.in_features) // group
        if surplus <= 0:
            break
        n_groups = len(kept) // group
        blocks = inverse.view(n_groups, group, n_groups, group).diagonal(dim1=0, dim2=2)
        grouped = weights.view(n_groups, group, -1)
        costs = (grouped * torch.linalg.solve(blocks.permute(2, 0, 1), grouped)).sum(dim=(1, 2))
        survivors = costs.argsort()[min(surplus, max(1, n_groups // 16)) :]
        kept = kept.view(n_groups, group)[survivors.sort().values].flatten()
    dest.weight.copy_(weights.T)
    dest.bias.copy_(y.mean(dim=0) - dest.weight @ mean[kept])
    return kept
