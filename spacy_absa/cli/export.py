"""`absa export`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..files.outputs import Output
from ..files.results import SUFFIXES, convert_results, result_files
from ..files.watch import Watch
from .common import Overwrite, Results, progress, tell


def export(
    results: Results,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .xlsx, .csv, .tsv, .parquet or .jsonl file.")
    ],
    overwrite: Overwrite = False,
) -> None:
    """Convert results to another format, without analysing again."""
    target = Output.checked(output, overwrite, SUFFIXES, [results])
    with target.writing() as path, Watch(result_files(results)):
        convert_results(results, path, partial(progress, "Writing", delay=1))
    tell(f"Wrote {output}.")
