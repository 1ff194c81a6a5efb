"""Checked labels, as records and as gold Docs."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import InputError
from ..files.sources import Reading
from ..gold.docs import to_doc
from ..gold.labelled import Labelled
from ..lang.identify import text_language
from ..results import ASPECTS, OPINIONS
from .checking import check_entries
from .entries import Remarks
from .formats import read_entries
from .polarities import parse_map


def load_labels(
    path: Path, reading: Reading, polarity_map: str, skip_bad: bool, tell: Callable[[str], None]
) -> list[Labelled]:
    """A record for each distinct text. Whatever is mended or left out is told."""
    remarks = Remarks()
    entries = read_entries(path, reading, remarks)
    records = check_entries(entries, parse_map(polarity_map), remarks)
    if remarks.problems:
        problems = "\n".join(f"  {line}" for line in sorted(remarks.problems, key=_number))
        if not skip_bad:
            raise InputError(
                f"{path.name} has bad labels:\n{problems}\n"
                "Correct them, or leave out their texts with --skip-bad."
            )
        tell(f"The texts of these bad labels are left out:\n{problems}")
    if foreign := [r.text for r in records if text_language(r.text) == "other"]:
        tell(
            f"{len(foreign):,} texts seem to be in other languages, such as {foreign[0]!r:.60}. "
            "The pipeline gives those no answers, so their labels count as missed."
        )
    for message, places in remarks.notes.items():
        places = [*dict.fromkeys(places)]
        more = f" and {len(places) - 10:,} more" if len(places) > 10 else ""
        tell(f"{message}: {', '.join(places[:10])}{more}.")
    if not any(record.spans or record.mentions for record in records):
        raise InputError(f"{path.name} has no labels.")
    return records


def _number(problem: str) -> int:
    place = problem.split(":")[0].split()[-1]
    return int(place) if place.isdecimal() else 0


def as_labelled(records: Sequence[Labelled], complete: bool) -> Iterator[Labelled]:
    """`complete` is a promise about aspects. It covers a text's opinions, or its categories, only
    where each of its aspects has one.
    """
    categories = {mention.category for record in records for mention in record.mentions}
    judged = [{term for o in record.opinions or () for term in o.aspects} for record in records]
    usual = 2 * sum(map(len, judged)) > sum(len(record.aspects or ()) for record in records)
    for record, with_opinion in zip(records, judged, strict=True):
        terms = {aspect[:2] for aspect in record.aspects or ()}
        placed = {span for mention in record.mentions for span in mention.spans}
        if complete and (placed >= {*record.spans} or (record.mentions and not placed)):
            absent = categories - {mention.category for mention in record.mentions}
            record = replace(record, absent=frozenset(absent))
        all_opinions = complete and usual and with_opinion >= terms
        yield replace(record, complete=complete, all_opinions=all_opinions)


def gold_docs(nlp: Language, records: Sequence[Labelled], complete: bool) -> Iterator[Doc]:
    """What is unmarked in labels that are not complete is scored as wrong, but not taught."""
    for record in as_labelled(records, complete):
        doc = to_doc(nlp, record)
        for key in doc.spans.keys() & {ASPECTS, OPINIONS}:
            doc.spans[key].attrs["complete"] = doc.spans[key].attrs["complete"] or None
        yield doc
