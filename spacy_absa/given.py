"""Aspects and categories that the user names."""

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Any

import regex
import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from .results import ASPECTS, Offsets, span_at
from .storage import GIVEN_CATEGORIES

Aspect = str | Sequence[int] | Span
Categories = Mapping[str, str | Iterable[str]]
CategoryWords = tuple[tuple[str, tuple[str, ...]], ...]

MAX_CATEGORIES = 1000
# A span in `SpanGroup.to_bytes`: id, kb_id, label, start, end, start_char and end_char.
_SAVED_SPAN = struct.Struct(">QQQllll")
_LATIN_PAIR = regex.compile(r"[\p{Latin}\d]{2}")


def make_doc(
    nlp: Language,
    text: str,
    *,
    aspects: Iterable[Aspect] | None = None,
    categories: Categories | None = None,
) -> Doc:
    """Tokenize a text, with aspects or categories to judge in place of the pipeline's own.

    An aspect is a string, a (start_char, end_char) pair, or a Span of the same text, which keeps
    its label. A string matches every occurrence in any letter case, and a Latin one only as whole
    words. Offsets inside a token split it.
    Categories map each name to the words that stand for it.
    """
    doc = nlp.make_doc(text)
    if aspects is not None:
        doc = _with_aspects(doc, text, aspects, nlp)
    if categories is not None:
        doc.user_data[GIVEN_CATEGORIES] = [[*entry] for entry in category_words(categories)]
    return doc


def category_words(categories: Categories) -> CategoryWords:
    """Check some categories. One with no words stands for itself."""
    if not isinstance(categories, Mapping) or not categories:
        raise ValueError(
            'Expected categories such as {"battery": ["battery", "电池"]}, '
            f"but got {categories!r}."
        )
    if len(categories) > MAX_CATEGORIES:
        raise ValueError(f"Got {len(categories)} categories, and the limit is {MAX_CATEGORIES}.")
    checked = []
    for name, given in categories.items():
        many = isinstance(given, Iterable) and not isinstance(given, str)
        words: list[Any] = ([*given] if many else [given]) or [regex.sub("[_#]", " ", str(name))]
        if not all(isinstance(word, str) and word.strip() for word in (name, *words)):
            raise ValueError(f"Expected a name and words, none blank, but got {name!r}: {given!r}.")
        checked.append((name, tuple(word.strip() for word in words)))
    return tuple(checked)


def given_categories(doc: Doc) -> CategoryWords:
    return tuple((name, tuple(words)) for name, words in doc.user_data.get(GIVEN_CATEGORIES, ()))


def _with_aspects(doc: Doc, text: str, aspects: Iterable[Aspect], nlp: Language) -> Doc:
    if isinstance(aspects, str):
        raise TypeError(f"Expected a list of aspects, but got a string. Pass [{aspects!r}].")
    aspects, text = [*aspects], caseless(text)
    offsets = sorted({found for aspect in aspects for found in _locate(aspect, text)})
    if (size := sum(end - start for start, end in offsets)) > nlp.max_length:
        raise ValueError(
            f"The aspects overlap, and add up to {size:,} characters. The limit is "
            f"nlp.max_length, {nlp.max_length:,}."
        )
    doc, key = split_tokens(doc, offsets), aspects_key(nlp)
    spans = {place: span_at(doc, *place) for place in offsets}
    for given in (aspect for aspect in aspects if isinstance(aspect, Span)):
        span = spans[given.start_char, given.end_char]
        if not span.label:  # By their strings, as another pipeline may have made them.
            span.label_, span.kb_id_, span.id_ = given.label_, given.kb_id_, given.id_
    doc.spans[key] = SpanGroup(doc, name=key, spans=[*spans.values()], attrs={"given": True})
    return doc


def aspects_key(nlp: Language) -> str:
    """The span group that a pipeline judges."""
    judges = (c for name, c in nlp.components if nlp.get_pipe_meta(name).factory == "mwgat_aspect")
    return getattr(next(judges, None), "spans_key", ASPECTS)


