"""A pipeline's torch layers as one module, wired by tensors where the pipeline uses Docs."""

from typing import NamedTuple

import torch
from spacy.language import Language
from torch import Tensor, nn

from ...kernels.places import tensor_maker, to_host
from ...layers.links import nearby_pairs
from ...layers.syntax import likeliest_parents
from ...models.encoder import encode, get_shim
from ...models.head import run_layer
from ...pipeline import SharedEncoder
from ...pipeline.base import Head
from .lessons import Lesson

# A teacher is asked about the spans that it finds this likely, and about a few at random, since
# users can name any word as an aspect.
LEAST_LOGIT, RANDOM_SHARE = -3.0, 0.008


class Spans(NamedTuple):
    """Rows (k, 2) to judge and to pair, after the gold ones."""

    terms: Tensor
    opinions: Tensor


class Answers(NamedTuple):
    tokens: Tensor
    outputs: dict[str, dict[str, Tensor]]
    spans: Spans


class Network(nn.Module):
    def __init__(self, nlp: Language) -> None:
        super().__init__()
        kinds = (SharedEncoder, Head)
        self.shims = {name: get_shim(c.model) for name, c in nlp.pipeline if isinstance(c, kinds)}
        self.layers = nn.ModuleDict({name: shim.module for name, shim in self.shims.items()})

    def forward(self, lesson: Lesson, spans: Spans | None = None, propose: bool = False) -> Answers:
        """Answer for the gold spans, and then for these, or else for those that it proposes."""
        device = next(self.parameters()).device
        with torch.autocast("cuda", torch.bfloat16, enabled=device.type == "cuda"):
            vectors = encode(
                self.layers["encoder"],
                chunks=lesson.chunks,
                pieces_per_token=lesson.pieces_per_token,
            )
        tokens, words = vectors[: len(lesson.texts)], vectors[len(lesson.texts) :]
        outputs: dict[str, dict[str, Tensor]] = {}
        tensor = tensor_maker(vectors)

        def run(name: str, **others: Tensor) -> Tensor:
            scored = run_layer(self.layers[name], tokens, lesson.inputs[name], **others)
            outputs[name] = scored.outputs
            return scored.logits

        def after_gold(name: str, **more: Tensor) -> dict[str, Tensor]:
            gold = lesson.inputs[name].arguments
            return {key: torch.cat([tensor(gold[key]), rows]) for key, rows in more.items()}

        found = run("aspect_extractor"), run("opinion_extractor")
        if spans is None:
            spans = Spans(*(_likely(logits if propose else logits[:0]) for logits in found))
        starts, ends = torch.cat(spans).T
        parents = likeliest_parents(run("syntax_probe"))
        run("mwgat_aspect", parents=parents, **after_gold("mwgat_aspect", starts=starts, ends=ends))
        a, o = map(tensor, nearby_pairs(lesson.texts, *map(to_host, spans)))
        pairs = after_gold("opinion_linker", aspects=spans.terms[a], opinions=spans.opinions[o])
        run("opinion_linker", **pairs)
        run("aspect_matrix", queries=tensor(lesson.word_shares) @ words)
        for name in lesson.inputs:
            if name not in outputs:
                run(name)
        return Answers(tokens, outputs, spans)


def _likely(logits: Tensor) -> Tensor:
    chosen = logits > LEAST_LOGIT
    chosen[:, :2] |= (torch.rand_like(logits) < RANDOM_SHARE)[:, :2] & logits[:, :2].isfinite()
    starts, extras = chosen.nonzero().T
    return torch.stack([starts, starts + extras + 1], dim=1)
