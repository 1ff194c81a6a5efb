"""A large pretrained encoder that a CPU can tune: only low-rank changes to its top layers learn."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import srsly
import torch
from spacy.tokens import Doc
from tokenizers import Tokenizer
from torch import Tensor, nn

from ...kernels.int8 import Int8Linear
from ...kernels.places import Ints, ranges, tensor_maker
from ...kernels.probes import has_bfloat16
from ...layers.groups import span_means
from ..distillation.pretrained import FILES, fetch, load_full

MAX_PIECES = 512
_LINEARS = ("qkv", "attention_out", "ffn_in", "ffn_out")


class Passage(NamedTuple):
    """A text in the encoder's own pieces. Token i overlaps pieces firsts[i]..ends[i]."""

    doc: Doc
    ids: Ints
    firsts: Ints
    ends: Ints


class LowRank(nn.Module):
    """Wx + BAx, of which only A and B learn (LoRA; Hu et al., 2022)."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Linear(base.in_features, rank, bias=False)
        self.up = nn.Parameter(torch.zeros(rank, base.out_features))

    def forward(self, x: Tensor) -> Tensor:
        return torch.addmm(self.base(x), self.down(x), self.up)

    def merged(self) -> nn.Linear:
        self.base.weight.data += (self.down.weight.T @ self.up).T.detach()
        return self.base


class Reader(nn.Module):
    """The first `depth` layers of a model like RoBERTa, of which the first `frozen` stay."""

    def __init__(self, name: str, revision: str | None, *, depth: int, frozen: int, rank: int):
        super().__init__()
        config_file, tokenizer_file, weights_file = (fetch(name, f, revision) for f in FILES)
        config = srsly.read_json(config_file)
        self.width, heads = config["hidden_size"], config["num_attention_heads"]
        sizes = {"width": self.width, "head_width": self.width // heads, "depth": depth}
        sizes |= {"heads": 1, "ffn_width": 1, "n_positions": MAX_PIECES, "n_shapes": 1}
        self.tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self.encoder = load_full(config, weights_file, [*range(config["vocab_size"])], sizes)
        self.encoder.requires_grad_(False)
        self.lower, self.upper = [*self.encoder.layers[:frozen]], [*self.encoder.layers[frozen:]]
        for layer in self.upper:
            for part in _LINEARS:
                setattr(layer, part, LowRank(getattr(layer, part), rank))
        self.scale = nn.BatchNorm1d(self.width, affine=False)  # A few channels dwarf the rest.
        self._lower_states: dict[bytes, Tensor] = {}
        self._low_precision = False

    def passage(self, doc: Doc) -> Passage:
        pieces = self.tokenizer.encode(doc.text)
        starts, ends = np.array(pieces.offsets[1:-1]).reshape(-1, 2).T
        places = np.array([(token.idx, token.idx + len(token)) for token in doc]).reshape(-1, 2)
        firsts = 1 + ends.searchsorted(places[:, 0], "right")
        lasts = np.maximum(1 + starts.searchsorted(places[:, 1]), firsts + 1)
        return Passage(doc, np.array(pieces.ids), firsts, lasts)

    def prepare_training(self) -> None:
        self._low_precision = has_bfloat16(self.encoder.embeddings.positions.device)
        for layer in self.modules() if self._low_precision else ():
            if isinstance(layer, Int8Linear):
                layer.bfloat16()  # Or autocast would convert the weights at every step.

    @torch.no_grad()
    def prepare_answering(self, sample: Sequence[Passage]) -> None:
        """Fold the changes into the weights. A CPU then runs in int8, on the sample's ranges."""
        for layer in self.upper:
            for part in _LINEARS:
                setattr(layer, part, getattr(layer, part).merged())
        self.eval()
        linears = [layer for layer in self.modules() if isinstance(layer, Int8Linear)]
        for linear in linears:
            linear.int8 = True
            linear.train()
        self(sample)
        self.eval()

    def forward(self, passages: Sequence[Passage]) -> Tensor:
        """A vector for each token, (tokens, width)."""
        sizes = [len(passage.ids) for passage in passages]
        runs = [(len([*same]), size) for size, same in groupby(sizes)]
        device = self.encoder.embeddings.positions.device.type
        with torch.autocast(device, torch.bfloat16, self._low_precision):
            x = self._read_lower(passages, sizes, runs)
            for layer in self.upper:
                x = layer(x, runs)
        shifts = np.repeat(np.cumsum(sizes) - sizes, [len(passage.doc) for passage in passages])
        firsts, ends = (np.concatenate([p[i] for p in passages]) + shifts for i in (2, 3))
        return self.scale(span_means(x, firsts, ends))

    def _read_lower(self, passages: Sequence[Passage], sizes: list[int], runs: Any) -> Tensor:
        """The frozen layers read a training text once."""
        keys, tensor = (
            [p.ids.tobytes() for p in passages],
            tensor_maker(self.encoder.embeddings.pieces),
        )
        if all(key in self._lower_states for key in keys):
            return torch.cat([self._lower_states[key].float() for key in keys])
        ids = tensor(np.concatenate([passage.ids for passage in passages]))
        positions = tensor(ranges(np.zeros(len(sizes), int), np.array(sizes)))
        x = self.encoder.embeddings(ids, positions, torch.zeros_like(ids))
        for layer in self.lower:
            x = layer(x, runs)
        if self.training:
            self._lower_states.update(zip(keys, x.half().split(sizes), strict=True))
        return x