def has_given_spans(doc: Doc, key: str) -> bool:
    return key in doc.spans and bool(doc.spans[key].attrs.get("given"))


def realign_given_spans(doc: Doc, key: str) -> None:
    """Retokenizing leaves a group's spans on their old token numbers. Only its saved form still
    tells their characters.
    """
    if not has_given_spans(doc, key):
        return
    group, spans, moved = doc.spans[key], [], False
    for saved in srsly.msgpack_loads(group.to_bytes())["spans"]:
        span_id, kb_id, label, start, end, start_char, end_char = _SAVED_SPAN.unpack(saved)
        spans.append(span := span_at(doc, start_char, end_char))
        span.id, span.kb_id, span.label = span_id, kb_id, label
        moved |= (span.start, span.end) != (start, end)
    if moved:
        doc.spans[key] = SpanGroup(doc, name=group.name, spans=spans, attrs=group.attrs)


def caseless(text: str) -> str:
    """Lower case, with each character in its place."""
    text = text.replace("İ", "i").lower()  # Only İ would become two.
    for form, usual in {"ς": "σ", "µ": "μ", "ı": "i", "ſ": "s"}.items():
        text = text.replace(form, usual)
    return text


def find_term(term: str, text: str) -> list[Offsets]:
    """Every occurrence of a term, in any letter case, that is not part of a longer Latin word."""
    return find_caseless(caseless(term), caseless(text))


def find_caseless(term: str, text: str) -> list[Offsets]:
    """`find_term` for strings that are caseless already, as many terms share one text."""
    found, start = [], text.find(term)
    while term and start >= 0:
        end = start + len(term)
        whole = not any(_LATIN_PAIR.match(text, cut - 1) for cut in (start, end) if cut)
        found += [(start, end)] * whole
        start = text.find(term, end if whole else start + 1)
    return found


def _locate(aspect: Aspect, text: str) -> Iterator[Offsets]:
    if isinstance(aspect, str):
        if not aspect.strip():
            raise ValueError(f"An aspect must not be blank, but got {aspect!r}.")
        yield from find_caseless(caseless(aspect.strip()), text)
        return
    match aspect:
        case Span():
            start, end = aspect.start_char, aspect.end_char
            if text[start:end] != caseless(aspect.text):
                raise ValueError(
                    f"The Span {aspect.text!r} is not in the text at ({start}, {end}). Pass the "
                    "whole text of its Doc, span.doc.text."
                )
        case (Integral(), Integral()):
            start, end = int(aspect[0]), int(aspect[1])
        case _:
            raise TypeError(
                f"An aspect is a string, a Span or (start_char, end_char), but got {aspect!r}."
            )
    if not 0 <= start < end <= len(text):
        raise ValueError(
            f"The aspect at ({start}, {end}) is not in the text. Expected "
            f"0 <= start_char < end_char <= {len(text)}, counting Unicode code points."
        )
    yield start, end


def split_tokens(doc: Doc, offsets: Sequence[Offsets]) -> Doc:
    """Return a freshly tokenized Doc with a token boundary at each end of the given spans."""
    if all(doc.char_span(start, end) is not None for start, end in offsets):
        return doc
    text = doc.text
    starts, ends = {start for start, _ in offsets}, {end for _, end in offsets}
    token_ends = {token.idx + len(token) for token in doc}
    trailing = {token.idx + len(token) for token in doc if token.whitespace_}
    cuts = sorted({token.idx for token in doc} | token_ends | starts | ends | {len(text)})
    words: list[str] = []
    spaces: list[bool] = []
    for start, end in pairwise(cuts):
        if start in trailing and start not in starts and end not in ends:
            spaces[-1] = True
        else:
            words.append(text[start:end])
            spaces.append(False)
    return Doc(doc.vocab, words=words, spaces=spaces)
