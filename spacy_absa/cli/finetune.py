"""`absa finetune`."""

from pathlib import Path
from typing import Annotated

import typer

from ..files.sources import Reading
from ..finetune.folders import Folders
from ..jobs.workers import DEFAULT_MODEL
from .common import INTERRUPTED, Overwrite, tell
from .labels import Complete, Encoding, Labels, PolarityMap, Quoting, Sheet, SkipBad

UserDictionary = Annotated[
    Path | None, typer.Option(help="Chinese words to keep whole, one on each line.")
]


def finetune(
    labels: Labels,
    output: Annotated[Path, typer.Option("--output", "-o", help="The new pipeline's folder.")],
    complete: Complete = False,
    model: Annotated[str, typer.Option(help="The pipeline to start from.")] = DEFAULT_MODEL,
    user_dictionary: UserDictionary = None,
    epochs: Annotated[int, typer.Option(min=1, help="About how many passes to make.")] = 10,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="Picks the held-out texts.")] = 0,
    overwrite: Overwrite = False,
    polarity_map: PolarityMap = "",
    skip_bad: SkipBad = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
    quotes: Quoting = "auto",
) -> None:
    """Teach a pipeline your own labels, and score it on some that are held out."""
    folders = Folders.checked(output, overwrite, [labels, Path(model), user_dictionary])

    from ..finetune.procedure import Tuning, finetune
    from ..labels.loading import load_labels
    from .score_tables import show_change

    reading = Reading(sheet=sheet, encoding=encoding, quotes=quotes)
    records = load_labels(labels, reading, polarity_map, skip_bad, tell)
    done = finetune(records, Tuning(model, folders, epochs, seed, complete, user_dictionary), tell)
    show_change(done.before, done.after, complete)
    typer.echo(f"Of the labels that it trained on, it now gets {done.learned:.0%} right.")
    tell(f"Saved {done.path}. Its config and your labels are in {folders.work}.")
    if not done.ended:
        tell("Training was stopped, so that is its best checkpoint.")
        raise typer.Exit(INTERRUPTED)
