"""`absa analyze`."""

import shutil
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import orjson
import typer

from ..errors import InputError
from ..files.outputs import Output
from ..files.results import SHEET_SUFFIXES, SUFFIXES
from ..files.reviews import Reviews
from ..files.sources import Reading
from ..files.table import Table
from ..files.watch import Watch
from ..files.word_tables import read_categories
from ..jobs.job import Counts, Job
from ..jobs.workers import DEFAULT_MODEL, Model, analyze_chunks
from . import options
from .analysing import Source, run_job
from .common import ROW_ERRORS, Overwrite, only_one, progress, tell


def analyze(
    file: Annotated[
        Path | None,
        typer.Argument(help="A workbook, CSV, TSV, JSON, Parquet or plain lines; - for a pipe."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help=".jsonl or .parquet for a report; .xlsx or .csv."),
    ] = None,
    text: Annotated[list[str] | None, typer.Option(help="A text, in place of a file.")] = None,
    text_column: Annotated[
        list[str] | None, typer.Option(help="The column of reviews. Repeat it to join several.")
    ] = None,
    apart: Annotated[
        bool, typer.Option("--apart", help="Analyse each text column alone, as for a survey.")
    ] = False,
    overwrite: Overwrite = False,
    restart: Annotated[
        bool, typer.Option("--restart", help="Discard an unfinished run's work.")
    ] = False,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    format: options.FileFormat = "auto",
    header: options.Header = True,
    quotes: options.Quoting = "auto",
    model: options.Pipeline = DEFAULT_MODEL,
    categories: options.Categories = None,
    aspects_column: Annotated[
        list[str] | None,
        options.analysis(help="A column that lists the terms to judge in each row."),
    ] = None,
    workers: options.Workers = 1,
    gpu: Annotated[bool, options.analysis("--gpu", help="Run on a GPU.")] = False,
    any_language: Annotated[
        bool, options.analysis("--any-language", help="Answer for other languages too, unreliably.")
    ] = False,
) -> None:
    """Analyse each review in a file. If it stops, the same command goes on from there.

    Exits with 0 when finished, 3 when finished with errors in some rows, and otherwise 1, 2 or 130.
    """
    aspects = only_one("--aspects-column", aspects_column)
    if text and (file or text_column or aspects):
        raise InputError("--text takes the place of a file and its columns. Give only one of them.")
    file = None if str(file) == "-" else file
    if not text and not file and sys.stdin.isatty():
        raise InputError('Name a file of reviews, or give one with --text "…".')
    target = Output(output, overwrite) if output else None
    if target:
        target.check_name(SUFFIXES, [file, categories])
        if target.path.suffix.lower() in SHEET_SUFFIXES:
            tell("For a report too, write .jsonl instead: `absa export` then makes this table.")
    named = read_categories(categories) if categories else {}
    pipeline = Model.with_categories(model, named, gpu, any_language)
    reading = Reading(format, sheet, encoding, header, quotes)
    with ExitStack() as stack:
        if text:
            rows = [*enumerate(text, start=1)]
            table = Table(["text"], lambda: ((n, {"text": said}) for n, said in rows))
            source = Source(Reviews(table, ["text"], None), Watch([]), reading)
        else:
            path = file if file and file.is_file() else _spool(file, stack)
            advice, columns = " with --restart" if target else "", text_column or ()
            source = Source.open(
                path, reading, columns, aspects=aspects, apart=apart, advice=advice
            )
        if target:
            counts = run_job(Job(target), source, pipeline, workers, restart)
            tell(f"Wrote {counts.rows:,} rows to {target.path}.")
        else:
            counts = _print(source, pipeline, workers)
    if counts.foreign:
        tell(f"{counts.foreign:,} of {counts.rows:,} rows are in other languages, and unanswered.")
    if counts.errors:
        tell(f"{counts.errors:,} of {counts.rows:,} rows could not be analysed. Each has an error.")
        raise typer.Exit(ROW_ERRORS)


def _spool(stream: Path | None, stack: ExitStack) -> Path:
    """A pipe can be read only once, and a table is read several times."""
    source = stack.enter_context(stream.open("rb")) if stream else sys.stdin.buffer
    path = Path(stack.enter_context(TemporaryDirectory()), "standard input")
    with path.open("wb") as file:
        shutil.copyfileobj(source, file)
    return path


def _print(source: Source, model: Model, workers: int) -> Counts:
    from rich.console import Console

    from .terminal import show

    console, done = Console() if sys.stdout.isatty() else None, Counts()
    with (
        progress("Analysing", total=source.count(), delay=10, disable=bool(console)) as bar,
        closing(analyze_chunks(model, source.chunks(), workers)) as results,
    ):
        for lines, counts in results:
            if console:
                for line in lines.splitlines():
                    show(console, orjson.loads(line))
            else:
                sys.stdout.buffer.write(lines)
                sys.stdout.buffer.flush()
            done = done.plus(counts)
            bar.update(counts.rows)
    return done
