"""`opinion_themes`: each opinion's kind, theme and category."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from .. import results
from ..layers.losses import Gold
from ..models.head import HeadInput
from ..models.words import span_rows, text_numbers
from ..records import KIND_OF, KINDS
from ..results import OPINIONS, Offsets, Point, span_at
from ..themes import Theme, encode_vectors, read_themes
from .base import DEFAULT_TOK2VEC, GetExamples, Head
from .gold import aligned_spans
from .opinion_linker import gold_links
from .probabilities import softmax

REQUEST = "request"


class Reading(NamedTuple):
    offsets: Offsets
    point: Point
    category: str


@Language.factory(
    "opinion_themes",
    requires=["doc._.opinions"],
    default_config={
        "model": {"@architectures": "spacy_absa.OpinionThemes.v1", "tok2vec": DEFAULT_TOK2VEC},
        "scorer": None,
    },
)
class ThemeClassifier(Head):
    """An opinion that is no request has the kind of its polarity, and then a theme of that kind.

    It learns from the gold opinions' attrs["points"].
    """

    _closed: tuple[Any, dict[str | None, np.ndarray]] = (None, {})

    @property
    def themes(self) -> list[Theme]:
        return [Theme(*row) for row in self.cfg["themes"]]

    @property
    def categories(self) -> Sequence[str]:
        return self.cfg["categories"]

    def initialize(
        self, get_examples: GetExamples, *, nlp: Language | None = None, themes: str | None = None
    ) -> None:
        if themes is None:
            raise ValueError(f"Give [initialize.components.{self.name}] a table of `themes`.")
        known = read_themes(Path(themes))
        self.cfg["themes"] = [[*theme] for theme in known]
        self.cfg["categories"] = sorted({theme.category for theme in known})
        sizes = {"n_out": len(known), "n_kinds": len(KINDS), "n_categories": len(self.categories)}
        self.initialize_model(get_examples, **sizes)

    def predict_pass(self, docs: list[Doc]) -> list[list[Reading]]:
        judged = [results.opinion_polarities(doc) for doc in docs]
        if not any(judged):
            return [[] for _ in docs]
        pairs = [
            _with_terms(doc, some, results.linked_spans(doc))
            for doc, some in zip(docs, judged, strict=True)
        ]
        output = self.run_nearby(_head_input(docs, pairs))
        asks = softmax(output.extras["kind"])[:, KINDS.index(REQUEST)] > 0.5
        polarities = (polarity for some in judged for polarity in some.values())
        kinds: list[Any] = [
            REQUEST if a else KIND_OF.get(p) for a, p in zip(asks, polarities, strict=True)
        ]
        rows, closed = self.cfg["themes"], [self._closed_to(kind) for kind in kinds]
        best = np.where(closed, -np.inf, output.logits).argmax(axis=1).tolist()
        themes = (rows[i][0] if i < len(rows) else None for i in best)
        points = map(Point, kinds, themes, encode_vectors(output.extras["vector"]))
        categories = (self.categories[i] for i in output.extras["category"].argmax(axis=1))
        found = map(Reading, (offsets for some in judged for offsets in some), points, categories)
        return [[*islice(found, len(some))] for some in judged]

    def _closed_to(self, kind: str | None) -> np.ndarray:
        """Which themes are of another kind. The last column, for no theme, is open to all."""
        rows = self.cfg["themes"]
        if self._closed[0] is not rows:
            self._closed = rows, {}
        closed = self._closed[1]
        if kind not in closed:
            closed[kind] = np.array([*(kind != row[2] for row in rows), False])
        return closed[kind]

    def set_annotations(self, docs: Iterable[Doc], found: Sequence[list[Reading]]) -> None:
        for doc, some in zip(docs, found, strict=True):
            results.set_points(doc, {offsets: point for offsets, point, _ in some})
            categories = {offsets: category for offsets, _, category in some}
            for opinion, aspect in results.linked_spans(doc):
                if opinion in categories:
                    categories.setdefault(aspect, categories[opinion])
            results.set_span_categories(doc, categories)

    def prepare_update(self, examples: list[Example]) -> HeadInput:
        pairs, points = [], list[Any]()
        for example in examples:
            gold = example.reference
            given = gold.spans[OPINIONS].attrs.get("points", ()) if OPINIONS in gold.spans else ()
            marked = zip(aligned_spans(example, OPINIONS), given, strict=False)
            labelled = {(s.start_char, s.end_char): point for (s, _), point in marked if point}
            links = [((a, b), (c, d)) for a, b, c, d in sorted(gold_links(gold) or ())]
            pairs.append(_with_terms(example.predicted, labelled, links))
            points += labelled.values()
        themes = [*(row[0] for row in self.cfg["themes"]), ""]
        truths = {
            "logits": self._truth(points, "theme", themes),
            "kind": self._truth(points, "kind", KINDS),
            "category": self._truth(points, "category", self.categories),
        }
        return replace(_head_input([eg.predicted for eg in examples], pairs), gold=truths)

    def _truth(self, points: list[dict], part: str, labels: Sequence[str]) -> Gold:
        truth = np.zeros((len(points), len(labels)), np.float32)
        columns: dict[str, list[int]] = {}
        for i, label in enumerate(labels):  # A user's theme may be one of several kinds.
            columns.setdefault(label, []).append(i)
        for row, point in zip(truth, points, strict=True):
            for label, chance in point.get(part, {}).items():
                if label not in columns:
                    raise ValueError(f"'{self.name}' has no {part} {label!r} in its table.")
                row[columns[label]] = chance / len(columns[label])
        return Gold(truth)


def _with_terms(
    doc: Doc, opinions: Iterable[Offsets], links: Sequence[tuple[Offsets, Offsets]]
) -> list[tuple[Span, Span]]:
    """Each opinion with its first term, or else with itself."""
    terms = dict(reversed(links))
    return [(span_at(doc, *each), span_at(doc, *terms.get(each, each))) for each in opinions]


def _head_input(docs: list[Doc], pairs: Sequence[Sequence[tuple[Span, Span]]]) -> HeadInput:
    opinions, terms = (span_rows(docs, ([p[i] for p in some] for some in pairs)) for i in (0, 1))
    return HeadInput(docs, {"texts": text_numbers(docs), "opinions": opinions, "terms": terms})
