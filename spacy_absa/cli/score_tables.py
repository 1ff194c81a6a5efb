"""Scores as tables in the terminal."""

import math
from collections.abc import Mapping

import typer
from wasabi import table

from ..finetune.scoring import NOT_FOUND, NOT_LABELLED, Assessment, Estimate
from ..results import POLARITIES
from .common import printable


def _figure(estimate: Estimate) -> str:
    value, low, high = (100 * number for number in estimate)
    return "-" if math.isnan(value) else f"{value:5.1f} ({low:.0f} to {high:.0f})"


def show_scores(columns: Mapping[str, Assessment]) -> None:
    estimates = [scores.estimates for scores in columns.values()]
    rows = [[name, *(_figure(each[name]) for each in estimates)] for name in estimates[0]]
    size = len(next(iter(columns.values())).texts)
    typer.echo(
        table(rows, header=[f"{size:,} texts; per cent (95% interval)", *columns], max_col=50)
    )


def show_confusion(scores: Assessment) -> None:
    counts = scores.confusion
    labels = sorted(
        {*POLARITIES, *(label for pair in counts for label in pair)} - {NOT_FOUND, NOT_LABELLED}
    )
    rows = [
        [gold, *(counts[gold, said] for said in (*labels, NOT_FOUND))]
        for gold in (*labels, NOT_LABELLED)
    ]
    header = ["Labelled \\ predicted", *labels, NOT_FOUND]
    typer.echo(printable(table(rows, header=header, aligns=[*"l", *"r" * (len(labels) + 1)])))
    if counts.keys() & {(NOT_LABELLED, label) for label in labels}:
        typer.echo("A found term that is not labelled counts as wrong, in precision and F1.")


def show_change(before: Assessment, after: Assessment, complete: bool) -> None:
    """Where some terms are unlabelled, only recall is a fair measure."""
    show_scores({"Before": before, "After": after})
    name = "Term + polarity F1" if complete else "Term + polarity recall"
    value, low, high = (100 * number for number in after.gain(before, name))
    if not complete:
        typer.echo("Without --complete, precision and F1 count unlabelled terms as wrong.")
    if low > 0 or high < 0:
        verdict = "better" if low > 0 else "WORSE than the one that it started from"
        typer.echo(f"{name}: {value:+.1f} ({low:+.0f} to {high:+.0f}). The pipeline is {verdict}.")
    else:
        typer.echo(
            f"{name}: {value:+.1f} ({low:+.0f} to {high:+.0f}). The sample is too small to tell "
            "whether it is better: label more texts, and compare both with `absa evaluate`."
        )
