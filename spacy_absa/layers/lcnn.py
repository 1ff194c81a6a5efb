"""Attn-Bi-LCNN: Liu, Guo and Guo's model of every category's sentiment in one pass."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .dropout import Dropout
from .pooling import AttentionPooling, Scored
from .sequences import BiRNN, Convolutions


class AttnBiLCNN(nn.Module):
    """S = AᵀD, where D = CNN(BiLSTM(words)) and A = softmax(tanh(D W_m) V_aᵀ) (section 3.3).

    V_a holds the categories' word vectors. Each row of S is classified by the same layers, which
    also see that category's vector.
    """

    def __init__(
        self,
        *,
        n_in: int,
        n_out: int,
        n_categories: int,
        hidden: int,
        filters: int,
        kernels: Sequence[int],
        tune_queries: bool,
    ) -> None:
        super().__init__()
        width = filters * len(kernels)
        self.lstm = BiRNN(nn.LSTM, n_in=n_in, hidden=hidden)
        self.cnn = Convolutions(n_in=2 * hidden, filters=filters, kernels=kernels)
        self.queries = nn.Parameter(torch.zeros(n_categories, n_in), requires_grad=tune_queries)
        self.attention = AttentionPooling(width=width, key_width=n_in)
        self.hidden = nn.Linear(width, hidden)
        self.category = nn.Linear(n_in, hidden)
        self.classifier = nn.Linear(hidden, n_out)
        self.dropout = Dropout(0.0)
        for layer in self.modules():  # Section 2.5
            if isinstance(layer, nn.Linear):
                nn.init.normal_(layer.weight, std=layer.in_features**-0.5)
            elif isinstance(layer, nn.Conv1d):
                nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")

    def forward(self, words: Tensor, *, lengths: Tensor) -> Scored:
        """Logits (texts, categories, n_out) from words (n, n_in) and each text's length."""
        h = self.lstm(self.dropout(words), lengths)
        features = self.cnn(self.dropout(h), lengths).relu()
        matrix, weights = self.attention(features, lengths, self.queries)
        hidden = (self.hidden(self.dropout(matrix)) + self.category(self.queries)).relu()
        return Scored(self.classifier(hidden), {"categories": weights})
