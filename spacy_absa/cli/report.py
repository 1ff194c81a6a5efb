"""`absa report`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..errors import InputError
from ..files.outputs import Output
from ..files.results import SHEET_SUFFIXES, read_results, result_files, write_sheet
from ..files.watch import Watch
from ..files.word_tables import GROUP_COLUMNS, read_groups
from ..jobs.workers import DEFAULT_MODEL, Model, load
from ..report.values import DateOrder
from .common import Overwrite, Results, only_one, progress, tell

_columns = partial(typer.Option, rich_help_panel="Your other columns")
_terms = partial(typer.Option, rich_help_panel="Terms that mean the same")


def report(
    results: Results,
    output: Annotated[Path, typer.Option("--output", "-o", help="An .html file.")] = Path(
        "report.html"
    ),
    lang: Annotated[Literal["en", "zh"], typer.Option("--lang", "--language")] = "en",
    ignore_text: Annotated[
        list[str] | None, typer.Option(help="Leave out reviews that are just this. Repeatable.")
    ] = None,
    overwrite: Overwrite = False,
    rating_column: Annotated[list[str] | None, _columns(help="Show what complaints cost.")] = None,
    rating_scale: Annotated[
        int | None, _columns(min=1, help="The highest rating, such as 5.")
    ] = None,
    date_column: Annotated[list[str] | None, _columns(help="Show which are rising.")] = None,
    date_order: Annotated[DateOrder, _columns(help="For dates such as 01/02/2026.")] = "auto",
    group_by: Annotated[list[str] | None, _columns(help="Compare products or shops.")] = None,
    save_groups: Annotated[Path | None, _terms(help="Write them to .xlsx or .csv.")] = None,
    groups: Annotated[Path | None, _terms(help="Use such a table, corrected.")] = None,
    model: Annotated[str, _terms(help="The pipeline whose vectors group them.")] = DEFAULT_MODEL,
) -> None:
    """Write one web page of the top complaints and praise, with their quotes."""
    rating = only_one("--rating-column", rating_column)
    date = only_one("--date-column", date_column)
    group = only_one("--group-by", group_by)
    inputs = [results, groups]
    page = Output.checked(output, overwrite, (".html", ".htm"), inputs)
    table = save_groups and Output.checked(save_groups, overwrite, SHEET_SUFFIXES, inputs)
    given = read_groups(groups) if groups else {}
    next(read_results(results), None)  # A wrong file is refused before the pipeline loads.

    from ..pipeline.phrases import PhraseVectors
    from ..report.build import Questions, Report
    from ..report.page import render
    from ..report.tally import NEEDED_ANSWERS

    nlp = load(Model(model))
    try:
        vectors = PhraseVectors(nlp)
    except ValueError as error:
        raise InputError(error) from None
    asked = Questions(rating, date, date_order, group, ignore_text or (), rating_scale)
    with Watch(result_files(results)):
        records = progress("Reading", read_results(results, NEEDED_ANSWERS), delay=1)
        found = Report(records, vectors, asked, given)
    html = render(found, results.name, lang, vectors.matrix.chinese_names)
    for column in (found.ratings, found.dates):
        if column and column.unread:
            tell(
                f"{len(column.unread):,} cells of {column.name!r} can't be read and count as "
                f"empty, such as {column.unread[0]!r:.60}."
            )
    if ignore_text and not found.tally.left_out["ignored"]:
        tell("No review is just a text of --ignore-text, so none was left out.")
    with page.writing() as path:
        path.write_text(html, "utf-8")
    tell(f"Wrote {output}, on {found.tally.size:,} reviews.")
    if table:
        with table.writing() as path:
            write_sheet(path, GROUP_COLUMNS, iter(found.group_rows()))
        tell(f"Wrote {save_groups}. Correct its groups, and give it back with --groups.")
