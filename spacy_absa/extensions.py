"""The attributes under `doc._` and `span._`."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span

from . import results
from .lang.attributes import register, register_language
from .lang.identify import text_language
from .records import TextLanguage


def get_language(doc: Doc) -> TextLanguage | None:
    return results.stored_language(doc) or text_language(doc.text)


DOC_GETTERS: dict[str, Callable[[Doc], Any]] = {
    "aspect_sentiments": results.get_aspect_sentiments,
    "opinions": results.get_opinions,
    "aspect_matrix": results.get_aspect_matrix,
    "sentiment": results.get_sentiment,
    "topics": results.get_topics,
    "emotions": results.get_emotions,
    "language": get_language,
}
SPAN_GETTERS: dict[str, Callable[[Span], Any]] = {
    "aspect_sentiments": results.get_span_aspect_sentiments,
    "opinions": results.get_span_opinions,
}


def register_extensions() -> None:
    """Register every attribute, to read saved Docs without loading a pipeline."""
    register_language()
    for name, getter in DOC_GETTERS.items():
        register(Doc, name, getter)
    for name, span_getter in SPAN_GETTERS.items():
        register(Span, name, span_getter)
