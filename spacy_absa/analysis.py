"""From texts to plain records."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc

from . import results
from .extensions import get_language
from .lang import size_of
from .records import ANSWERS, FORMAT_VERSION, Record, chunked, encodable
from .storage import text_of


def analyze(nlp: Language, texts: Iterable[str | Doc | None]) -> Iterator[Record]:
    """Yield a plain record for each text, or Doc from `make_doc`, in order.

    A text that can't be analysed gets an `error`, and costs no other text its result.
    """
    if isinstance(texts, str | Doc):
        raise TypeError("Expected a list of texts, but got one. Pass [text].")
    return (record for chunk in chunked(texts, size_of) for record in _analyze(nlp, chunk))


def _analyze(nlp: Language, texts: list[Any]) -> list[Record]:
    """After a failure, each half is tried alone."""
    try:
        docs = nlp.pipe([_as_doc(nlp, text) for text in texts])
        stamp = _stamp(nlp)
        return [cast(Record, answers(doc) | stamp) for _, doc in zip(texts, docs, strict=True)]
    except Exception as error:
        if len(texts) == 1:
            return [error_record(nlp, texts[0], error)]
    half = len(texts) // 2
    return _analyze(nlp, texts[:half]) + _analyze(nlp, texts[half:])


def _as_doc(nlp: Language, text: object) -> Doc:
    if not isinstance(text, str | Doc):
        raise TypeError(f"Expected a text, but got {type(text).__name__}: {text!r:.200}")
    return nlp.make_doc(str(text)) if isinstance(text, str) else text


def answers(doc: Doc) -> Any:
    found = (
        *results.get_judgements(doc),
        results.get_aspect_matrix(doc, only_mentioned=True),
        results.get_sentiment(doc) or results.get_text_class(doc),
        results.get_emotions(doc),
        results.get_topics(doc),
        get_language(doc),
    )
    return {"text": text_of(doc)} | dict(zip(ANSWERS, map(results.plain, found), strict=True))


def error_record(nlp: Language, text: object, error: Exception) -> Record:
    said = encodable(str(text)) if isinstance(text, str | Doc) else None
    cause = encodable(str(error)) or type(error).__name__
    return cast(Record, {"text": said, **dict.fromkeys(ANSWERS), **_stamp(nlp), "error": cause})


def _stamp(nlp: Language) -> dict[str, Any]:
    meta = nlp.meta
    name = f"{meta['lang']}_{meta['name']}-{meta['version']}"
    return {"model": name, "format_version": FORMAT_VERSION}
