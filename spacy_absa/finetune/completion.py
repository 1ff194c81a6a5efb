"""Adding a pipeline's own spans to a text's labels, so that each head is asked about them too."""

from collections import Counter

from spacy.training import Example

from ..pipeline import OpinionLinker
from ..pipeline.gold import aligned_spans
from ..results import MENTIONS, OPINIONS, Offsets, span_at


def add_found_spans(example: Example, key: str) -> None:
    """With no label, add each span that the pipeline found and that overlaps no marked one."""
    gold = example.reference
    taken = {token.i for _, span in aligned_spans(example, key) for token in span}
    if key not in gold.spans:
        gold.spans[key] = []
        gold.spans[key].attrs["complete"] = False
    for span in example.predicted.spans.get(key, ()):
        if taken.isdisjoint(range(span.start, span.end)):
            gold.spans[key].append(span_at(gold, span.start_char, span.end_char))


def describe_found_opinions(example: Example, marked: int, linker: OpinionLinker) -> None:
    """Link the opinions after the first `marked` to their terms.

    A term that is labelled with no opinion passes its category on to those that are found for it,
    and its polarity if there is just one. Else correcting a term would not correct a complaint.
    """
    gold, group = example.reference, example.reference.spans[OPINIONS]
    links = [*group.attrs.get("links", ())]
    judged = {(start, end) for *_, start, end in links}
    polarities = {(s.start_char, s.end_char): s.label_ for s in gold.spans[linker.spans_key]}
    categories = {(s.start_char, s.end_char): s.label_ for s in gold.spans.get(MENTIONS, ())}
    found = _found_links(example, linker)
    counts = Counter(term for _, term in found)
    points = [*group.attrs.get("points", ())][:marked]
    points += [None] * (len(group) - len(points))
    for i in range(marked, len(group)):
        span = group[i]
        terms = [term for opinion, term in found if opinion == (span.start_char, span.end_char)]
        links += ([span.start_char, span.end_char, *term] for term in terms)
        for term in (term for term in terms if term not in judged):
            if term in categories:
                points[i] = {"category": {categories[term]: 1.0}}
            if counts[term] == 1 and polarities[term]:
                span.label_ = polarities[term]
                group[i] = span
    # opinion_themes passes over an opinion that has no point at all.
    group.attrs.update(links=links, points=[point or {"kind": {}} for point in points])


def _found_links(example: Example, linker: OpinionLinker) -> list[tuple[Offsets, Offsets]]:
    """Each opinion with each term that the linker gives it, by their gold offsets."""
    doc, offsets = example.predicted, []
    for key in (OPINIONS, linker.spans_key):
        pairs = [*aligned_spans(example, key)]
        doc.spans[key] = [span for _, span in pairs]
        offsets.append({(s.start, s.end): (g.start_char, g.end_char) for g, s in pairs})
    opinions, terms = offsets
    return [(opinions[o.start, o.end], terms[t.start, t.end]) for o, t in linker.predict([doc])[0]]
