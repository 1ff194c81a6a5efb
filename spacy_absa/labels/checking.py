"""From entries to records, naming every bad label at once."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import regex

from ..files.cells import listing
from ..files.flat import JOINER
from ..given import find_term
from ..gold.labelled import Labelled
from ..gold.locate import Label, from_labels, gap
from ..pipeline.opinion_themes import REQUEST
from ..records import KIND_OF, KINDS, SURROGATE
from ..results import Offsets
from .entries import Entry, Quoted, Remarks
from .kinds import named_kind, polarity_for, with_points
from .polarities import read_polarities

MAX_TEXT_CHARACTERS = 100_000
_DIFFER = "The polarity and the kind differ"
_BREAK = re.compile(r"[.,;!?。，；！？\n]")
_IN_WORD = regex.compile(r"(?<=\p{Latin})\p{Latin}")


class _BadLabel(Exception):
    pass


def check_entries(
    entries: Sequence[Entry], polarity_map: dict[str, str], remarks: Remarks
) -> list[Labelled]:
    """A record for each text that has no problem."""
    polarities = read_polarities({e.polarity for e in entries if e.polarity}, polarity_map)
    by_text: dict[str, list[Entry]] = {}
    above = ""
    for entry in map(_stripped, entries):
        by_text.setdefault(entry.text, []).append(entry)
        if not entry.text and entry.aspect:  # Merged cells, which leave the text above incomplete.
            remarks.bad_texts.add(above)
        above = entry.text or above
    has_opinions = any(entry.opinions for entry in entries)
    records = []
    for text, some in by_text.items():
        labels = _labels(some, polarities, remarks)
        record = with_points(from_labels(text, labels, opinions=has_opinions), labels)
        if text.strip() and text not in remarks.bad_texts:
            records.append(record)
            terms = record.aspects or ()
            where = next((entry.where for entry in some if entry.aspect), "")
            if not all(term.polarity for term in terms):
                remarks.note(where, "A term with no one polarity teaches only the term")
            if any(one.end > other.start for one, other in pairwise(terms)):
                remarks.note(where, "Two terms overlap, and only one of them can be found")
    return records


def _stripped(entry: Entry) -> Entry:
    """Texts that differ in the space around them are one."""
    text, lead = entry.text.strip(), len(entry.text) - len(entry.text.lstrip())

    def moved(quoted: Quoted) -> Quoted:
        start, end = (place and max(place - lead, 0) for place in quoted[1:])
        inside = quoted.text or (quoted.end or 0) <= len(entry.text)
        return Quoted(quoted.text, start, end and min(end, len(text)) if inside else end)

    aspect = entry.aspect and moved(entry.aspect)
    return replace(entry, text=text, aspect=aspect, opinions=(*map(moved, entry.opinions),))


def _labels(entries: list[Entry], polarities: Mapping[str, str], remarks: Remarks) -> list[Label]:
    said: dict[Label, str] = {}
    counts = Counter(entry.opinions for entry in entries if entry.aspect)
    for entry in sorted(entries, key=lambda entry: entry.aspect is None):
        try:
            taken, shared = {label.opinion for label in said}, counts[entry.opinions] > 1
            for label in _place(entry, polarities, taken, shared, remarks):
                if other := next((other for other in said if _disagree(label, other)), None):
                    span = label.term or label.opinion
                    raise _BadLabel(
                        f"{entry.text[slice(*span)] if span else label.category!r} is "
                        f"{label.polarity} here, but {other.polarity} in {said[other].lower()}."
                    )
                said.setdefault(label, entry.where)
        except _BadLabel as problem:
            remarks.problem(entry.where, entry.text, str(problem))
    return [*said]


def _disagree(a: Label, b: Label) -> bool:
    """One term may be praised and criticised, if in different words or categories."""
    if a.term != b.term or a.polarity == b.polarity:
        return False
    if not a.term:
        return a.opinion == b.opinion and bool(a.opinion)
    pairs = (a.opinion, b.opinion), (a.category, b.category)
    return not any(one and other and one != other for one, other in pairs)


def _place(
    entry: Entry,
    polarities: Mapping[str, str],
    taken: Collection[object],
    shared: bool,
    remarks: Remarks,
) -> list[Label]:
    """`shared` says whether another aspect's entry has the same opinion."""
    text = entry.text
    if len(text) > MAX_TEXT_CHARACTERS or SURROGATE.search(text):
        raise _BadLabel(f"the text is damaged, or has over {MAX_TEXT_CHARACTERS:,} characters.")
    if not (entry.aspect or entry.opinions or entry.category):
        for part in (part for part in ("polarity", "kind", "theme") if getattr(entry, part)):
            remarks.note(entry.where, f"A {part} with no aspect, opinion or category was left out")
        return []
    if not text.strip():
        raise _BadLabel("it has a label but no text. Repeat the text in each of its rows.")
    entry = _judged(entry, polarities)
    term = entry.aspect and _place_term(entry, entry.aspect, remarks)
    if term and (was := entry.aspect) and was.start is not None and was.end is not None:
        elsewhere = was.end <= term[0] or term[1] <= was.start
        if elsewhere and (shared if entry.opinions else entry.category):  # A copied row
            remarks.note(
                entry.where,
                "The offsets are another term's, so the opinion and category were left out",
            )
            entry = replace(entry, opinions=(), category="", kind="", theme="")
    opinions: list[Offsets | None] = [
        _place_opinion(part, text, term, taken)
        for opinion in entry.opinions
        for part in _parts(opinion, text)
    ]
    labels = entry.polarity, entry.category, *_kind_and_theme(entry, remarks)
    return [Label(term, opinion, *labels) for opinion in opinions or [None]]


