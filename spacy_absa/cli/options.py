"""The options with which `absa analyze` and `absa report` read and analyse reviews."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..files.sources import Format, Quotes

_reading = partial(typer.Option, rich_help_panel="If the file is unclear")
analysis = partial(typer.Option, rich_help_panel="The analysis")

Sheet = Annotated[str | None, _reading(help="The sheet of a workbook.")]
Encoding = Annotated[str | None, _reading(help="Such as utf-8, gb18030 or big5.")]
FileFormat = Annotated[Format, _reading(help="csv covers any separator.")]
Header = Annotated[bool, _reading(help="With none, the columns are A, B, C.")]
Quoting = Annotated[Quotes, _reading(help="Whether quotes enclose cells or are text.")]
Pipeline = Annotated[str, analysis(help="A pipeline's name or folder.")]
Categories = Annotated[
    Path | None, analysis(help="A table of your own categories, with the header: name, words.")
]
Workers = Annotated[int, analysis(min=1, max=61, help="Processes, with one core each.")]
