"""The `absa` language: Chinese, English, and any mix of the two."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import ceil
from multiprocessing import cpu_count
from pathlib import Path
from typing import Any

from spacy.language import BaseDefaults, Language
from spacy.tokens import Doc
from spacy.util import load_config_from_str, registry

from ..records import chunked
from .checksums import check_weights, write_checksums
from .tokenizer import MixedTokenizer

CHARACTERS_PER_BATCH = 24_000

DEFAULT_CONFIG = """
[nlp]

[nlp.tokenizer]
@tokenizers = "spacy_absa.Tokenizer.v1"
segmenter = "rjieba"
"""


class AbsaDefaults(BaseDefaults):
    config = load_config_from_str(DEFAULT_CONFIG)


@registry.languages("absa")
class Absa(Language):
    lang = "absa"
    Defaults = AbsaDefaults

    def pipe(self, texts: Iterable[Any], **options: Any) -> Iterator[Any]:
        """spaCy counts a batch in texts. Unless the call sets its size, long texts get less."""
        if options.get("batch_size") or options.get("as_tuples"):
            yield from super().pipe(texts, **options)
        elif (n_process := options.get("n_process", 1)) == 1:
            for some in chunked(texts, size_of, self.batch_size, CHARACTERS_PER_BATCH):
                yield from super().pipe(some, **options)
        else:  # Workers take batches of one size, which the first texts decide.
            workers, texts = n_process if n_process > 0 else cpu_count(), iter(texts)
            first = [*islice(texts, self.batch_size * workers)]
            n_batches = max(workers, sum(map(size_of, first)) / CHARACTERS_PER_BATCH)
            options["batch_size"] = ceil(len(first) / n_batches) or 1
            yield from super().pipe(chain(first, texts), **options)

    def to_disk(self, path: str | Path, **options: Any) -> None:
        super().to_disk(path, **options)
        write_checksums(Path(path))

    def from_disk(
        self, path: str | Path, *, exclude: Iterable[str] = (), **options: Any
    ) -> Language:
        check_weights(Path(path), [name for name in self.component_names if name not in exclude])
        return super().from_disk(path, exclude=exclude, **options)


def size_of(text: object) -> int:
    """Characters, or a Doc's tokens. Anything else is refused later, with a clear message."""
    return len(text) if isinstance(text, str | Doc) else 0


__all__ = ["Absa", "MixedTokenizer"]
