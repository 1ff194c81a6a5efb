"""Asking a pipeline about opinions that it did not find: those of old results, and users' own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
import srsly
from spacy.language import Language
from spacy.pipeline import Tok2Vec
from spacy.tokens import Doc

from .. import results
from ..given import split_tokens
from ..records import KIND_OF, KINDS, chunked
from ..results import Offsets, Opinion
from ..themes import Theme, decode_vector
from .points import NONE, Points, groups, unit

HEAD = "opinion_themes"
_POLARITIES = {kind: polarity for polarity, kind in KIND_OF.items()}

# An opinion, its term or else itself again, and its polarity.
Said = tuple[Offsets, Offsets, str]


def has_themes(folder: Path) -> bool:
    return (folder / HEAD / "cfg").is_file()


def _settings(folder: Path, component: str) -> Any:
    path = folder / component / "cfg"
    return srsly.read_json(path) if path.is_file() else {}


class Reader:
    """A pipeline's names come from its folder. Most reports need no more, and never load it."""

    def __init__(self, folder: Path, load: Callable[[], Language]) -> None:
        self._folder, self._load, matrix = folder, load, _settings(folder, "aspect_matrix")
        self.themes = [Theme(*row) for row in _settings(folder, HEAD).get("themes", ())]
        self.categories = {name for name, _ in matrix.get("trained", ())}
        self.chinese_categories: dict[str, str] = matrix.get("chinese_names", {})

    @cached_property
    def _nlp(self) -> Language:
        return self._load()

    @cached_property
    def theme_vectors(self) -> dict[str, Any]:
        """From the head's saved weights. A tuned head has a copy for each script."""
        if not (path := self._folder / HEAD / "model").is_file():
            return {}
        weights = safetensors.numpy.load(srsly.msgpack_loads(path.read_bytes())["shims"][0][0])
        copies = [unit(rows) for name, rows in weights.items() if name.split(".")[-1] == "themes"]
        return dict(zip((theme.name for theme in self.themes), unit(sum(copies)), strict=True))

    def phrases(self, phrases: Sequence[str]) -> Any:
        """A unit vector for each, read as one opinion."""
        spans = [(phrase, [((0, len(phrase)),) * 2 + ("negative",)]) for phrase in phrases]
        return unit([decode_vector(found[0].vector) for found in self._read(spans)])

    def complete(self, points: Points, watch: Callable[[Any], Iterable[Any]] = iter) -> None:
        """Find the kind, theme and vector of the points that have neither of the last two."""
        lacking = np.flatnonzero((points["theme"] == NONE) & ~points.vectors.any(axis=1))
        if not self.themes or not len(lacking):
            return
        codes = {name: code for code, name in enumerate(points.themes)}
        texts = watch([*groups(points["text"][lacking], lacking)])
        for chunk in chunked(self._stored(points, texts), lambda each: len(each[1])):
            with self._nlp.memory_zone():
                answers = [*self._read([(text, said) for _, text, said in chunk])]
            for (some, *_), opinions in zip(chunk, answers, strict=True):
                for point, opinion in zip(some, opinions, strict=True):
                    points.vectors[point] = decode_vector(opinion.vector)
                    if opinion.kind == "request" and KINDS[points["kind"][point]] == "praise":
                        continue  # A request is never positive, and the stored polarity stands.
                    points["kind"][point] = KINDS.index(opinion.kind)
                    if opinion.theme:
                        points["theme"][point] = codes.setdefault(opinion.theme, len(codes))
        points.themes = [*codes]

    def _stored(
        self, points: Points, texts: Iterable[tuple[int, Any]]
    ) -> Iterator[tuple[list[int], str, list[Said]]]:
        for number, some in texts:
            text, said = points.text(number), dict[int, Said]()
            for point, row in zip(some, points.table[some].tolist(), strict=True):
                _, kind, _, _, a, b, c, d = row
                if text[a:b].strip() and text[c:d].strip() and max(b, d) <= len(text):
                    said[point] = (a, b), (c, d), _POLARITIES.get(KINDS[kind], "neutral")
            if said and len(text) <= self._nlp.max_length:
                yield [*said], text, [*said.values()]

    def _read(self, texts: Sequence[tuple[str, Sequence[Said]]]) -> Iterator[list[Opinion]]:
        nlp = self._nlp
        others = [n for n, c in nlp.pipeline if n != HEAD and not isinstance(c, Tok2Vec)]
        docs = nlp.pipe([self._marked(*each) for each in texts], disable=others)
        for doc, (_, said) in zip(docs, texts, strict=True):
            found = {opinion.offsets: opinion for opinion in results.get_opinions(doc) or ()}
            yield [found[opinion] for opinion, *_ in said]

    def _marked(self, text: str, said: Sequence[Said]) -> Doc:
        places = sorted({place for opinion, term, _ in said for place in (opinion, term)})
        doc = split_tokens(self._nlp.make_doc(text), places)
        spans = {place: results.span_at(doc, *place) for place in places}
        polarities = {opinion: polarity for opinion, _, polarity in said}
        results.set_opinions(doc, [(spans[o], {p: 1.0}) for o, p in polarities.items()])
        results.set_links(doc, [(spans[o], spans[term]) for o, term, _ in said if o != term])
        return doc
