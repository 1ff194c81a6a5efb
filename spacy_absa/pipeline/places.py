"""Between character offsets and the rows of a batch's tokens."""

from collections.abc import Sequence

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc

from ..models.words import Ints, text_numbers
from ..storage import text_length


class Places:
    """Where some Docs' tokens lie in their texts, if those are joined by one character each."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        sizes = [text_length(doc) + 1 for doc in docs]
        self.doc_starts = np.cumsum([0, *sizes[:-1]])
        self.doc_ends = np.cumsum(sizes) - 1
        self.owners = text_numbers(docs)
        facts = np.concatenate([doc.to_array([IDX, LENGTH]) for doc in docs]).astype(np.int64)
        self.starts = facts[:, 0] + self.doc_starts[self.owners]
        self.ends = self.starts + facts[:, 1]

    def rows(self, offsets: Ints) -> tuple[Ints, Ints]:
        """The first token that each (start, end) touches, and the one after its last."""
        starts, ends = offsets.reshape(-1, 2).T
        return self.ends.searchsorted(starts, "right"), self.starts.searchsorted(ends)

    def offsets(self, firsts: Ints, lasts: Ints) -> Ints:
        """(start, end) of each stretch of tokens, within its own Doc."""
        joined = np.stack([self.starts[firsts], self.ends[lasts]], axis=1)
        return joined - self.doc_starts[self.owners[firsts], None]
