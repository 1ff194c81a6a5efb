"""THAHNN: 结合主题和分层注意混合网络的文本情感分析."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..kernels.derived import Layer, Linear
from ..kernels.dropout import Dropout
from ..kernels.groups import grouped_max
from ..kernels.places import row_groups
from .pooling import ContextAttention, Scored
from .sequences import BiRNN, Convolutions


class THAHNN(Layer):
    """Topic-aware convolutions, then attention over each sentence's words and over the sentences.

    With no topics, or no kernels, that part is left out.
    """

    def __init__(
        self,
        *,
        n_in: int,
        n_out: int,
        n_topics: int,
        filters: int,
        kernels: Sequence[int],
        hidden: int,
    ) -> None:
        super().__init__()
        width, n_maps = n_topics + n_in, filters * len(kernels)
        self.cnn = Convolutions(n_in=width, filters=filters, kernels=kernels) if kernels else None
        self.word_gru = BiRNN(nn.GRU, n_in=n_maps or width, hidden=hidden)
        self.word_attention = ContextAttention(width=2 * hidden, key_width=2 * hidden)
        self.sentence_gru = BiRNN(nn.GRU, n_in=2 * hidden + n_maps, hidden=hidden)
        self.sentence_attention = ContextAttention(width=2 * hidden, key_width=2 * hidden)
        self.classifier = Linear(2 * hidden + n_topics, n_out)
        self.dropout = Dropout(0.0)

    def forward(
        self,
        words: Tensor,
        *,
        word_topics: Tensor,
        sentence_lengths: Tensor,
        text_lengths: Tensor,
        topic_mix: Tensor,
    ) -> Scored:
        """Logits (texts, n_out) from words (n, n_in) and their topics (n, n_topics).

        The lengths count each sentence's words and each text's sentences. topic_mix is
        (texts, n_topics).
        """
        sentence_of = row_groups(sentence_lengths)
        x = torch.cat([word_topics, self.dropout(words)], dim=1)  # Equation 1
        peaks = []
        if self.cnn is not None:
            x = self.cnn(x, sentence_lengths).relu()  # 2-3
            peaks.append(grouped_max(x, sentence_of, sentence_lengths.shape[0]))  # 4-5
        h = self.word_gru(x, sentence_lengths)  # 6-7
        sentences, of_words = self.word_attention(h, sentence_lengths)  # 8-10
        sentences = self.dropout(torch.cat([sentences, *peaks], dim=1))
        h = self.sentence_gru(sentences, text_lengths)  # 11-12
        texts, of_sentences = self.sentence_attention(h, text_lengths)  # 13-15
        of_sentences = of_sentences.index_select(0, sentence_of)
        logits = self.classifier(torch.cat([self.dropout(texts), topic_mix], dim=1))
        return Scored(logits, {"words": of_words, "sentences": of_sentences})
