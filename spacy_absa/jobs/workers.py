"""Analysing chunks of reviews, in this process or in several."""

import gc
from collections.abc import Generator, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..files.results import json_line
from ..files.reviews import Review
from ..files.watch import digest
from ..records import Record
from .job import Counts
from .processes import map_in_processes

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_MODEL = "absa_zh_en"
_KEPT_WORDS = 20_000


@dataclass(frozen=True)
class Model:
    """A pipeline's name or folder, and how to set it up."""

    name: str = DEFAULT_MODEL
    categories: tuple[tuple[str, tuple[str, ...]], ...] = ()
    gpu: bool = False
    any_language: bool = False

    @classmethod
    def with_categories(cls, name: str, named: dict[str, list[str]], *options: bool) -> "Model":
        return cls(name, tuple((key, tuple(words)) for key, words in named.items()), *options)

    @property
    def folder(self) -> Path | None:
        spec = find_spec(self.name) if self.name.isidentifier() else None
        places = [Path(spec.origin).parent] if spec and spec.origin else []
        return next((p for p in (*places, Path(self.name)) if (p / "meta.json").is_file()), None)

    def digest(self) -> str:
        if (folder := self.folder) is None:
            return self.name
        files = (p for p in folder.rglob("*") if p.is_file() and p.suffix not in (".pyc", ".md"))
        return digest(sorted(files))


def set_up(model: Model) -> "Language":
    import spacy

    try:
        if model.gpu:
            spacy.require_gpu()
    except ValueError as error:
        raise InputError(f"No GPU can be used: {error}") from None
    try:
        nlp = spacy.load(model.name, exclude=["other_languages"] * model.any_language)
        if model.categories:
            matrix: Any = nlp.get_pipe("aspect_matrix")
            matrix.set_categories(dict(model.categories))
    except Exception as error:  # Loading runs a pipeline's own code, which may raise anything.
        raise InputError(f"The pipeline {model.name!r} can't be set up: {error}") from None
    return nlp


load = lru_cache(maxsize=1)(set_up)  # Once for each process.


def bounded_vocabulary(nlp: "Language") -> AbstractContextManager[Any]:
    """The first words stay, and so most common ones do. Later ones go with their Docs."""
    return nlp.memory_zone() if len(nlp.vocab) > _KEPT_WORDS else nullcontext()


def analyze_chunk(model: Model, chunk: list[Review]) -> tuple[bytes, Counts]:
    """The chunk's records, as JSON Lines."""
    from ..analysis import analyze, error_record
    from ..given import make_doc

    nlp = load(model)
    _freeze_once()
    refused: dict[int, Record] = {}
    texts: list[Any] = []
    with bounded_vocabulary(nlp):
        for i, (_, text, aspects, _) in enumerate(chunk):
            try:
                texts.append(text if aspects is None else make_doc(nlp, text, aspects=aspects))
            except ValueError as error:
                refused[i] = error_record(nlp, text, error)
        found = iter([*analyze(nlp, texts)])
    records: list[Record] = [
        {"row": row, **(refused.get(i) or next(found)), "fields": fields}
        for i, (row, _, _, fields) in enumerate(chunk)
    ]
    return b"".join(map(json_line, records)), Counts.of(records)


@lru_cache(maxsize=1)
def _freeze_once() -> None:
    """Spare the garbage collector the objects of torch and spaCy, which live to the end."""
    gc.freeze()


def analyze_chunks(
    model: Model, chunks: Iterable[list[Review]], workers: int
) -> Generator[tuple[bytes, Counts], None, None]:
    work = partial(analyze_chunk, model)
    if workers == 1:
        yield from map(work, chunks)
    else:
        yield from map_in_processes(work, chunks, workers)
