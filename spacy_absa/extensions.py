"""The attributes under `doc._` and `token._`."""

import warnings
from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Token

from . import results

DOC_GETTERS: dict[str, Callable[[Doc], Any]] = {
    "aspect_sentiments": results.get_aspect_sentiments,
    "opinions": results.get_opinions,
    "aspect_matrix": results.get_aspect_matrix,
    "sentiment": results.get_sentiment,
    "topics": results.get_topics,
    "emotions": results.get_emotions,
}


def register_extensions() -> None:
    """Register every attribute, to read saved Docs without loading a pipeline."""
    register_language()
    for name, getter in DOC_GETTERS.items():
        _register(Doc, name, getter)


def register_language() -> None:
    _register(Token, "language", _get_language)


def _get_language(token: Token) -> str:
    from .lang.scripts import language_of  # The lang package imports this module.

    return language_of(token.text)


def _register(owner: type[Doc] | type[Token], name: str, getter: Callable[[Any], Any]) -> None:
    if not owner.has_extension(name):
        owner.set_extension(name, getter=getter)
    elif owner.get_extension(name)[2] is not getter:
        warnings.warn(
            f"Another package owns {owner.__name__}._.{name}, so spacy_absa leaves it as it is. "
            f"To get ours, call {owner.__name__}.remove_extension({name!r}) first.",
            stacklevel=3,
        )
