"""Making room in a pipeline's heads for the categories and themes that only its new labels have."""

from collections import Counter
from collections.abc import Sequence

import torch
from spacy.tokens import Doc
from torch import Tensor, nn

from ..gold.labelled import CATEGORY
from ..gold.points import gold_points
from ..lang.scripts import fold
from ..models.encoder import get_shim
from ..pipeline import AspectMatrix, ThemeClassifier
from ..pipeline.aspect_matrix import category_of
from ..records import KIND_OF
from ..results import ASPECTS, MENTIONS
from ..themes import Theme

_WORDS_PER_CATEGORY = 8
# Only the direction of a theme's vector counts, and a short one turns in a few steps.
_NEW_THEME_SCALE = 0.002


def grow_matrix(matrix: AspectMatrix, docs: Sequence[Doc]) -> None:
    """A new category's words are its name and the commonest terms that are labelled with it."""
    names = _categories(docs) - {*matrix.categories}
    said: dict[str, Counter[str]] = {name: Counter() for name in sorted(names)}
    for doc in docs:
        terms = {(term.start, term.end) for term in doc.spans[ASPECTS]}
        for span in doc.spans.get(MENTIONS, ()):
            if span.label_ in said and (span.start, span.end) in terms:
                said[span.label_][fold(span.text)] += 1
    new = {
        name: [name, *(word for word, _ in words.most_common(_WORDS_PER_CATEGORY - 1))]
        for name, words in said.items()
    }
    matrix.set_categories(matrix.category_words | new, trained=True)


def grow_themes(head: ThemeClassifier, docs: Sequence[Doc]) -> None:
    """Until it is taught, nothing new is ever the answer."""
    themes, categories = _new_themes(head, docs), sorted(_categories(docs) - {*head.categories})
    head.cfg["themes"] = [*head.cfg["themes"], *map(list, themes)]
    head.cfg["categories"] = [*head.categories, *categories]
    shim = get_shim(head.model)
    shim.sizes = shim.sizes | {"n_out": len(head.themes), "n_categories": len(head.categories)}
    for module in shim.modules:
        vectors, weight, bias = map(
            module.get_parameter, ("themes", "category.weight", "category.bias")
        )
        _extend(vectors, _NEW_THEME_SCALE * torch.randn(len(themes), vectors.shape[1]))
        for part in (weight, bias):  # The mean of the logits is never the highest.
            _extend(part, part.mean(dim=0).expand(len(categories), *part.shape[1:]))
        module.eval()  # Drops what it derived from the old ones.


def _categories(docs: Sequence[Doc]) -> set[str]:
    spans = {span.label_ for doc in docs for span in doc.spans.get(MENTIONS, ())}
    return spans | {category_of(key).removeprefix(CATEGORY) for doc in docs for key in doc.cats}


def _new_themes(head: ThemeClassifier, docs: Sequence[Doc]) -> list[Theme]:
    """A name that is given to several kinds is a theme of each, in its commonest category."""
    known, found = {theme.name for theme in head.themes}, dict[tuple[str, str], Counter[str]]()
    for point in (point for doc in docs for point in gold_points(doc)):
        if point["theme"] and point["theme"] not in known:
            kind = point["kind"] or KIND_OF.get(point["polarity"], "")
            found.setdefault((point["theme"], kind), Counter())[point["category"]] += 1
    return [
        Theme(name, name, kind, categories.most_common(1)[0][0])
        for (name, kind), categories in sorted(found.items())
    ]


def _extend(parameter: nn.Parameter, rows: Tensor) -> None:
    parameter.data = torch.cat([parameter.data, rows.detach().to(parameter.device)])
