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
from ..recipe.corpora.feedback import scored_sets
from ..recipe.corpora.prepare import feedback_corpora, read_listing, translated_terms
from ..recipe.corpora.scheme import Scheme
from ..recipe.distillation.pretrained import embed_words
from ..recipe.distillation.stages import continued_config
from ..recipe.distillation.teaching import teach_pipeline
from ..recipe.evaluation.evaluate import evaluate_split
from ..recipe.evaluation.markdown import write_scores
from ..recipe.evaluation.model_card import card_scores, score_tables
from ..recipe.evaluation.point_scores import score_feedback
from ..recipe.papers.runs import as_options
from .common import friendly
from .steps import fetch_files, optional_path, prepare_corpora, unquoted

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
@friendly
def fetch(listing: Path, mirror: str = "") -> None:
    """Fetch and check the listed corpora, from a mirror folder if one is named."""
    fetch_files(read_listing(srsly.read_yaml(listing)), mirror)


@app.command()
def prepare(listing: Path, config: Path, feedback: str = "") -> None:
    """Write the listed corpora as JSON Lines to train on and DocBins to score on, and a lexicon."""
    paths = spacy.util.load_config(config)["paths"]
    scheme, output = Scheme.load(Path(paths["categories"])), Path(paths["corpus"])
    shutil.rmtree(output / "dev", ignore_errors=True)  # Every file there is scored.
    ready = feedback_corpora(
        Path(paths["themes"]).parent, optional_path(feedback), scheme, typer.echo
    )
    corpora = prepare_corpora(read_listing(srsly.read_yaml(listing)), output, scheme, ready)
    del corpora["feedback_answers"], corpora["theme_phrases"]
    records = (record for splits in corpora.values() for record in splits.get("train", ()))
    embed = partial(embed_words, spacy.blank("absa"), paths["pretrained"], paths["revision"])
    lexicon = build_lexicon(records, scheme, embed)
    lexicon["translations"] += translated_terms(corpora)
    srsly.write_json(output / "lexicon.json", lexicon)


@app.command()
def start(config: Path, output: Path, weights: str = "") -> None:
    """Initialise and save the pipeline of a config, with any components of a saved `weights`."""
    thawed = spacy.util.load_config(config).merge({"training": {"frozen_components": []}})
    saved = optional_path(weights)
    _save(init_nlp(continued_config(thawed, saved) if saved else thawed), output)


@app.command()
def overlay(config: Path, changes: Path, output: Path, overrides: str = "") -> None:
    """Write a config with the changes in another, and then `section.name=value ...`."""
    output.parent.mkdir(parents=True, exist_ok=True)
    _overridden(spacy.util.load_config(config), changes, overrides).to_disk(
        output, interpolate=False
    )


@app.command()
def teach(
    pipeline: Path, output: Path, changes: Path | None = None, overrides: str = "", gpu: int = -1
) -> None:
    """Train a pipeline's encoder and heads. If it stops, the same command goes on from there."""
    nlp = spacy.load(pipeline)
    nlp.config = _overridden(nlp.config, changes, overrides)
    checkpoint = output.with_name(f"{output.name}.safetensors")
    teach_pipeline(nlp, checkpoint, torch.device("cpu" if gpu < 0 else f"cuda:{gpu}"), typer.echo)
    _save(nlp, output)
    checkpoint.unlink()


def _overridden(config: Config, changes: Path | None, overrides: str = "") -> Config:
    """With the changes in another config, and then those of `section.name=value ...`."""
    merged = config.merge(spacy.util.load_config(changes)) if changes else config
    values = parse_config_overrides(as_options(unquoted(overrides)))
    return spacy.util.load_config_from_str(merged.to_str(interpolate=False), values)


def _save(nlp: Language, output: Path) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


@app.command()
def next_stage(config: Path, pipeline: Path, output: Path, changes: Path | None = None) -> None:
    """Write a config that trains a saved pipeline further, with the settings of another config."""
    settings = _overridden(spacy.util.load_config(config), changes)
    continued_config(settings, pipeline).to_disk(output, interpolate=False)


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
    feedback: str = "",
) -> None:
    """Score a pipeline on the dev or test corpora. A card gets the scores, and then meta.json."""
    corpora = read_listing(srsly.read_yaml(listing))
    chosen = {name: corpus for name, corpus in corpora.items() if regex.search(only, name)}
    nlp, sets = spacy.load(pipeline), scored_sets(optional_path(feedback), split)
    scores = evaluate_split(nlp, chosen, split, limit)
    tables = "\n\n".join(filter(None, [score_feedback(nlp, sets), score_tables(scores)]))
    typer.echo(tables)
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        srsly.write_json(output, scores)
    if card:
        write_scores(card, tables)
        update_meta(pipeline, performance=card_scores(scores))


if __name__ == "__main__":
    app()
