"""The entries of a file of labels, in any format."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree

from spacy.tokens import DocBin, Span
from spacy.vocab import Vocab

from ..errors import MALFORMED, InputError
from ..files.json_tables import json_values
from ..files.sources import Reading
from ..files.text_files import choose_encoding, read_lines
from ..gold.labelled import CATEGORY
from ..gold.points import point_labels
from ..lang.scripts import SPACE_IN_CHINESE
from ..pipeline.opinion_linker import gold_links
from ..results import ASPECTS, MENTIONS, NOT_MENTIONED, OPINIONS, SEPARATOR
from .aste import LABELS_MARK, read_aste
from .doccano import is_doccano, read_doccano
from .entries import UNJUDGED, Entry, Quoted, Remarks
from .label_studio import is_label_studio, read_label_studio
from .prodigy import is_prodigy, read_prodigy
from .regions import Json
from .table import is_table_row, read_table

_TARGET = "$T$"
_KINDS = {".spacy": "a DocBin", ".xml": "SemEval XML"}
_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet")
_TOOLS = (
    (is_doccano, read_doccano),
    (is_prodigy, read_prodigy),
    (is_label_studio, read_label_studio),
)


def read_entries(path: Path, reading: Reading, remarks: Remarks) -> list[Entry]:
    try:
        return [*_entries(path, reading, remarks)]
    except InputError:
        raise
    except MALFORMED as error:
        kind = _KINDS.get(path.suffix.lower(), "a sound file of labels")
        raise InputError(f"{path.name} is not {kind} ({type(error).__name__}: {error}).") from None


def _entries(path: Path, reading: Reading, remarks: Remarks) -> Iterable[Entry]:
    suffix = path.suffix.lower()
    if suffix == ".spacy":
        return _read_docbin(path, remarks)
    if suffix == ".xml":
        return chain(*semeval_sentences(path))
    if suffix == ".zip":
        raise InputError(f"{path.name} is an archive. Unpack it, and name the file of labels.")
    if suffix in _TABLES:
        return read_table(path, reading, remarks)
    lines = [*read_lines(path, choose_encoding(path, reading.encoding))]
    first = next(filter(str.strip, lines), "")
    if suffix in (".json", ".jsonl") or re.match(r'\s*(\[\s*)?\{\s*"', first):
        tasks = [*_json_objects("".join(lines))]
        if not any(is_table_row(task) for _, task in tasks):
            for fits, read in _TOOLS:
                if any(fits(task) for _, task in tasks):
                    return read(tasks, remarks)
    elif _TARGET in first:
        return chain(*marked_targets(lines))
    elif any(re.search(rf"{LABELS_MARK}\s*\[", line) for line in lines):
        return read_aste(lines, remarks)
    return read_table(path, reading, remarks)


def _json_objects(content: str) -> Iterator[tuple[str, Json]]:
    """Those of an array, or those that follow one another, and where each is."""
    for line, value in json_values(content):
        items = enumerate(value, start=1) if isinstance(value, list) else ()
        places = [(f"Task {n}", item) for n, item in items] or [(f"Line {line}", value)]
        yield from (place for place in places if isinstance(place[1], dict))


def semeval_sentences(path: Path) -> Iterator[list[Entry]]:
    """The XML of 2014, and of 2015 and 2016. Offsets count characters of the unescaped text."""
    for number, sentence in enumerate(ElementTree.parse(path).iter("sentence"), start=1):
        where, text = f"Sentence {sentence.get('id', number)}", sentence.findtext("text", "")
        entries = [Entry(where, text)]
        for tag in sentence.iter():
            if tag.tag in ("aspectTerm", "aspectCategory", "Opinion") or "polarity" in tag.attrib:
                term = tag.get("term") or tag.get("target", "NULL")
                offsets = (int(tag.attrib[end]) for end in ("from", "to") if end in tag.attrib)
                aspect = None if term == "NULL" else Quoted(term, *offsets)
                polarity = tag.get("polarity", UNJUDGED)
                entries.append(Entry(where, text, aspect, polarity, (), tag.get("category", "")))
        yield entries


def marked_targets(lines: list[str]) -> Iterator[list[Entry]]:
    """Three lines a label: the text with $T$ for its term, the term, and the polarity."""
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    for i in range(0, len(filled), 3):
        number, (text, *rest) = filled[i][0], (line for _, line in filled[i : i + 3])
        if len(rest) != 2 or [_TARGET in line for line in (text, *rest)] != [True, False, False]:
            raise InputError(
                f"From line {number}, expected a text with {_TARGET}, its term and its polarity, "
                f"on a line each, but got {[text, *rest]!r:.300}."
            )
        # Its Chinese files have a space after each character.
        term, polarity = SPACE_IN_CHINESE.sub("", rest[0]), rest[1]
        marked = SPACE_IN_CHINESE.sub("", text.replace(_TARGET, f"{term[0]}\0{term[-1]}"))
        parts = re.split(".\0.", marked)
        start, entries = 0, []
        for part in parts[:-1]:
            aspect = Quoted(term, start := start + len(part), start := start + len(term))
            label = UNJUDGED if polarity in ("-100", "-999") else polarity
            entries.append(Entry(f"Line {number}", term.join(parts), aspect, label))
        yield entries


def _read_docbin(path: Path, remarks: Remarks) -> Iterator[Entry]:
    def quoted(span: Span) -> Quoted:
        return Quoted(span.text, span.start_char, span.end_char)

    for number, doc in enumerate(DocBin().from_disk(path).get_docs(Vocab()), start=1):
        where, text, links = f"Doc {number}", doc.text, gold_links(doc) or set()
        key = next((key for key in (ASPECTS, "sc") if key in doc.spans), None)
        if key is None and not doc.ents:
            remarks.note(where, f'Left out, as it has no spans["{ASPECTS}"]')
            continue
        opinions = {quoted(span): span.label_ for span in doc.spans.get(OPINIONS, ())}
        categories = {quoted(span): span.label_ for span in doc.spans.get(MENTIONS, ())}
        points = dict(zip(map(quoted, doc.spans.get(OPINIONS, ())), point_labels(doc), strict=True))
        yield Entry(where, text)
        for span in doc.spans[key] if key else doc.ents:
            term = quoted(span)
            own = [opinion for opinion in opinions if (*opinion[1:], *term[1:]) in links]
            category = categories.get(term, "")
            for opinion in own:
                polarity = opinions[opinion] or span.label_ or UNJUDGED
                labels = points[opinion] | {"category": points[opinion]["category"] or category}
                yield Entry(where, text, term, span.label_ or polarity, (opinion,), **labels)
            if not own:
                yield Entry(where, text, term, span.label_ or UNJUDGED, (), category)
        for key, value in doc.cats.items():
            name, _, polarity = key.removeprefix(CATEGORY).rpartition(SEPARATOR)
            if not key.startswith(CATEGORY):
                remarks.note(where, "Labels of the whole text were left out")
            elif value and polarity != NOT_MENTIONED and name not in categories.values():
                yield Entry(where, text, None, polarity, (), name)
        linked = {link[:2] for link in links}
        for opinion, label in opinions.items():
            if opinion[1:] not in linked:
                labels = points[opinion] | {"category": categories.get(opinion, "")}
                yield Entry(where, text, None, label or UNJUDGED, (opinion,), **labels)
