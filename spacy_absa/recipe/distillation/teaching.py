"""Training every torch layer of a pipeline together.

`spacy train` makes its batches in the process that trains, and can't go on from a checkpoint.
"""

import gc
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import srsly
import torch
from spacy.language import Language
from spacy.util import fix_random_seed, registry
from torch import Tensor
from torch.utils.data import DataLoader

from ...layers.losses import cross_entropy
from ...models.shim import set_dropout
from ...themes import read_themes
from ..augmentation.pool import Pool, create_shipped_categories
from ..corpora.scheme import Scheme
from ..course import Course
from .lessons import Lesson, Lessons
from .network import Network
from .questions import Questions


@dataclass(frozen=True)
class Settings:
    """The config's [teaching] block. docs/training.md explains it."""

    corpus: Pool
    steps: int
    texts: int
    families: int
    themes: int
    workers: int
    learners: int
    learn_rate: float
    dropout: float
    reports: int
    weights: Mapping[str, Mapping[str, float]]


def teach_pipeline(
    nlp: Language, checkpoint: Path, device: torch.device, echo: Callable[[str], None]
) -> None:
    """Train the torch layers, from the checkpoint if it exists, and set the shipped categories."""
    config = nlp.config.interpolate()
    settings, paths = Settings(**registry.resolve(config["teaching"])), config["paths"]
    if settings.learners > 1 and device.type != "cpu":
        raise ValueError("Several `learners` are for a CPU. On a GPU, raise `workers` instead.")
    network = Network(nlp).to(device)
    rates = [([*s.module.parameters()], settings.learn_rate * s.lr_scale) for s in network.shims]
    course = Course(rates, network.state_dict(), settings.steps, checkpoint)

    pool, scheme = settings.corpus, Scheme.load(Path(paths["categories"]))
    families, themes = srsly.read_json(pool.lexicon)["families"], read_themes(Path(paths["themes"]))
    questions = Questions(scheme, families, themes, settings.families, settings.themes)
    _ = pool.stocks  # Read once, before the workers fork.
    gc.freeze()  # Or the collector would walk every record again, in each process.

    torch.set_float32_matmul_precision("high" if device.type == "cuda" else "highest")
    set_dropout(network.train(), settings.dropout)

    def learn(learner: int) -> None:
        fix_random_seed(seed := config["system"]["seed"] + course.done + learner * settings.steps)
        lessons = Lessons(nlp, pool, questions, settings.texts, seed)
        start, reported, losses = time.monotonic(), course.done, []
        batches = DataLoader(lessons, None, num_workers=settings.workers)
        for step, lesson in zip(course, batches, strict=False):
            course.learn(loss := _loss(network, lesson, settings.weights))
            losses.append(loss.item())
            if learner == 0 and (step + 1 - reported) * settings.reports >= settings.steps:
                minutes = (time.monotonic() - start) / 60
                echo(f"Step {step + 1}, {minutes:.1f} min: loss {fmean(losses):.4f}")
                reported, losses = step + 1, []

    course.share(learn, settings.learners)
    network.cpu().eval()
    create_shipped_categories(paths["categories"])(nlp)


def _loss(network: Network, lesson: Lesson, weights: Mapping[str, Mapping[str, float]]) -> Tensor:
    losses = [
        weights[name][key] * cross_entropy(outputs[key], gold)
        for name, outputs in network(lesson).items()
        for key, gold in lesson.inputs[name].gold.items()
    ]
    return torch.stack(losses).sum() / len(lesson.texts)
