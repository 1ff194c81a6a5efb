"""`absa report`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..files.outputs import Output
from ..files.results import SHEET_SUFFIXES, read_results, result_files
from ..files.sources import Reading
from ..files.theme_table import read_theme_table, write_theme_table
from ..files.watch import Watch
from ..files.word_tables import read_categories
from ..jobs.workers import DEFAULT_MODEL, Model, load
from ..report.values import DateOrder
from . import options
from .common import ROW_ERRORS, Overwrite, only_one, progress, tell
from .report_inputs import Analysis, distinct_files

if TYPE_CHECKING:
    from ..report.build import Report
    from ..report.reader import Reader

_SUFFIXES = (".html", ".htm", ".xlsx", ".json")
_columns = partial(typer.Option, rich_help_panel="Your other columns")
_themes = partial(typer.Option, rich_help_panel="Your own themes")


def report(
    files: Annotated[
        list[Path], typer.Argument(help="Files of reviews, or of results from `absa analyze`.")
    ],
    output: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", help=".html (report.html), .xlsx or .json. Repeatable."),
    ] = None,
    lang: Annotated[Literal["en", "zh"], typer.Option("--lang", "--language")] = "en",
    text_column: Annotated[
        list[str] | None, typer.Option(help="The column of reviews. Repeat it for a survey.")
    ] = None,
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
    period: Annotated[Literal["auto", "week", "month"], _columns(help="For trends.")] = "auto",
    group_by: Annotated[list[str] | None, _columns(help="Compare products or shops.")] = None,
    guess: Annotated[bool, _columns(help="Use plainly named columns unasked.")] = True,
    save_groups: Annotated[Path | None, _themes(help="Write the themes to .xlsx or .csv.")] = None,
    groups: Annotated[Path | None, _themes(help="Use such a table, edited.")] = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    format: options.FileFormat = "auto",
    header: options.Header = True,
    quotes: options.Quoting = "auto",
    model: options.Pipeline = DEFAULT_MODEL,
    categories: options.Categories = None,
    workers: options.Workers = 1,
) -> None:
    """Report on the complaints, requests and praise in reviews: a web page, a workbook or JSON."""
    names = {
        "ratings": only_one("--rating-column", rating_column),
        "dates": only_one("--date-column", date_column),
        "products": only_one("--group-by", group_by),
    }
    inputs, paths = [*files, groups, categories], [*dict.fromkeys(output or [Path("report.html")])]
    targets = [Output.checked(path, overwrite, _SUFFIXES, inputs) for path in paths]
    table = save_groups and Output.checked(save_groups, overwrite, SHEET_SUFFIXES, inputs + paths)
    own = read_theme_table(groups) if groups else []
    pipeline = Model.with_categories(model, read_categories(categories) if categories else {})
    reading = Reading(format, sheet, encoding, header, quotes)
    analysis, given = Analysis(pipeline, reading, text_column or (), workers), distinct_files(files)
    sources = analysis.open(given, [*filter(None, names.values())])

    from ..report.build import Report
    from ..report.columns import Asked
    from ..report.tally import SHAPES, Tally

    asked = Asked(names, guess, rating_scale, date_order)
    tally = Tally(asked.wants, ignore_text or ())
    with analysis.results(sources, paths[0]) as analysed:
        for name, path in (given | analysed).items():
            with Watch(result_files(path)):
                tally.add_file(name, progress("Reading", read_results(path, SHAPES), delay=1))
        watch = partial(progress, "Finding the themes of older results", delay=1)
        found = Report(tally, theme_reader(pipeline), asked, own, lang, period, watch)
        _tell_about(found, bool(ignore_text))
        for target in targets:
            _write(found, target)
        if table:
            with table.writing() as path:
                write_theme_table(path, found.theme_rows())
            tell(f"Wrote {save_groups}. Edit its themes, and give it back with --groups.")
    if sources and tally.left_out["errors"]:
        raise typer.Exit(ROW_ERRORS)


def theme_reader(model: Model) -> "Reader":
    """The shipped pipeline stands in for one from before there were themes."""
    from ..report.reader import Reader, has_themes

    if model.folder is None:
        load(model)  # It says what is wrong with the name.
    chosen = model if model.folder and has_themes(model.folder) else Model()
    return Reader(chosen.folder or Path(chosen.name), partial(load, chosen))


def _tell_about(found: "Report", ignores: bool) -> None:
    guessed = (f"the {role} are in {c.name!r}" for role, c in found.columns.items() if c.is_guess)
    if guesses := "; ".join(guessed):
        tell(f"Taking it that {guesses}. --no-guess leaves them out.")
    for doubt in found.doubts:
        tell(doubt)
    for column in found.columns.values():
        if column.unread:
            tell(
                f"{column.unread.total():,} cells of {column.name!r} can't be read and count as "
                f"empty, such as {next(iter(column.unread))!r:.60}."
            )
    left_out = found.tally.left_out
    for why, said in ("foreign", "are in other languages"), ("errors", "could not be analysed"):
        if left_out[why]:
            tell(f"{left_out[why]:,} texts {said}, and are left out.")
    if ignores and not left_out["ignored"]:
        tell("No review is just a text of --ignore-text, so none was left out.")
    for name in found.unknown_themes():
        tell(f"--groups includes {name!r}, which is no theme. A phrase goes under 'examples'.")


def _write(found: "Report", target: Output) -> None:
    from ..report.document import write_json
    from ..report.page import write_page
    from ..report.workbook import write_workbook

    writers = {".xlsx": write_workbook, ".json": write_json}
    with target.writing() as path:
        writers.get(path.suffix.lower(), write_page)(found, path)
    tell(f"Wrote {target.path}, on {found.tally.size:,} reviews.")
