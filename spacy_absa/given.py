"""Aspects and categories that the user names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Any

import regex
from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from .results import ASPECTS, Offsets, span_at

Categories = Mapping[str, str | Iterable[str]]
CategoryWords = tuple[tuple[str, tuple[str, ...]], ...]

MAX_CATEGORIES = 1000
_CATEGORIES = "spacy_absa.given_categories.v1"
_LATIN_PAIR = regex.compile(r"[\p{Latin}\d]{2}")


def make_doc(
    nlp: Language,
    text: str,
    *,
    aspects: Iterable[str | Sequence[int]] | None = None,
    categories: Categories | None = None,
) -> Doc:
    """Tokenize a text, with aspects or categories to judge in place of the pipeline's own.

    An aspect is a (start_char, end_char) pair, or a string. A string matches every occurrence in
    any letter case, and a Latin one only as whole words. Offsets inside a token split it.
    Categories map each name to the words that stand for it.
    """
    doc = nlp.make_doc(text)
    if aspects is not None:
        doc = _with_aspects(doc, text, aspects, nlp)
    if categories is not None:
        doc.user_data[_CATEGORIES] = [[*entry] for entry in category_words(categories)]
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
    return tuple((name, tuple(words)) for name, words in doc.user_data.get(_CATEGORIES, ()))


def _with_aspects(
    doc: Doc, text: str, aspects: Iterable[str | Sequence[int]], nlp: Language
) -> Doc:
    if isinstance(aspects, str):
        raise TypeError(f"Expected a list of aspects, but got a string. Pass [{aspects!r}].")
    text = caseless(text)
    offsets = sorted({found for aspect in aspects for found in _locate(aspect, text)})
    if (size := sum(end - start for start, end in offsets)) > nlp.max_length:
        raise ValueError(
            f"The aspects overlap, and add up to {size:,} characters. The limit is "
            f"nlp.max_length, {nlp.max_length:,}."
        )
    doc, key = split_tokens(doc, offsets), aspects_key(nlp)
    spans = [span_at(doc, start, end) for start, end in offsets]
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs={"given": True})
    return doc


def aspects_key(nlp: Language) -> str:
    """The span group that a pipeline judges."""
    judges = (c for name, c in nlp.components if nlp.get_pipe_meta(name).factory == "mwgat_aspect")
    return getattr(next(judges, None), "spans_key", ASPECTS)


def has_given_spans(doc: Doc, key: str) -> bool:
    return key in doc.spans and bool(doc.spans[key].attrs.get("given"))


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


def _locate(aspect: str | Sequence[int], text: str) -> Iterator[Offsets]:
    if isinstance(aspect, str):
        if not aspect.strip():
            raise ValueError(f"An aspect must not be blank, but got {aspect!r}.")
        yield from find_caseless(caseless(aspect.strip()), text)
        return
    match aspect:
        case (Integral(), Integral()):
            start, end = int(aspect[0]), int(aspect[1])
        case _:
            raise TypeError(f"An aspect is a string or (start_char, end_char), but got {aspect!r}.")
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
