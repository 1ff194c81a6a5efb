"""Training a teacher on labelled feedback, and asking it."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import safetensors.torch
import spacy
import torch
from spacy.training.batchers import minibatch_by_words
from spacy.util import fix_random_seed, minibatch
from torch import Tensor, nn

from ...lang.scripts import HAN
from ...models.shim import set_dropout
from ...themes import Theme
from ..corpora.feedback import Feedback
from ..course import Course
from .answers import answer
from .reader import MAX_PIECES, Passage, Reader
from .tagger import Tagger

PIECES_PER_PASS, REPORTS = 512, 40


@dataclass(frozen=True)
class Settings:
    """A block of configs/teachers.cfg, which explains them."""

    name: str
    revision: str | None
    depth: int
    frozen: int
    rank: int
    epochs: int
    texts: int
    learn_rate: float
    head_rate: float
    dropout: float


class Teacher(nn.Module):
    def __init__(self, language: str, settings: Settings, themes: Sequence[Theme]) -> None:
        super().__init__()
        fix_random_seed(0)
        self.language, self.settings, self.nlp = language, settings, spacy.blank("absa")
        sizes = {name: getattr(settings, name) for name in ("depth", "frozen", "rank")}
        self.reader = Reader(settings.name, settings.revision, **sizes)
        self.tagger = Tagger(self.reader.width, themes)

    def reads(self, text: str) -> bool:
        return bool(HAN.search(text)) == (self.language == "zh")

    def passage(self, text: str) -> Passage:
        return self.reader.passage(self.nlp.make_doc(text))

    def _learned(self) -> dict[str, Tensor]:
        learning = {name for name, weight in self.named_parameters() if weight.requires_grad}
        state = self.state_dict()
        return {name: state[name] for name in state if name in learning or ".scale." in name}

    def learn(
        self, labelled: Iterable[Feedback], checkpoint: Path, echo: Callable[[str], None]
    ) -> None:
        settings = self.settings
        pairs = [(self.passage(text["text"]), text) for text in labelled]
        pairs = [pair for pair in pairs if len(pair[0].ids) <= MAX_PIECES]
        rng = Random(0)
        order = (pair for _ in range(settings.epochs) for pair in rng.sample(pairs, len(pairs)))
        batches = [*minibatch(order, settings.texts)]
        changes = [weight for weight in self.reader.parameters() if weight.requires_grad]
        groups = (changes, settings.learn_rate), ([*self.tagger.parameters()], settings.head_rate)
        course = Course(groups, self._learned(), len(batches), checkpoint)
        self.reader.prepare_training()
        for part in (*self.reader.upper, self.tagger):
            set_dropout(part, settings.dropout)
        self.train()
        losses, start = [], time.monotonic()
        for step in course:
            passages, labels = zip(*sorted(batches[step], key=lambda p: len(p[0].ids)), strict=True)
            loss = self.tagger.loss(self.reader(passages), passages, labels) / settings.texts
            course.learn(loss)
            losses.append(loss.item())
            if len(losses) * REPORTS >= len(batches):
                mean, minutes = sum(losses) / len(losses), (time.monotonic() - start) / 60
                echo(f"Step {step + 1} of {len(batches)}, {minutes:.1f} min: loss {mean:.2f}")
                losses = []
        self.eval()

    def load(self, checkpoint: Path, sample: Iterable[str]) -> None:
        """Get ready to answer. `sample` has a few dozen texts like those to come."""
        saved = safetensors.torch.load_file(checkpoint)
        done, steps = saved["progress"].tolist()
        if done < steps:
            raise ValueError(
                f"{checkpoint} is at step {done} of {steps}. Finish its training first."
            )
        for name, tensor in self._learned().items():
            tensor.copy_(saved[name])
        self.eval()
        self.reader.prepare_answering([*map(self.passage, sample)])

    def answers(self, texts: Sequence[str]) -> list[Feedback]:
        passages, found = [*map(self.passage, texts)], dict[int, Feedback]()
        sizes: Any = {i: len(passage.ids) for i, passage in enumerate(passages)}
        order = sorted(sizes, key=sizes.get)
        for some in minibatch_by_words(order, PIECES_PER_PASS, get_length=sizes.get):
            with torch.inference_mode():
                tokens = self.reader([passages[i] for i in some])
            said = answer(self.tagger, tokens, [passages[i].doc for i in some])
            found.update(zip(some, said, strict=True))
        return [found[i] for i in range(len(texts))]
