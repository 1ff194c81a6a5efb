"""The strings that a pipeline needs, among the words of every text that it has read."""

from collections.abc import Iterator, Mapping
from typing import Any

from spacy.language import Language
from spacy.strings import StringStore


def own_strings(nlp: Language) -> StringStore:
    """Its components' labels, and the words that have vectors. Rulers save their own patterns."""
    known = nlp.vocab.strings
    own = [known[key] for key in getattr(nlp.vocab.vectors, "key2row", ()) if key in known]
    for _, component in nlp.components:
        # A trainable lemmatizer saves hashes, whose strings only its label_data lists.
        own += _strings_in([getattr(component, name, None) for name in ("labels", "label_data")])
    return StringStore(own)


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _strings_in([*value.items()])
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from _strings_in(item)
