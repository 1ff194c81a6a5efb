"""`absa finetune`."""

import re
import shutil
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from ..tables.cells import InputError, listing
from ..tables.sources import Reading
from ..tables.workers import DEFAULT_MODEL, Model, set_up
from .common import INTERRUPTED, Overwrite, tell
from .labels import Complete, Encoding, Labels, PolarityMap, Quoting, Sheet, SkipBad

_PIPELINE_FILES = {"config.cfg", "meta.json", "checksums.json", "tokenizer", "vocab"}
_TRAINING_FILES = {"config.cfg", "train.spacy", "dev.spacy", "model-best", "model-last"}
_TRAINING_FILES |= {"best", "new", "old"}

UserDictionary = Annotated[
    Path | None, typer.Option(help="Chinese words to keep whole, one on each line.")
]


def finetune(
    labels: Labels,
    output: Annotated[Path, typer.Option("--output", "-o", help="The new pipeline's folder.")],
    complete: Complete = False,
    model: Annotated[str, typer.Option(help="The pipeline to start from.")] = DEFAULT_MODEL,
    user_dictionary: UserDictionary = None,
    epochs: Annotated[int, typer.Option(min=1, help="About how many passes to make.")] = 24,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="Picks the held-out texts.")] = 0,
    overwrite: Overwrite = False,
    polarity_map: PolarityMap = "",
    skip_bad: SkipBad = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
    quotes: Quoting = "auto",
) -> None:
    """Teach a pipeline your own labels, and score it on some that are held out."""
    output = Path(output.parent, output.name) if output.name not in ("", "..") else output.resolve()
    work = output.with_name(f"{output.name}.training")
    for folder, ours in (output, _PIPELINE_FILES), (work, _TRAINING_FILES):
        _check_replaceable(folder, ours, overwrite, [labels, Path(model), user_dictionary])

    import spacy

    from ..labels.loading import gold_docs, load_labels
    from ..tuning import finetune as tuner
    from ..tuning.scoring import Scores
    from .score_tables import show_change

    reading = Reading(sheet=sheet, encoding=encoding, quotes=quotes)
    records = load_labels(labels, reading, polarity_map, skip_bad, tell)
    tuner.check_size(records)
    base = set_up(Model(model))
    records = tuner.with_known_categories(base, records)
    docs, held = tuner.hold_out([*gold_docs(base, records, complete)], seed)
    words = read_dictionary(user_dictionary) if user_dictionary else []
    before, tokenizer = Scores(base, held), cast(Any, base.tokenizer)
    if words:
        tokenizer.add_words(words)
    if unfindable := tuner.unfindable_terms(base, docs):
        tell(
            f"{len(unfindable):,} terms are part of a token or too long, so they teach only their "
            f"polarity: {listing(unfindable[:20])}. --user-dictionary changes how Chinese is cut."
        )
    tell(f"Training on {len(docs):,} texts, and holding out {len(held):,}.")

    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    tuning = tuner.Tuning(model, work, epochs, seed, user_dictionary)
    try:
        config = tuner.write_config(base, tuning, docs, held)
    except BaseException:
        shutil.rmtree(work)
        raise
    nlp, ended = tuner.run_training(config, work)
    tuner.save_calibrated(nlp, held, work / "new", output.name)
    if not ended and output.exists():
        output = work / "best"  # A run that was cut short replaces nothing.
    elif output.exists():
        output.rename(work / "old")
    (work / "new").rename(output)
    for spent in ("old", "model-best", "model-last"):
        shutil.rmtree(work / spent, ignore_errors=True)

    tuned = spacy.load(output)
    show_change(before, Scores(tuned, held), complete)
    learned = Scores(tuned, docs[:300]).estimates["Term + polarity recall"].value
    typer.echo(f"Of the labels that it trained on, it now gets {learned:.0%} right.")
    tell(f"Saved {output}. Its config and your labels are in {work}.")
    if not ended:
        tell("Training was stopped, so that is its best checkpoint.")
        raise typer.Exit(INTERRUPTED)


def read_dictionary(path: Path) -> list[str]:
    from ..lang.word_lists import read_word_list

    try:
        return read_word_list(path)
    except ValueError as error:
        raise InputError(error) from None


def _check_replaceable(
    folder: Path, ours: set[str], overwrite: bool, inputs: list[Path | None]
) -> None:
    """--overwrite replaces a folder only if it holds a pipeline or its training, and no input."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    if any(
        path and path.exists() and path.resolve().is_relative_to(folder.resolve())
        for path in inputs
    ):
        raise InputError(f"{folder} holds an input. Give the output another name.")
    config = folder / "config.cfg"
    parts = (
        re.findall(r"\[components\.(\w+)]", config.read_text("utf-8")) if config.is_file() else []
    )
    if not parts:
        raise InputError(f"{folder} exists, and is not a pipeline. Give the output another name.")
    if others := {path.name for path in folder.iterdir()} - {*parts, *ours}:
        raise InputError(f"{folder} also holds {listing(sorted(others))}. Move those out first.")
    if not overwrite:
        raise InputError(f"{folder} exists. Use --overwrite to replace it.")
