"""The steps of project.yml that spaCy has no command for."""

import shutil
from functools import partial
from pathlib import Path

import regex
import spacy
import srsly
import torch
import typer
from spacy.cli._util import parse_config_overrides
from spacy.language import Language
from spacy.training.initialize import init_nlp
from thinc.api import Config

from ..finetune.calibration import calibrate
from ..finetune.export import export_shipped
from ..lang.meta import update_meta
from ..recipe.augmentation.lexicon import build_lexicon
from ..recipe.corpora.prepare import read_listing, translated_terms
from ..recipe.corpora.scheme import Scheme
from ..recipe.distillation.pretrained import embed_words
from ..recipe.distillation.stages import continued_config, teach_pipeline
from ..recipe.evaluation.evaluate import evaluate_split
from ..recipe.evaluation.markdown import write_scores
from ..recipe.evaluation.model_card import card_scores, score_tables
from ..recipe.papers.runs import as_options
from .common import friendly
from .steps import fetch_files, prepare_corpora, unquoted

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
@friendly
def fetch(listing: Path, mirror: str = "") -> None:
    """Fetch and check the listed corpora, from a mirror folder if one is named."""
    fetch_files(read_listing(srsly.read_yaml(listing)), mirror)


@app.command()
def prepare(listing: Path, config: Path) -> None:
    """Write the listed corpora as JSON Lines to train on and DocBins to score on, and a lexicon."""
    paths = spacy.util.load_config(config)["paths"]
    scheme, output = Scheme.load(Path(paths["categories"])), Path(paths["corpus"])
    shutil.rmtree(output / "dev", ignore_errors=True)  # Every file there is scored.
    corpora = prepare_corpora(read_listing(srsly.read_yaml(listing)), output, scheme)
    records = (record for splits in corpora.values() for record in splits.get("train", ()))
    embed = partial(embed_words, spacy.blank("absa"), paths["pretrained"], paths["revision"])
    lexicon = build_lexicon(records, scheme, embed)
    lexicon["translations"] += translated_terms(corpora)
    srsly.write_json(output / "lexicon.json", lexicon)


@app.command()
def start(config: Path, output: Path, changes: Path | None = None) -> None:
    """Initialise and save the pipeline of a config, with the changes in another."""
    thawed = _changed(config, changes).merge({"training": {"frozen_components": []}})
    _save(init_nlp(thawed), output)


@app.command()
def overlay(config: Path, changes: Path, output: Path, overrides: str = "") -> None:
    """Write a config with the changes in another, and then `section.name=value ...`."""
    output.parent.mkdir(parents=True, exist_ok=True)
    values = parse_config_overrides(as_options(unquoted(overrides)))
    merged = _changed(config, changes).to_str(interpolate=False)
    spacy.util.load_config_from_str(merged, values).to_disk(output, interpolate=False)


def _changed(config: Path, changes: Path | None) -> Config:
    settings = spacy.util.load_config(config)
    return settings.merge(spacy.util.load_config(changes)) if changes else settings


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def teach(
    context: typer.Context, pipeline: Path, output: Path, teacher: Path | None = None, gpu: int = -1
) -> None:
    """Train a pipeline's encoder and heads. Further options override its config."""
    nlp = spacy.load(pipeline, config=parse_config_overrides(context.args))
    device = torch.device("cpu" if gpu < 0 else f"cuda:{gpu}")
    teach_pipeline(nlp, spacy.load(teacher) if teacher else None, device, typer.echo)
    _save(nlp, output)


def _save(nlp: Language, output: Path) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


@app.command()
def next_stage(config: Path, pipeline: Path, output: Path, changes: Path | None = None) -> None:
    """Write a config that trains a saved pipeline further, with the settings of another config."""
    continued_config(_changed(config, changes), pipeline).to_disk(output, interpolate=False)


@app.command()
def export(pipeline: Path, output: Path) -> None:
    """Calibrate a trained pipeline on dev data, and save it as absa_zh_en, with int8 weights."""
    nlp = spacy.load(pipeline)
    calibrate(nlp, typer.echo)
    export_shipped(nlp, output)


@app.command()
def evaluate(
    pipeline: Path,
    split: str,
    listing: Path = Path("configs/corpora.yml"),
    only: str = "",
    limit: int = 0,
    output: Path | None = None,
    card: Path | None = None,
) -> None:
    """Score a pipeline on the dev or test corpora. A card gets the scores, and then meta.json."""
    corpora = read_listing(srsly.read_yaml(listing))
    chosen = {name: corpus for name, corpus in corpora.items() if regex.search(only, name)}
    scores = evaluate_split(spacy.load(pipeline), chosen, split, limit)
    typer.echo(score_tables(scores))
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        srsly.write_json(output, scores)
    if card:
        write_scores(card, score_tables(scores))
        update_meta(pipeline, performance=card_scores(scores))


if __name__ == "__main__":
    app()
