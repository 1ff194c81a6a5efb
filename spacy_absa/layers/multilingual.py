"""Hu, Chu, Hu and Hu, 预训练模型下融合注意力机制的多语言文本情感分析方法."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ..kernels.derived import Layer, Linear
from ..kernels.dropout import Dropout
from ..kernels.places import row_groups, tensor_maker, to_host
from .pooling import ContextAttention, Scored
from .sequences import BiRNN

LANGUAGES = ("zh", "en")
BILINGUAL = "bilingual"


class MultilingualAttention(Layer):
    """W [v_bi; v_cn; v_en] + b, each v pooling a BiLSTM's states (equations 15-21).

    A language's attention covers its own words only, and gives zeros for a text that has none.
    """

    def __init__(self, *, n_in: int, n_out: int, hidden: int, attentions: Sequence[str]) -> None:
        super().__init__()
        if not attentions or not {*attentions} <= {BILINGUAL, *LANGUAGES}:
            raise ValueError(f"Got the attentions {attentions}. Choose from bilingual, zh and en.")
        self.lstm = BiRNN(nn.LSTM, n_in=n_in, hidden=hidden)
        self.attentions = nn.ModuleDict(
            {name: ContextAttention(width=2 * hidden, key_width=hidden) for name in attentions}
        )
        self.classifier = Linear(2 * hidden * len(self.attentions), n_out)
        self.dropout = Dropout(0.0)

    def forward(self, words: Tensor, *, lengths: Tensor, languages: Tensor) -> Scored:
        """Logits (texts, n_out) from words (n, n_in) and each text's length.

        languages (n,) holds each word's place in LANGUAGES, or -1.
        """
        h = self.lstm(self.dropout(words), lengths)
        tensor, n_texts = tensor_maker(h), lengths.shape[0]
        vectors, weights = [], {}
        for name, attention in self.attentions.items():
            if name == BILINGUAL:
                vector, weights[name] = attention(h, lengths)
            else:
                (rows,) = (to_host(languages) == LANGUAGES.index(name)).nonzero()
                vector, weights[name] = h.new_zeros(n_texts, h.shape[1]), h.new_zeros(h.shape[0], 1)
                if len(rows):
                    counts = np.bincount(to_host(row_groups(lengths))[rows], minlength=n_texts)
                    vector, alpha = attention(h.index_select(0, tensor(rows)), tensor(counts))
                    weights[name].index_copy_(0, tensor(rows), alpha.to(h.dtype))
            vectors.append(vector)
        return Scored(self.classifier(self.dropout(torch.cat(vectors, dim=1))), weights)
