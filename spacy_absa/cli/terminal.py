"""Records as coloured text."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..files.flat import COLUMNS, flat_lines
from ..records import Record, marks_of, segments
from .common import printable

_COLOURS = {"positive": "bright_blue", "negative": "dark_orange"}


def show(console: Console, record: Record) -> None:
    line = Text()
    for part, mark in segments(record["text"] or "", marks_of(record)):
        emphasis = mark and ("bold" if mark.is_term else "underline")
        line.append(printable(part), mark and f"{emphasis} {_COLOURS.get(mark.polarity, '')}")
    console.print(Text.assemble((f"{record['row']} ", "dim"), line))
    table = Table.grid(padding=(0, 2), pad_edge=True)
    for cells in flat_lines(record):
        said = dict(zip(COLUMNS, cells, strict=True))
        if said["error"]:
            table.add_row(Text(printable(said["error"]), "red"))
        elif said["polarity"]:
            table.add_row(
                Text(said["polarity"], _COLOURS.get(said["polarity"], "")),
                Text(f"{said['confidence']:.2f}", "dim"),
                Text(printable(": ".join(filter(None, (said["aspect"], said["opinion"]))))),
                Text(printable(said["category"] or ""), "dim"),
            )
    console.print(table)
