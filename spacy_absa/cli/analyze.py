"""`absa analyze`."""

import shutil
import sys
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import orjson
import typer

from ..errors import InputError
from ..files.outputs import Output
from ..files.results import SHEET_SUFFIXES, SUFFIXES
from ..files.reviews import Reviews, open_reviews
from ..files.sources import Format, Quotes, Reading
from ..files.table import Table
from ..files.watch import InputChanged, Watch
from ..files.word_tables import read_categories
from ..jobs.job import Chunks, Counts, Job
from ..jobs.workers import DEFAULT_MODEL, Model, analyze_chunks
from ..records import chunked
from .common import ROW_ERRORS, Overwrite, only_one, progress, tell

_reading = partial(typer.Option, rich_help_panel="If the file is unclear")
_model = partial(typer.Option, rich_help_panel="The analysis")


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
    overwrite: Overwrite = False,
    restart: Annotated[
        bool, typer.Option("--restart", help="Discard an unfinished run's work.")
    ] = False,
    sheet: Annotated[str | None, _reading(help="The sheet of a workbook.")] = None,
    encoding: Annotated[str | None, _reading(help="Such as utf-8, gb18030 or big5.")] = None,
    format: Annotated[Format, _reading(help="csv covers any separator.")] = "auto",
    header: Annotated[bool, _reading(help="With none, the columns are A, B, C.")] = True,
    quotes: Annotated[Quotes, _reading(help="Whether quotes enclose cells or are text.")] = "auto",
    model: Annotated[str, _model(help="A pipeline's name or folder.")] = DEFAULT_MODEL,
    categories: Annotated[
        Path | None, _model(help="A table of your own categories, with the header: name, words.")
    ] = None,
    aspects_column: Annotated[
        list[str] | None, _model(help="A column that lists the terms to judge in each row.")
    ] = None,
    workers: Annotated[int, _model(min=1, max=61, help="Processes, with one core each.")] = 1,
    gpu: Annotated[bool, _model("--gpu", help="Run on a GPU.")] = False,
    any_language: Annotated[
        bool, _model("--any-language", help="Answer for other languages too, unreliably.")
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
            reviews, watch = Reviews(table, ["text"], None), Watch([])
        else:
            path = file if file and file.is_file() else _spool(file, stack)
            with Watch([path], " with --restart" if target else "", content=True) as watch:
                reviews = open_reviews(path, reading, text_column or (), aspects)
            if reviews.table.guesses:
                tell(f"Taking it that {'; '.join(reviews.table.guesses)}.")
        source = _Source(reviews, watch)
        if target:
            origin = {
                "the input": watch.digest or ascii(text),
                "the model": pipeline.digest(),
                "the categories": [[name, words] for name, words in named.items()],
                "the columns": [reviews.text_columns, reviews.aspects_column],
                "the options": asdict(reading) | {"gpu": gpu, "any_language": any_language},
                "the release of absa": version("absa-zh-en"),
            }
            counts = _run_job(Job(target), origin, restart, source, pipeline, workers)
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


@dataclass(frozen=True)
class _Source:
    """Reviews, all of which are from the file as it was when the command began."""

    reviews: Reviews
    watch: Watch

    def count(self) -> int:
        with self.watch:
            return self.reviews.table.count()

    def chunks(self) -> Chunks:
        return self.watch.each(chunked(self.reviews, lambda review: len(review.text)))


def _run_job(
    job: Job, origin: dict[str, Any], restart: bool, source: _Source, model: Model, workers: int
) -> Counts:
    with job.holding():
        if job.begin(origin, restart):
            try:
                _continue(job, source, model, workers)
            except BaseException as error:
                if job.has_progress and not isinstance(error, InputChanged):
                    tell(f"The work so far is in {job.folder}. The same command goes on from it.")
                raise
    tell(f"Wrote {job.counts.rows:,} rows to {job.output.path}.")
    return job.counts


def _continue(job: Job, source: _Source, model: Model, workers: int) -> None:
    total = source.count()
    chunks = job.skip_done(source.chunks())
    if job.counts.rows:
        tell(f"Going on after {job.counts.rows:,} rows.")
    with (
        progress("Analysing", total=total, initial=job.counts.rows) as bar,
        closing(analyze_chunks(model, chunks, workers)) as results,
    ):
        for lines, counts in results:
            job.add(lines, counts)
            bar.update(counts.rows)
        bar.total = job.counts.rows
    job.finish(partial(progress, "Writing", total=job.counts.rows, delay=1))


def _print(source: _Source, model: Model, workers: int) -> Counts:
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
