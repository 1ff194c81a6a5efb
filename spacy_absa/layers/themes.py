"""What each opinion is about."""

import numpy as np
import torch
from torch import Tensor, nn

from ..kernels.derived import Deriving, Linear
from ..kernels.dropout import Dropout
from ..kernels.places import to_host, within_reach
from .groups import span_means
from .pooling import Scored

# How many tokens on either side make an opinion's clause, and its wider context.
REACHES = (6, 48)
# One byte each, which base64 writes in 88 characters.
VECTOR_WIDTH = 64


class OpinionThemes(Deriving):
    """A theme's logit is s·cos(v, t), for the opinion's vector v and the theme's own vector t.

    So opinions of one theme lie close, and their vectors can be clustered, or compared with those
    of a user's example phrases. The last logit is a constant, and stands for no theme.
    """

    def __init__(
        self, *, n_in: int, n_out: int, n_kinds: int, n_categories: int, hidden: int
    ) -> None:
        super().__init__()
        self.hidden = Linear((2 + len(REACHES)) * n_in, hidden)
        self.vector = Linear(hidden, VECTOR_WIDTH)
        self.kind, self.category = Linear(hidden, n_kinds), Linear(hidden, n_categories)
        self.themes = nn.Parameter(torch.randn(n_out, VECTOR_WIDTH) * 0.02)
        self.log_sharpness, self.no_theme = (
            nn.Parameter(torch.zeros(1)),
            nn.Parameter(torch.ones(1)),
        )
        self.dropout = Dropout(0.0)

    def forward(self, tokens: Tensor, *, texts: Tensor, opinions: Tensor, terms: Tensor) -> Scored:
        """Logits (k, n_out + 1) for spans (k, 2) of tokens (n, n_in), which texts (n,) numbers.

        `terms` has the term of each opinion, or the opinion again if it has none.
        """
        own = starts, ends = to_host(opinions).T
        around = (within_reach(to_host(texts), starts, ends, reach) for reach in REACHES)
        means = span_means(tokens, *np.concatenate([own, to_host(terms).T, *around], axis=1))
        parts = torch.cat(means.tensor_split(2 + len(REACHES)), dim=1)
        h = self.hidden(self.dropout(parts)).relu()
        vectors = nn.functional.normalize(self.vector(h), dim=1)
        none = (5 * self.no_theme).expand(len(h), 1)
        logits = torch.cat([vectors @ self.derived(self._sharpened), none], dim=1)
        return Scored(
            logits, {}, {"kind": self.kind(h), "category": self.category(h), "vector": vectors}
        )

    def _sharpened(self) -> Tensor:
        return 16 * self.log_sharpness.exp() * nn.functional.normalize(self.themes, dim=1).T
