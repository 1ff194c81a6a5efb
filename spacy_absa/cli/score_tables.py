"""Scores as tables in the terminal."""

import math
from collections.abc import Mapping

import typer
from wasabi import table

from ..finetune.point_scoring import NOT_FOUND, NOT_LABELLED
from ..finetune.scoring import Assessment, Estimate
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
    if not complete:
        typer.echo("Without --complete, precision and F1 count whatever is unlabelled as wrong.")
    measure, unsure = "F1" if complete else "recall", False
    for name in (f"Term + polarity {measure}", f"Complaint {measure}"):
        if name not in after.estimates or math.isnan((gain := after.gain(before, name)).value):
            continue
        value, low, high = (100 * number for number in gain)
        verdict = "better" if low > 0 else "WORSE than the one that it started from"
        verdict = f" The pipeline is {verdict}." if low > 0 or high < 0 else ""
        typer.echo(f"{name}: {value:+.1f} ({low:+.0f} to {high:+.0f}).{verdict}")
        unsure |= not verdict
    if unsure:
        typer.echo(
            "Where an interval holds 0, the sample is too small to tell whether it is better: "
            "label more texts, and compare both with `absa evaluate`."
        )
