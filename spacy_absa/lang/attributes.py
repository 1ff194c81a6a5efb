"""`token._.language`, and how every `._` attribute is registered."""

import warnings
from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span, Token

from .markup import shown
from .scripts import language_of


def register_language() -> None:
    register(Token, "language", _get_language)


def _get_language(token: Token) -> str:
    return language_of(shown(token.text))


def register(owner: type[Doc | Span | Token], name: str, getter: Callable[[Any], Any]) -> None:
    if not owner.has_extension(name):
        owner.set_extension(name, getter=getter)
    elif owner.get_extension(name)[2] is not getter:
        warnings.warn(
            f"Another package owns {owner.__name__}._.{name}, so spacy_absa leaves it as it is. "
            f"To get ours, call {owner.__name__}.remove_extension({name!r}) first.",
            stacklevel=3,
        )
