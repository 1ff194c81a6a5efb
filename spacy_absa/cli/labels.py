"""`absa convert` and `absa evaluate`, and the options of every command that reads labels."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..files.outputs import Output
from ..files.results import SHEET_SUFFIXES, write_sheet
from ..files.sources import Quotes, Reading
from ..jobs.workers import DEFAULT_MODEL, Model, set_up
from .common import Overwrite, tell

_reading = partial(typer.Option, rich_help_panel="Reading the labels")

Labels = Annotated[
    Path,
    typer.Argument(
        help="A table with text, aspect, and polarity or kind; an export of Label Studio, doccano "
        "or Prodigy; SemEval XML; a SetFit, ASTE or PyABSA $T$ file; or a .spacy file."
    ),
]
Complete = Annotated[
    bool, typer.Option("--complete", help="Every aspect is labelled, so other words are none.")
]
PolarityMap = Annotated[str, _reading(help='What numbers mean: "0=negative,1=positive".')]
SkipBad = Annotated[bool, _reading("--skip-bad", help="Leave out texts that have a bad label.")]
Sheet = Annotated[str | None, _reading(help="The sheet of a workbook.")]
Quoting = Annotated[Quotes, _reading(help="Whether quotes enclose cells or are text.")]
Encoding = Annotated[str | None, _reading(help="Such as utf-8, gb18030 or big5.")]


def convert(
    labels: Labels,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .spacy or .jsonl file.")],
    complete: Complete = False,
    overwrite: Overwrite = False,
    polarity_map: PolarityMap = "",
    skip_bad: SkipBad = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
    quotes: Quoting = "auto",
) -> None:
    """Check labels, and write them as a DocBin for `spacy train` and `spacy evaluate`."""
    target = Output.checked(output, overwrite, [".spacy", ".jsonl"], [labels])

    import spacy
    from spacy.tokens import DocBin

    from ..gold.jsonl import write_records
    from ..labels.loading import as_labelled, gold_docs, load_labels

    reading = Reading(sheet=sheet, encoding=encoding, quotes=quotes)
    records = load_labels(labels, reading, polarity_map, skip_bad, tell)
    with target.writing() as path:
        if path.suffix.lower() == ".jsonl":
            write_records(path, as_labelled(records, complete))
        else:
            DocBin(docs=gold_docs(spacy.blank("absa"), records, complete)).to_disk(path)
    tell(f"Wrote {len(records):,} texts to {output}.")
    if not complete:
        tell("Without --complete, `spacy train` learns polarities from them, but not terms.")


def evaluate(
    labels: Labels,
    model: Annotated[str, typer.Option(help="A pipeline's name or folder.")] = DEFAULT_MODEL,
    mistakes: Annotated[
        Path | None, typer.Option("--mistakes", "-o", help="Write them to .xlsx or .csv.")
    ] = None,
    overwrite: Overwrite = False,
    polarity_map: PolarityMap = "",
    skip_bad: SkipBad = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
    quotes: Quoting = "auto",
) -> None:
    """Score a pipeline on labels that it has not trained on."""
    target = mistakes and Output.checked(mistakes, overwrite, SHEET_SUFFIXES, [labels])

    from ..finetune.names import with_known_names
    from ..finetune.scoring import MISTAKE_COLUMNS, Assessment
    from ..labels.loading import gold_docs, load_labels
    from .score_tables import show_confusion, show_scores

    reading = Reading(sheet=sheet, encoding=encoding, quotes=quotes)
    records = load_labels(labels, reading, polarity_map, skip_bad, tell)
    nlp = set_up(Model(model))
    records = with_known_names(nlp, records, "count as wrong", tell)
    scores = Assessment(nlp, [*gold_docs(nlp, records, complete=False)])
    show_scores({"Score": scores})
    show_confusion(scores)
    if target:
        with target.writing() as path:
            longest = {0: max(map(len, scores.texts))}
            write_sheet(path, MISTAKE_COLUMNS, scores.mistakes(), longest=longest)
        tell(f"Wrote the mistakes to {mistakes}.")
