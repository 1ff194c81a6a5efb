"""Aspects that the user names."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from numbers import Integral

import regex
from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from .results import ASPECTS, span_at

Offsets = tuple[int, int]

_LATIN = regex.compile(r"[\p{Latin}\d]")


def make_doc(
    nlp: Language, text: str, *, aspects: Iterable[str | Sequence[int]] | None = None
) -> Doc:
    """Tokenize a text, with aspects for the pipeline to judge in place of those it would find.

    An aspect is a (start_char, end_char) pair, or a string. A string matches every occurrence in
    any letter case, and a Latin one only as whole words. Offsets inside a token split it.
    """
    doc = nlp.make_doc(text)
    if aspects is None:
        return doc
    if isinstance(aspects, str):
        raise TypeError(f"Expected a list of aspects, but got a string. Pass [{aspects!r}].")
    offsets = sorted({found for aspect in aspects for found in _locate(aspect, text)})
    doc = split_tokens(doc, offsets)
    spans = [span_at(doc, start, end) for start, end in offsets]
    key = aspects_key(nlp)
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs={"given": True})
    return doc


def aspects_key(nlp: Language) -> str:
    """The span group that a pipeline judges."""
    judges = (c for name, c in nlp.components if nlp.get_pipe_meta(name).factory == "mwgat_aspect")
    return getattr(next(judges, None), "spans_key", ASPECTS)


def has_given_spans(doc: Doc, key: str) -> bool:
    return key in doc.spans and bool(doc.spans[key].attrs.get("given"))


def find_term(term: str, text: str) -> list[Offsets]:
    """Every occurrence of a term, in any letter case, that is not part of a longer Latin word."""
    before = rf"(?<!{_LATIN.pattern})" if _LATIN.match(term[0]) else ""
    after = rf"(?!{_LATIN.pattern})" if _LATIN.match(term[-1]) else ""
    pattern = before + regex.escape(term) + after
    return [match.span() for match in regex.finditer(pattern, text, regex.IGNORECASE)]


def _locate(aspect: str | Sequence[int], text: str) -> Iterator[Offsets]:
    if isinstance(aspect, str):
        if not aspect.strip():
            raise ValueError(f"An aspect must not be blank, but got {aspect!r}.")
        yield from find_term(aspect.strip(), text)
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
