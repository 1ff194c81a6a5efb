"""The steps of project.yml that spaCy has no command for."""

from pathlib import Path

import spacy
import srsly
import typer

from ..corpora.prepare import read_listing
from ..training.evaluate import evaluate_folder
from ..training.export import export_pipeline
from ..training.markdown import write_scores
from ..training.model_card import score_tables
from ..training.stages import continued_config
from .steps import fetch_files, prepare_corpora

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def fetch(listing: Path, mirror: str = "") -> None:
    """Fetch and check the listed corpora, from a mirror folder if one is named."""
    fetch_files(read_listing(srsly.read_yaml(listing)), mirror)


@app.command()
def prepare(listing: Path, output: Path) -> None:
    """Split the listed corpora: JSON Lines to train on, and DocBins to score on."""
    prepare_corpora(read_listing(srsly.read_yaml(listing)), output)


@app.command()
def next_stage(config: Path, pipeline: Path, output: Path) -> None:
    """Write a config that trains a saved pipeline further, with the settings of another config."""
    continued_config(spacy.util.load_config(config), pipeline).to_disk(output, interpolate=False)


@app.command()
def export(pipeline: Path, output: Path) -> None:
    """Save a trained pipeline as absa_zh_en, with int8 weights."""
    export_pipeline(spacy.load(pipeline), output)


@app.command()
def evaluate(
    pipeline: Path,
    folder: Path,
    output: Path | None = None,
    card: Path | None = None,
) -> None:
    """Score a pipeline on each DocBin in a folder, and put the tables in a model card if named."""
    scores = evaluate_folder(spacy.load(pipeline), folder)
    typer.echo(score_tables(scores))
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        srsly.write_json(output, scores)
    if card:
        write_scores(card, score_tables(scores))


if __name__ == "__main__":
    app()
