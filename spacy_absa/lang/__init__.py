"""The `absa` language: Chinese, English, and any mix of the two."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import ceil
from multiprocessing import cpu_count
from pathlib import Path
from statistics import median_high
from typing import Any

import srsly
from spacy.attrs import IS_SPACE
from spacy.language import BaseDefaults, Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.util import load_config_from_str, registry

from .checksums import check_weights, write_checksums
from .markup import is_space
from .meta import make_safe_to_package
from .printed_scores import printed_scores
from .strings import own_strings
from .tokenizer import MixedTokenizer as MixedTokenizer

CHARACTERS_PER_BATCH, LEAST_BATCH = 24_000, 8

DEFAULT_CONFIG = """
[nlp]

[nlp.tokenizer]
@tokenizers = "spacy_absa.Tokenizer.v1"
segmenter = "rjieba"
"""


class AbsaDefaults(BaseDefaults):
    config = load_config_from_str(DEFAULT_CONFIG)
    lex_attr_getters = {IS_SPACE: is_space}


@registry.languages("absa")
class Absa(Language):
    lang = "absa"
    Defaults = AbsaDefaults

    def pipe(self, texts: Iterable[Any], **options: Any) -> Iterator[Any]:
        """spaCy counts a batch in texts. Unless the call sets its size, the first texts decide it:
        long ones come in smaller batches, and a few are shared among the processes.
        """
        batches = any(isinstance(component, TrainablePipe) for _, component in self.pipeline)
        if batches and not (options.get("batch_size") or options.get("as_tuples")):
            n_process, texts = options.get("n_process", 1), iter(texts)
            workers = n_process if n_process > 0 else cpu_count()
            first = [*islice(texts, self.batch_size * workers)]
            usual = median_high([1, *map(size_of, first)]) or 1
            fitting = max(CHARACTERS_PER_BATCH // usual, LEAST_BATCH)
            options["batch_size"] = min(fitting, ceil(len(first) / workers)) or 1
            texts = chain(first, texts)
        yield from super().pipe(texts, **options)

    def evaluate(self, examples: Iterable[Any], **options: Any) -> dict[str, Any]:
        scores = super().evaluate(examples, **options)
        return scores | printed_scores(scores)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """spaCy would also save the words of every text that it has read, such as names."""
        path, exclude = Path(path), [*exclude]
        super().to_disk(path, exclude=[*exclude, "strings"])
        if not {"vocab", "strings"} & {*exclude}:
            own_strings(self).to_disk(path / "vocab" / "strings.json")
        if "meta" not in exclude:
            make_safe_to_package(path, self.meta)
        write_checksums(path, self.component_names)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Like `to_disk`, this leaves out the words that it has read."""
        exclude = [*exclude]
        saved = super().to_bytes(exclude=[*exclude, "strings"])
        if {"vocab", "strings"} & {*exclude}:
            return saved
        parts = srsly.msgpack_loads(saved)
        vocab = srsly.msgpack_loads(parts["vocab"]) | {"strings": own_strings(self).to_bytes()}
        return srsly.msgpack_dumps(parts | {"vocab": srsly.msgpack_dumps(vocab)})

    def from_disk(
        self, path: str | Path, *, exclude: Iterable[str] = (), **options: Any
    ) -> Language:
        check_weights(Path(path), [name for name in self.component_names if name not in exclude])
        return super().from_disk(path, exclude=exclude, **options)


def size_of(text: object) -> int:
    """Characters, or a Doc's tokens. Anything else is refused later, with a clear message."""
    return len(text) if isinstance(text, str | Doc) else 0
