"""From entries to records, naming every bad label at once."""

from collections.abc import Collection, Mapping, Sequence

from ..corpora.locate import Label, from_labels, gap
from ..corpora.record import Record
from ..given import find_term
from ..records import SURROGATE
from ..results import Offsets
from ..tables.flat import JOINER
from .entries import Entry, Quoted, Remarks
from .polarities import read_polarities

MAX_TEXT_CHARACTERS = 100_000


class _BadLabel(Exception):
    pass


def check_entries(
    entries: Sequence[Entry], polarity_map: dict[str, str], remarks: Remarks
) -> list[Record]:
    """A record for each text that has no problem."""
    polarities = read_polarities({e.polarity for e in entries if e.polarity}, polarity_map)
    by_text: dict[str, list[Entry]] = {}
    for entry in entries:
        by_text.setdefault(entry.text, []).append(entry)
    has_opinions = any(entry.opinions for entry in entries)
    records = []
    for text, some in by_text.items():
        record = from_labels(text, _labels(some, polarities, remarks), opinions=has_opinions)
        if text.strip() and text not in remarks.bad_texts:
            records.append(record)
            if not all(aspect.polarity for aspect in record.aspects or ()):
                remarks.note(some[0].where, "A term with no one polarity teaches only the term")
    return records


def _labels(entries: list[Entry], polarities: Mapping[str, str], remarks: Remarks) -> list[Label]:
    """Two rows on one term may differ in polarity if they also differ in opinion or category."""
    said: dict[Label, tuple[str, str]] = {}
    for entry in sorted(entries, key=lambda entry: entry.aspect is None):
        try:
            for label in _place(entry, polarities, {label.opinion for label in said}, remarks):
                key = label._replace(polarity="")
                polarity, where = said.setdefault(key, (label.polarity, entry.where))
                if polarity != label.polarity:
                    span = label.term or label.opinion
                    words = entry.text[slice(*span)] if span else label.category
                    raise _BadLabel(
                        f"{words!r} is {label.polarity} here, but {polarity} in {where.lower()}."
                    )
        except _BadLabel as problem:
            remarks.problem(entry.where, entry.text, str(problem))
    return [label._replace(polarity=polarity) for label, (polarity, _) in said.items()]


def _place(
    entry: Entry, polarities: Mapping[str, str], taken: Collection[object], remarks: Remarks
) -> list[Label]:
    text = entry.text
    if len(text) > MAX_TEXT_CHARACTERS or SURROGATE.search(text):
        raise _BadLabel(f"the text is damaged, or has over {MAX_TEXT_CHARACTERS:,} characters.")
    if not (entry.aspect or entry.opinions or entry.category):
        if entry.polarity:
            remarks.note(entry.where, "A polarity with no aspect, opinion or category was left out")
        return []
    if not text.strip():
        raise _BadLabel("it has a label but no text. Repeat the text in each of its rows.")
    if entry.polarity not in polarities:
        found = f"the polarity {entry.polarity!r} is unknown" if entry.polarity else "no polarity"
        raise _BadLabel(f"{found}. Use positive, neutral or negative, or --polarity-map.")
    term = entry.aspect and _place_term(entry, entry.aspect, remarks)
    opinions = [
        _place_opinion(part, text, term, taken)
        for opinion in entry.opinions
        for part in _parts(opinion, text)
    ]
    polarity = polarities[entry.polarity]
    return [Label(term, opinion, polarity, entry.category) for opinion in opinions or [None]]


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
        return place
    places = _occurrences(term, entry.text)
    if term.start is not None:
        end = term.end or term.start + 1
        places = [(a, b) for a, b in places if a < end and term.start < b] or places
    if len(places) > 1:
        raise _BadLabel(
            f"{term.text!r} occurs {len(places)} times. Give the start_char and end_char of one: "
            f"{', '.join(map(str, places[:8]))}."
        )
    if term.start is not None:
        remarks.note(entry.where, "The offsets did not fit, so the aspect was found by its words")
    return places[0]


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
    words = opinion.text.strip()
    # The pipeline cuts "don't" into "do" and "n't", so an opinion need not be whole words.
    partial = words and (start := text.find(words)) >= 0 and not find_term(words, text)
    places = [(start, start + len(words))] if partial else _occurrences(opinion, text)
    return min(places, key=lambda place: gap(term, place) if term else place in taken)
