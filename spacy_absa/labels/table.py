"""Labels in a table, such as the flat one of `absa analyze`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.cells import cell_text, listing, name_key, unguard
from ..files.sources import Reading, open_table
from ..given import find_term
from ..gold.labelled import PARTS
from .entries import NAMES, Entry, Quoted, Remarks
from .kinds import named_kind
from .label_studio import is_label_studio, read_short_task
from .regions import Json

_PART = re.compile(r"text \(part \d+\)")
_WHOLE_NUMBER = re.compile(r"(\d{1,9})([.,]0+)?")


def is_table_row(cells: Json) -> bool:
    """Whether it names a term and its polarity or kind, whatever else it holds."""
    keys = {name_key(name) for name, cell in cells.items() if isinstance(cell, str | int | float)}
    return all(map(keys.intersection, (NAMES["aspect"], NAMES["polarity"] + NAMES["kind"])))


def read_table(path: Path, reading: Reading, remarks: Remarks) -> Iterator[Entry]:
    table = open_table(path, NAMES["aspect"] + NAMES["text"], reading)
    keys = {name_key(name): name for name in reversed(table.columns)}
    if "emotions" in keys:  # The flat table, whose sentiment is that of the whole review
        keys.pop("sentiment", None)
    columns = {role: keys[k] for role, names in NAMES.items() for k in names[::-1] if k in keys}
    if name_key(columns.get("aspect", "")) == "span" and "ordinal" in keys:  # SetFit's
        columns["ordinal"] = keys["ordinal"]
    aspects = (_parsed(cells.get(columns.get("aspect", ""))) for _, cells in table.rows())
    if {"annotationid", "annotator"} <= keys.keys() and (
        "aspect" not in columns or any(is_label_studio({"aspect": cell}) for cell in aspects)
    ):
        for number, cells in table.rows():  # Label Studio's CSV, with JSON in its cells.
            task = {name: _parsed(cell) for name, cell in cells.items()}
            yield from read_short_task(f"Row {number}", task, remarks)
        return
    if "kind" in columns and ("emotions" in keys or "opinion" not in columns):
        kinds = {cell_text(cells.get(columns["kind"])).strip() for _, cells in table.rows()} - {""}
        if kinds and not any(map(named_kind, kinds)):  # The user's own, such as a kind of product
            remarks.note(repr(columns.pop("kind")), "Left out, as it holds no kind of opinion")
    needed = ("text", "aspect", "kind" if "kind" in columns else "polarity")
    if missing := [role for role in needed if role not in columns]:
        raise InputError(
            f"{path.name} has no column {listing(missing)}. Its columns are: "
            f"{listing(table.columns) or 'none'}."
        )
    for role, name in columns.items():
        if role in NAMES and name_key(name) != NAMES[role][0]:
            remarks.note(f"{name!r} as the {role}", "Columns")
    for guess in table.guesses:
        remarks.note(guess, "Taking it that")
    parts = [name for name in table.columns if _PART.fullmatch(name)]
    for number, cells in table.rows():
        where = f"Row {number}"
        row = {role: unguard(cell_text(cells.get(name))) for role, name in columns.items()}
        text = row["text"] + "".join(cell_text(cells.get(name)) for name in parts)
        said = {role: row.get(role, "").strip() for role in (*NAMES, "ordinal")}
        if "row" in cells and cells.get("error") and not said["aspect"]:
            remarks.note(where, "Left out, as it has an error and no label")
            continue
        try:
            aspect = _aspect(text, said)
        except ValueError as problem:
            remarks.problem(where, text.strip(), str(problem))
            continue
        opinions = (Quoted(said["opinion"]),) if said["opinion"] not in ("", "NULL") else ()
        yield Entry(where, text, aspect, said["polarity"], opinions, **{p: said[p] for p in PARTS})


def _aspect(text: str, said: dict[str, str]) -> Quoted | None:
    if (term := said["aspect"]) in ("", "NULL"):
        return None
    start, end, ordinal = (_whole_number(role, said[role]) for role in ("start", "end", "ordinal"))
    if ordinal is None or start is not None:
        return Quoted(term, start, end)
    # SetFit counts from 0, in the same letter case, and inside longer words too.
    whole = [start for start, _ in find_term(term, text)]
    starts = [found.start() for found in re.finditer(f"(?={re.escape(term)})", text)] or whole
    if starts and ordinal >= len(starts):
        raise ValueError(f"the ordinal of {term!r} is at most {len(starts) - 1}, not {ordinal}.")
    # Someone who counted only whole words doesn't mean the "tea" in "steak".
    return Quoted(
        term, starts[ordinal] if starts and starts[ordinal] in (whole or starts) else None
    )


def _whole_number(role: str, cell: str) -> int | None:
    if found := _WHOLE_NUMBER.fullmatch(cell):
        return int(found[1])
    if cell:
        raise ValueError(f"the {role} must be a whole number, not {cell!r:.60}.")
    return None


def _parsed(cell: Any) -> Any:
    try:
        return json.loads(cell) if re.match(r"\s*\[\s*\{", cell_text(cell)) else cell
    except (ValueError, TypeError):
        return cell
