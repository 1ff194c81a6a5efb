"""A pipeline's torch layers as one module, wired by tensors where the pipeline uses Docs."""

import torch
from spacy.language import Language
from torch import Tensor, nn

from ...kernels.places import tensor_maker
from ...kernels.probes import has_bfloat16
from ...layers.syntax import likeliest_parents
from ...models.encoder import encode, get_shim
from ...models.head import run_layer
from ...pipeline import SharedEncoder
from ...pipeline.base import Head
from .lessons import Lesson


class Network(nn.Module):
    def __init__(self, nlp: Language) -> None:
        super().__init__()
        kinds = (SharedEncoder, Head)
        shims = {name: get_shim(c.model) for name, c in nlp.pipeline if isinstance(c, kinds)}
        self.shims = [*shims.values()]
        self.layers = nn.ModuleDict({name: shim.module for name, shim in shims.items()})

    def forward(self, lesson: Lesson) -> dict[str, dict[str, Tensor]]:
        """Each head's logits. The probe gives MWGAT its graph, in place of the parser."""
        device, encoder = next(self.parameters()).device, self.layers["encoder"]
        with torch.autocast(device.type, torch.bfloat16, self.training and has_bfloat16(device)):
            vectors = encode(
                encoder, chunks=lesson.chunks, pieces_per_token=lesson.pieces_per_token
            )
        tokens, words = vectors.tensor_split([len(lesson.texts)])

        def run(name: str, **others: Tensor) -> dict[str, Tensor]:
            return run_layer(self.layers[name], tokens, lesson.inputs[name], **others).outputs

        outputs = {"syntax_probe": run("syntax_probe")}
        others = {
            "mwgat_aspect": {"parents": likeliest_parents(outputs["syntax_probe"]["logits"])},
            "aspect_matrix": {"queries": tensor_maker(words)(lesson.word_shares) @ words},
        }
        return outputs | {n: run(n, **others.get(n, {})) for n in lesson.inputs if n not in outputs}
