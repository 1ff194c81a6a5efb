"""Labels in a table, such as the flat one of `absa analyze`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.cells import cell_text, listing, name_key, unguard
from ..files.sources import Reading, open_table
from .entries import NAMES, Entry, Quoted, Remarks
from .label_studio import read_short_task

_PART = re.compile(r"text \(part \d+\)")


def read_table(path: Path, reading: Reading, remarks: Remarks) -> Iterator[Entry]:
    table = open_table(path, NAMES["aspect"] + NAMES["text"], reading)
    keys = {name_key(name): name for name in reversed(table.columns)}
    if "emotions" in keys:  # The flat table, whose sentiment is that of the whole review
        keys.pop("sentiment", None)
    columns = {role: keys[k] for role, names in NAMES.items() for k in names[::-1] if k in keys}
    if {"annotationid", "annotator"} <= keys.keys() and "aspect" not in columns:
        for number, cells in table.rows():  # Label Studio's CSV, with JSON in its cells.
            task = {name: _parsed(cell) for name, cell in cells.items()}
            yield from read_short_task(f"Row {number}", task, remarks)
        return
    if missing := [role for role in ("text", "aspect", "polarity") if role not in columns]:
        raise InputError(
            f"{path.name} has no column {listing(missing)}. Its columns are: "
            f"{listing(table.columns) or 'none'}."
        )
    for role, name in columns.items():
        if name_key(name) != NAMES[role][0]:
            remarks.note(f"{name!r} as the {role}", "Columns")
    for guess in table.guesses:
        remarks.note(guess, "Taking it that")
    parts = [name for name in table.columns if _PART.fullmatch(name)]
    for number, cells in table.rows():
        where = f"Row {number}"
        row = {role: unguard(cell_text(cells.get(name))) for role, name in columns.items()}
        text = row["text"] + "".join(cell_text(cells.get(name)) for name in parts)
        said = {role: row.get(role, "").strip() for role in NAMES}
        if "row" in cells and cells.get("error") and not said["aspect"]:
            remarks.note(where, "Left out, as it has an error and no label")
            continue
        offsets = [said["start"], said["end"]] if said["aspect"] else []
        if not all(re.fullmatch(r"(\d{1,9}([.,]0+)?)?", offset) for offset in offsets):
            remarks.problem(where, text, f"offsets are whole numbers, not {listing(offsets)}.")
            continue
        places = (int(re.split("[.,]", offset)[0]) if offset else None for offset in offsets)
        aspect = Quoted(said["aspect"], *places) if said["aspect"] not in ("", "NULL") else None
        opinions = (Quoted(said["opinion"]),) if said["opinion"] not in ("", "NULL") else ()
        yield Entry(where, text, aspect, said["polarity"], opinions, said["category"])


def _parsed(cell: Any) -> Any:
    try:
        return json.loads(cell) if cell_text(cell).startswith("[{") else cell
    except ValueError:
        return cell