def _judged(entry: Entry, polarities: Mapping[str, str]) -> Entry:
    """With its polarity and kind spelled our way. A kind stands in for a missing polarity."""
    if entry.kind and not named_kind(entry.kind):
        raise _BadLabel(f"the kind {entry.kind!r:.60} is unknown. Use one of {listing(KINDS)}.")
    kind = named_kind(entry.kind)
    if kind and not entry.polarity:
        return replace(entry, kind=kind, polarity=polarity_for(kind))
    if entry.polarity not in polarities:
        found = f"the polarity {entry.polarity!r} is unknown" if entry.polarity else "no polarity"
        raise _BadLabel(f"{found}. Use positive, neutral or negative, or --polarity-map.")
    return replace(entry, kind=kind, polarity=polarities[entry.polarity])


def _kind_and_theme(entry: Entry, remarks: Remarks) -> tuple[str, str]:
    """The flat table has the aspect's polarity beside its opinion's kind, and they can differ."""
    if not entry.opinions:
        if entry.theme or entry.kind == REQUEST:
            remarks.note(entry.where, "A theme or a request needs an opinion, so it was left out")
        return "", ""
    if entry.kind in KIND_OF.values() and KIND_OF.get(entry.polarity, entry.kind) != entry.kind:
        if not entry.aspect:
            remarks.note(entry.where, f"{_DIFFER}, so the kind and theme were left out")
            return "", ""
        remarks.note(entry.where, f"{_DIFFER}, so the aspect got one and its opinion the other")
    return entry.kind, entry.theme


def _at_offsets(quoted: Quoted, text: str) -> Offsets | None:
    """Its offsets without any space at their ends, if they fit the text and its words."""
    if (start := quoted.start) is None:
        return None
    end = start + len(quoted.text) if quoted.end is None else quoted.end
    there = text[start:end]
    if not 0 <= start < end <= len(text) or not there.strip():
        return None
    if quoted.text and there.lower().split() != quoted.text.lower().split():
        return None
    return end - len(there.lstrip()), start + len(there.rstrip())


def _occurrences(quoted: Quoted, text: str) -> list[Offsets]:
    if not quoted.text.strip():
        raise _BadLabel(f"the offsets ({quoted.start}, {quoted.end}) are not words of the text.")
    if not (places := find_term(quoted.text.strip(), text)):
        whole = " as whole words" if quoted.text.lower() in text.lower() else ""
        raise _BadLabel(f"{quoted.text!r} is not in its text{whole}: {text!r:.100}")
    return places


def _place_term(entry: Entry, term: Quoted, remarks: Remarks) -> Offsets:
    """Someone who corrects a term in a spreadsheet seldom corrects its offsets."""
    if place := _at_offsets(term, entry.text):
        if not term.text and any(_IN_WORD.match(entry.text, edge) for edge in place):
            raise _BadLabel(
                f"the offsets {place} cut a word, and give {entry.text[slice(*place)]!r}."
            )
        return place
    places = _occurrences(term, entry.text)
    if term.start is not None:
        end = term.end or term.start + 1
        places = [(a, b) for a, b in places if a < end and term.start < b] or places
    if len(places) > 1 and entry.opinions:
        places = _nearest(places, entry)
    if len(places) > 1:
        raise _BadLabel(
            f"{term.text!r} occurs {len(places)} times. Give the start_char and end_char of one: "
            f"{', '.join(map(str, places[:8]))}."
        )
    if term.start is not None:
        remarks.note(entry.where, "The offsets did not fit, so the aspect was found by its words")
    return places[0]


def _nearest(places: list[Offsets], entry: Entry) -> list[Offsets]:
    """An opinion that stands once settles a term that is the only one in its clause."""
    opinion = _parts(entry.opinions[0], entry.text)[0]
    said = [_at_offsets(opinion, entry.text)] if opinion.start is not None else []
    match [*filter(None, said)] or find_term(opinion.text.strip(), entry.text):
        case [(start, end)]:
            between = (entry.text[min(b, end) : max(a, start)] for a, b in places)
            near = [p for p, s in zip(places, between, strict=True) if not _BREAK.search(s)]
            return near or places
    return places


def _parts(opinion: Quoted, text: str) -> list[Quoted]:
    """The flat table joins a term's opinions in one cell."""
    if opinion.start is not None or opinion.text in text:
        return [opinion]
    return [Quoted(part) for part in opinion.text.split(JOINER.strip()) if part.strip()]


def _place_opinion(
    opinion: Quoted, text: str, term: Offsets | None, taken: Collection[object]
) -> Offsets:
    """Of repeats, the one nearest its term or, with no term, the first that is still free."""
    if place := _at_offsets(opinion, text):
        return place
    # The pipeline cuts "don't" into "do" and "n't", so an opinion may start inside a word.
    words = opinion.text.strip()
    cut = words.lower().startswith(("n't", "n’t")) and (start := text.find(words)) >= 0
    places = [(start, start + len(words))] if cut else _occurrences(opinion, text)
    return min(places, key=lambda place: gap(term, place) if term else place in taken)
