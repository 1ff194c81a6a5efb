"""The steps of project.yml that spaCy has no command for."""

from pathlib import Path

import spacy
import srsly
import typer

from ..corpora import assets
from ..corpora.prepare import prepare as prepare_corpora
from ..training.evaluate import evaluate_folder
from ..training.export import export_pipeline
from ..training.model_card import score_tables, write_scores

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def fetch(mirror: str = "") -> None:
    """Fetch and check the assets of project.yml, from a mirror folder if one is named."""
    mirror = mirror.strip('"')  # On Windows, `spacy project` passes the quotes on.
    try:
        assets.fetch_assets(Path(), Path(mirror) if mirror else None)
    except assets.AssetError as error:
        raise SystemExit(f"Some assets are missing or corrupt:\n{error}") from error


@app.command()
def prepare(listing: Path, output: Path) -> None:
    """Write the listed corpora as DocBins."""
    for name, splits in prepare_corpora(
        spacy.blank("absa"), listing, assets.FOLDER, output
    ).items():
        typer.echo(f"{name}: " + ", ".join(f"{len(r)} {split}" for split, r in splits.items()))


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
        write_scores(card, scores)


if __name__ == "__main__":
    app()
