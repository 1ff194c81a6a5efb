"""A parser with no search, fast enough to train beside the other heads on a GPU."""

import torch
from torch import Tensor, nn

from ..kernels.dropout import Dropout
from ..kernels.places import same_text
from .groups import neighbours
from .pooling import Scored

REACH = 24


class SyntaxProbe(nn.Module):
    """Each token's head among those within reach, its relation, and whether it opens a sentence."""

    def __init__(self, *, n_in: int, n_out: int, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(n_in, 2 * width)
        self.roles = nn.Linear(2 * width, 2 * width)
        self.distance = nn.Linear(2 * width, 2 * REACH + 1)
        self.relation = nn.Linear(2 * width, n_out)
        self.opens = nn.Linear(2 * width, 1)
        self.dropout = Dropout(0.0)

    def forward(self, tokens: Tensor, *, texts: Tensor) -> Scored:
        """Logit [i, k] is for the head i + k - REACH. A root is its own head."""
        x = nn.functional.gelu(self.project(self.dropout(tokens)))
        child, head = self.roles(x).chunk(2, dim=1)
        heads = neighbours(head, before=REACH, after=REACH).mT
        scores = (child[:, None] @ heads).squeeze(1) * child.shape[1] ** -0.5 + self.distance(x)
        logits = scores.where(same_text(texts, REACH, REACH), -torch.inf)
        return Scored(logits, {}, {"relation": self.relation(x), "opens": self.opens(x)})


def likeliest_parents(logits: Tensor) -> Tensor:
    """The row of each token's head. These need not make a tree."""
    return torch.arange(len(logits), device=logits.device) + logits.argmax(dim=1) - REACH
