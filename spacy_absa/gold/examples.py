"""Reading a finite corpus for `spacy train`."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..given import aspects_key, make_doc
from .docs import corpus_files, read_docs

Reader = Callable[[Language], Iterator[Example]]


def sample_docs(nlp: Language, file: Path, size: int) -> list[Doc]:
    """A seeded sample, since files are often sorted by product or label. A size of 0 gives all."""
    docs = list(read_docs(nlp, file))
    kept = Random(0).sample(range(len(docs)), min(size or len(docs), len(docs)))
    return [docs[i] for i in sorted(kept)]


def from_text(nlp: Language, gold: Doc) -> Example:
    return Example(nlp.make_doc(gold.text), gold)


def with_same_tokens(gold: Doc) -> Example:
    words, spaces = [token.text for token in gold], [bool(token.whitespace_) for token in gold]
    return Example(Doc(gold.vocab, words=words, spaces=spaces), gold)


def with_given_aspects(nlp: Language, gold: Doc) -> Example:
    offsets = [(span.start_char, span.end_char) for span in gold.spans.get(aspects_key(nlp), ())]
    return Example(make_doc(nlp, gold.text, aspects=offsets), gold)


def annotate(nlp: Language, examples: Sequence[Example]) -> list[Example]:
    docs = nlp.pipe(example.predicted for example in examples)
    return [Example(doc, eg.reference) for doc, eg in zip(docs, examples, strict=True)]


def from_texts(nlp: Language, golds: Sequence[Doc]) -> list[Example]:
    """With the pipeline's answers."""
    return annotate(nlp, [from_text(nlp, gold) for gold in golds])


def create_corpus(path: str | Path, limit: int = 0, given_aspects: bool = False) -> Reader:
    """Up to `limit` Docs from each DocBin or JSON Lines file at a path.

    `given_aspects` hands over the gold terms.
    """

    def read(nlp: Language) -> Iterator[Example]:
        for file in corpus_files(Path(path)):
            for gold in islice(read_docs(nlp, file), limit or None):
                yield (with_given_aspects if given_aspects else from_text)(nlp, gold)

    return read


def create_sample(corpus: Reader, size: int) -> Reader:
    """The start of an endless corpus."""
    return lambda nlp: islice(corpus(nlp), size)
