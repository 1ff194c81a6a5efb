"""The teacher's heads, which find each point of a text and say what it is."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ...kernels.dropout import Dropout
from ...kernels.places import Ints, tensor_maker
from ...layers.groups import span_means
from ...layers.links import OpinionLinks, nearby_pairs
from ...layers.losses import Gold, cross_entropy
from ...layers.spans import SpanScorer
from ...models.words import text_numbers
from ...records import KINDS
from ...results import EMOTIONS, span_at
from ...themes import Theme
from ..corpora.feedback import SENTIMENTS, Feedback
from .reader import Passage

WIDTH, LONGEST_TERM, LONGEST_OPINION = 256, 8, 14


class Tagger(nn.Module):
    def __init__(self, n_in: int, themes: Sequence[Theme]) -> None:
        super().__init__()
        self.labels: dict[str, Sequence[Any]] = {
            "kind": KINDS,
            "category": sorted({theme.category for theme in themes}),
            "theme": [*(theme.name for theme in themes), None],
        }
        self.terms = SpanScorer(n_in=n_in, width=WIDTH // 2, max_length=LONGEST_TERM)
        self.opinions = SpanScorer(n_in=n_in, width=WIDTH, max_length=LONGEST_OPINION)
        self.links = OpinionLinks(n_in=n_in, width=WIDTH)
        self.point = nn.Sequential(Dropout(0.0), nn.Linear(2 * n_in, 2 * WIDTH), nn.GELU())
        self.kind = nn.Linear(2 * WIDTH, len(KINDS))
        self.category = nn.Linear(2 * WIDTH, len(self.labels["category"]))
        # A theme's weights are the sum of its parts', so "slow delivery" learns from "slow app".
        parts = [{f"={t.name}", f"#{t.category}", f"+{t.kind}", *t.name.split()} for t in themes]
        names = sorted({"="}.union(*parts))
        table = [[name in some for name in names] for some in [*parts, {"="}]]
        self.register_buffer("theme_parts", torch.tensor(table).float(), persistent=False)
        self.parts = nn.Linear(2 * WIDTH, len(names))
        self.text = nn.Sequential(
            Dropout(0.0),
            nn.Linear(n_in, WIDTH),
            nn.GELU(),
            nn.Linear(WIDTH, len(SENTIMENTS) + len(EMOTIONS)),
        )

    def read_texts(self, tokens: Tensor, texts: Ints) -> dict[str, Tensor]:
        """Logits for every span, and for each text as a whole."""
        numbers, means = tensor_maker(tokens)(texts), _text_means(tokens, texts)
        sentiment, emotions = self.text(means).tensor_split([len(SENTIMENTS)], dim=1)
        return {
            "term": self.terms(tokens, texts=numbers).logits,
            "opinion": self.opinions(tokens, texts=numbers).logits,
            "sentiment": sentiment,
            "emotions": emotions,
        }

    def read_points(
        self, tokens: Tensor, texts: Ints, terms: Ints, opinions: Ints
    ) -> tuple[dict[str, Tensor], Ints]:
        """Logits for each opinion and each link, and the numbers of each link's two spans."""
        tensor, pairs = tensor_maker(tokens), np.array(nearby_pairs(texts, terms, opinions))
        links = self.links(
            tokens, aspects=tensor(terms[pairs[0]]), opinions=tensor(opinions[pairs[1]])
        )
        around = _text_means(tokens, texts)[tensor(texts[opinions[:, 0]])]
        point = self.point(torch.cat([span_means(tokens, *opinions.T), around], dim=1))
        return {
            "link": links.logits,
            "kind": self.kind(point),
            "category": self.category(point),
            "theme": self.parts(point) @ self.get_buffer("theme_parts").T,
        }, pairs.T

    def loss(self, tokens: Tensor, passages: Sequence[Passage], labels: Sequence[Feedback]) -> Any:
        texts = text_numbers([passage.doc for passage in passages])
        points = _placed_points(passages, labels)
        rows = {
            part: sorted({point[part] for point in points} - {None}) for part in ("term", "opinion")
        }
        terms, opinions = (np.array(some, np.int64).reshape(-1, 2) for some in rows.values())
        logits, pairs = self.read_points(tokens, texts, terms, opinions)
        logits |= self.read_texts(tokens, texts)

        linked = {(point["term"], point["opinion"]) for point in points}
        truths: dict[str, Any] = {
            "link": [(rows["term"][t], rows["opinion"][o]) in linked for t, o in pairs],
            "emotions": [[name in text["emotions"] for name in EMOTIONS] for text in labels],
        }
        for part, spans in rows.items():
            truths[part] = np.zeros(logits[part].shape, bool)
            for start, end in spans:
                truths[part][start, min(end - start, truths[part].shape[1]) - 1] = True
        gold = {name: Gold(np.array(t), np.ones_like(t, bool)) for name, t in truths.items()}
        gold["sentiment"] = Gold([[text["sentiment"] == s for s in SENTIMENTS] for text in labels])
        for part, names in self.labels.items():
            votes = np.zeros(logits[part].shape, np.float32)
            for point in points:
                votes[rows["opinion"].index(point["opinion"]), names.index(point[part])] += 1
            gold[part] = Gold(votes / votes.sum(axis=1, keepdims=True))
        weights = {"term": 0.6, "link": 0.5, "category": 0.5, "theme": 0.5, "sentiment": 0.5}
        return sum(weights.get(n, 1.0) * cross_entropy(logits[n], gold[n]) for n in gold)


def _text_means(tokens: Tensor, texts: Ints) -> Tensor:
    limits = texts.searchsorted(np.arange(texts[-1] + 2))
    return span_means(tokens, limits[:-1], limits[1:])


def _placed_points(passages: Sequence[Passage], labels: Sequence[Feedback]) -> list[Any]:
    """With rows of the batch's tokens in place of offsets."""
    points, first = [], 0
    for (doc, *_), text in zip(passages, labels, strict=True):
        for point in text["points"]:
            spans = {p: span_at(doc, *point[p]) for p in ("term", "opinion") if point[p]}
            points.append(point | {p: (first + s.start, first + s.end) for p, s in spans.items()})
        first += len(doc)
    return points
