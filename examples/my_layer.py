"""Replace one layer of a paper's model: THAHNN's attention over words becomes a plain mean.

spacy project run topic_sentiment . --vars.code examples/my_layer.py --vars.only "amazon paper" \
    --vars.overrides "components.topic_sentiment.model.replace.word_attention=mean_pooling.v1"
"""

import spacy
import torch
from torch import Tensor, nn

from spacy_absa.layers.groups import grouped_sum


class MeanPooling(nn.Module):
    """Takes and returns what ContextAttention does: a vector for each sequence, and the weights."""

    def forward(self, x: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        sequences = torch.repeat_interleave(lengths)
        weights = 1 / lengths[sequences, None]
        return grouped_sum(weights * x, sequences, len(lengths)), weights


@spacy.registry.layers("mean_pooling.v1")
def make_mean_pooling(old: nn.Module) -> nn.Module:
    """Gets the layer that it replaces, whose sizes a new layer may need."""
    return MeanPooling()
