"""Attn-Bi-LCNN: Liu, Guo and Guo's model of every category's sentiment in one pass."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..kernels.derived import Deriving, Layer, Linear
from ..kernels.dropout import Dropout
from ..kernels.groups import attend, grouped_sum
from ..kernels.places import row_groups
from .pooling import AttentionPooling, Scored
from .sequences import BiRNN, Convolutions


class WordMatch(Layer):
    """What lets the layer answer for categories that it was not trained on.

    Words and queries are projected alike, and a word draws attention by its cosine with the query.
    """

    def __init__(self, *, n_in: int, width: int, hidden: int) -> None:
        super().__init__()
        self.project = Linear(n_in, width)
        self.sharpness = nn.Parameter(torch.ones(1))
        self.strength = Linear(1, hidden)

    def embed(self, vectors: Tensor) -> Tensor:
        return nn.functional.normalize(self.project(vectors), dim=1)

    def forward(self, words: Tensor, queries: Tensor, rivals: Tensor | None = None) -> Tensor:
        """Logits (n, q) that each word is about each embedded query. Few are.

        A word clearly nearer one of the `rivals` is about that: "downtown" is not "parking".
        """
        embedded = self.embed(words)
        cosines = embedded @ queries.T
        logits = 8 * self.sharpness * cosines - 6
        if rivals is None:
            return logits
        nearest = (embedded @ self.embed(rivals).T).amax(dim=1, keepdim=True)
        return logits - 60 * (nearest - cosines - 0.05).relu()


class AttnBiLCNN(Deriving):
    """S = AᵀD, where D = CNN(BiLSTM(words)) and A = softmax(tanh(D W_m) V_aᵀ) (section 3.3).

    V_a holds the categories' word vectors. Each row of S is classified by the same layers, which
    also see that category's vector. A `match_width` adds a WordMatch, which the paper lacks.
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
        match_width: int = 0,
    ) -> None:
        super().__init__()
        width, query_width = filters * len(kernels), match_width or n_in
        self.lstm = BiRNN(nn.LSTM, n_in=n_in, hidden=hidden)
        self.cnn = Convolutions(n_in=2 * hidden, filters=filters, kernels=kernels)
        self.queries = nn.Parameter(torch.zeros(n_categories, n_in), requires_grad=tune_queries)
        self.attention = AttentionPooling(width=width, key_width=query_width)
        self.hidden = Linear(width, hidden)
        self.category = Linear(query_width, hidden)
        self.classifier = Linear(hidden, n_out)
        self.dropout = Dropout(0.0)
        for layer in self.modules():  # Section 2.5
            if isinstance(layer, nn.Linear):
                nn.init.normal_(layer.weight, std=layer.in_features**-0.5)
            elif isinstance(layer, nn.Conv1d):
                nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")
        self.match = WordMatch(n_in=n_in, width=match_width, hidden=hidden) if match_width else None

    def forward(
        self,
        words: Tensor,
        *,
        lengths: Tensor,
        queries: Tensor | None = None,
        rivals: Tensor | None = None,
        least_relevance: Tensor | None = None,
    ) -> Scored:
        """Logits (texts, categories, n_out) from words (n, n_in) and each text's length.

        queries (categories, n_in) stand in for the layer's own, and rivals are those of other
        categories. least_relevance (n, categories) is what is known of the words beforehand.
        """
        queries, query = self.derived(self._ask) if queries is None else self._ask(queries)
        h = self.lstm(self.dropout(words), lengths)
        features = self.cnn(self.dropout(h), lengths).relu()
        if self.match is None:
            matrix, weights = self.attention(features, lengths, queries)
            extras = {}
        else:
            relevance = self.match(words, queries, rivals) + self.attention.score(features, queries)
            relevance = relevance if least_relevance is None else relevance.maximum(least_relevance)
            matrix, weights = attend(features, lengths, relevance)
            found = grouped_sum(weights * relevance, row_groups(lengths), len(lengths))
            query = query + self.match.strength(found[:, :, None] / 4)
            extras = {"relevance": relevance}
        hidden = (self.hidden(self.dropout(matrix)) + query).relu()
        return Scored(self.classifier(hidden), {"categories": weights}, extras)

    def _ask(self, queries: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The categories as attention sees them, and as the classifier does."""
        queries = self.queries if queries is None else queries
        queries = queries if self.match is None else self.match.embed(queries)
        return queries, self.category(queries)
