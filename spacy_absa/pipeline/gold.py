"""Reading gold span groups. An absent group is unlabelled; an empty one has no aspects."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Span
from spacy.training import Example

from ..results import span_at


def is_complete(example: Example, key: str) -> bool:
    """Whether every term is marked, so that the other spans are known not to be terms."""
    groups = example.reference.spans
    return key in groups and bool(groups[key].attrs.get("complete", True))


def aligned_spans(example: Example, key: str) -> Iterator[tuple[Span, Span]]:
    """Each gold span, with the span of the pipeline's own tokens that covers it."""
    for gold in example.reference.spans.get(key, ()):
        span = span_at(example.predicted, gold.start_char, gold.end_char)
        if gold.text.strip() not in span.text:
            raise ValueError(
                f"The gold span {gold.text!r} at ({gold.start_char}, {gold.end_char}) does not fit "
                f"the text {example.predicted.text[:200]!r}."
            )
        yield gold, span


def unmarked_spans(example: Example, keys: Iterable[str]) -> list[Span]:
    """The spans that the pipeline found, apart from any that overlaps a gold one of its kind."""
    found = []
    for key in keys:
        marked = {token.i for _, span in aligned_spans(example, key) for token in span}
        spans = example.predicted.spans.get(key, ())
        found += [span for span in spans if marked.isdisjoint(range(span.start, span.end))]
    return found
