"""The steps of project.yml that train the teachers and store their answers."""

from pathlib import Path
from random import Random

import spacy
import torch
import typer

from ..recipe.corpora.feedback import (
    FOLDER,
    Feedback,
    scored_sets,
    stored,
    training_texts,
)
from ..recipe.corpora.points import likeliest
from ..recipe.evaluation.point_scores import points_table
from ..recipe.teacher.labelling import label_texts
from ..recipe.teacher.teacher import Settings, Teacher
from ..themes import read_themes
from .steps import optional_path

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

SAMPLE = 64


def _start(config: Path, language: str, mirror: str, gpu: int) -> tuple[Teacher, list[Feedback]]:
    """An untrained teacher, and the labelled texts of its language."""
    settings = spacy.util.load_config(config, interpolate=True)
    teacher = Teacher(
        language,
        Settings(**settings["training"] | settings[language]),
        read_themes(FOLDER / "themes.tsv"),
    )
    texts = training_texts(optional_path(mirror))
    labelled = [
        *stored(FOLDER / "labels", texts, typer.echo),
        *stored(FOLDER / "written", {}, typer.echo),
    ]
    teacher.to(torch.device("cpu" if gpu < 0 else f"cuda:{gpu}"))
    return teacher, [text for text in labelled if teacher.reads(text["text"])]


def _trained(config: Path, language: str, folder: Path, mirror: str, gpu: int) -> Teacher:
    teacher, labelled = _start(config, language, mirror, gpu)
    sample = Random(0).sample(labelled, min(SAMPLE, len(labelled)))
    teacher.load(folder / f"{language}.safetensors", [text["text"] for text in sample])
    return teacher


@app.command()
def train(config: Path, language: str, folder: Path, feedback: str = "", gpu: int = -1) -> None:
    """Train the teacher of `zh` or `en`, from its checkpoint in the folder if there is one."""
    teacher, labelled = _start(config, language, feedback, gpu)
    teacher.learn(labelled, folder / f"{language}.safetensors", typer.echo)


@app.command()
def score(config: Path, language: str, folder: Path, feedback: Path, gpu: int = -1) -> None:
    """Score a teacher on the dev sets of its language."""
    teacher, pairs = _trained(config, language, folder, str(feedback), gpu), {}
    for name, gold in scored_sets(feedback, "dev").items():
        texts = [text["text"] for text in gold]
        if 2 * sum(map(teacher.reads, texts)) > len(texts):
            pairs[name] = gold, [*map(likeliest, teacher.answers(texts))]
    typer.echo(points_table(pairs))


@app.command()
def label(
    config: Path, language: str, folder: Path, feedback: Path, minutes: float = 0, gpu: int = -1
) -> None:
    """Store a teacher's answers to the unlabelled training texts that have none yet."""
    teacher = _trained(config, language, folder, str(feedback), gpu)
    label_texts(teacher, feedback, minutes, typer.echo)


if __name__ == "__main__":
    app()
