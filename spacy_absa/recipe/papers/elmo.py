"""Pretraining ELMo as a two-way language model."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import torch
from spacy.training.batchers import minibatch_by_words
from torch import Tensor, nn

from ...layers.elmo import ELMo
from ...models.elmo import TEXT_END, TEXT_START, WORD_END, WORD_START, spell
from ...models.shim import TorchShim

Text = Sequence[str]


@dataclass(frozen=True)
class Settings:
    """The [training] block of configs/papers/elmo.cfg."""

    seed: int
    n_words: int
    held_out: float
    epochs: int
    batch_words: int
    learn_rate: float


class LanguageModel(nn.Module):
    """Predicts the next word from the top forward state, and the last word from the backward one.

    Both use one adaptive softmax. Rare words share a class, and so do the two ends of a text.
    """

    def __init__(self, elmo: ELMo, texts: Sequence[Text], *, n_words: int, width: int) -> None:
        super().__init__()
        words = Counter(word for text in texts for word in text)
        common = [word for word, _ in words.most_common(n_words)]
        self.classes = {TEXT_START: 1, TEXT_END: 1} | {w: i + 2 for i, w in enumerate(common)}
        size = len(common) + 2
        cutoffs = sorted({max(size // 20, 1), max(size // 4, 1)})
        self.elmo = elmo
        self.output = nn.AdaptiveLogSoftmaxWithLoss(width // 2, size, cutoffs, 1.5, head_bias=True)

    def targets(self, texts: Sequence[Text]) -> Tensor:
        marked = (word for text in texts for word in (TEXT_START, *text, TEXT_END))
        return torch.tensor([self.classes.get(word, 0) for word in marked])

    def forward(self, texts: Sequence[Text]) -> Tensor:
        """The log probability of each word and each text's end, in each direction."""
        inputs = spell(texts, self.output.head.weight.device)
        forwards, backwards = self.elmo.layers(**inputs)[-1].chunk(2, dim=1)
        targets = self.targets(texts).to(forwards.device)
        numbers = torch.repeat_interleave(inputs["lengths"])
        rows = (numbers[:-1] == numbers[1:]).nonzero().squeeze(1)
        states = torch.cat([forwards.index_select(0, rows), backwards.index_select(0, rows + 1)])
        return self.output(states, torch.cat([targets[rows + 1], targets[rows]])).output


def pretrain_elmo(
    texts: Sequence[Text], sizes: dict[str, int], settings: Settings, log: Callable[[str], None]
) -> tuple[bytes, dict[str, float]]:
    """The weights, and the held-out perplexity beside a unigram model's."""
    torch.manual_seed(settings.seed)
    rng = Random(settings.seed)
    texts = rng.sample(texts, len(texts))
    cut = max(1, round(settings.held_out * len(texts)))
    held_out, train = texts[:cut], texts[cut:]

    characters = Counter(char for text in train for word in text for char in word)
    marks = {WORD_START, WORD_END, TEXT_START, TEXT_END}
    alphabet = sorted(marks | {char for char, count in characters.items() if count > 1})
    shim = TorchShim(ELMo, {})
    shim.build(n_chars=len(alphabet), **sizes)
    assert isinstance(shim.module, ELMo)
    shim.module.get_buffer("characters.alphabet").copy_(torch.tensor([*map(ord, alphabet)]))
    model = LanguageModel(shim.module, train, n_words=settings.n_words, width=sizes["width"])
    model.to(shim.device).train()  # cuDNN has no backward pass in eval mode.

    epochs = [list(_batches(train, settings.batch_words, rng)) for _ in range(settings.epochs)]
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), fused=True)
    steps, step = sum(map(len, epochs)), 0
    report = {
        "training_tokens": sum(map(len, train)),
        "unigram_perplexity": _unigram_perplexity(model, train, held_out),
    }
    for number, batches in enumerate(epochs, start=1):
        for batch in batches:
            step += 1
            rise, fall = step / (0.03 * steps), (steps + 1 - step) / steps
            optimizer.param_groups[0]["lr"] = settings.learn_rate * min(rise, fall)
            optimizer.zero_grad()
            model(batch).mean().neg().backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
        with torch.no_grad():
            found = torch.cat(
                [model(b) for b in _batches(held_out, settings.batch_words, Random(0))]
            )
        report["perplexity"] = math.exp(-found.mean())
        log(f"Epoch {number}: held-out perplexity {report['perplexity']:.1f}")
    return shim.to_bytes(), report


def _batches(texts: Sequence[Text], size: int, rng: Random) -> Iterator[list[Text]]:
    """Texts of like length, which need little padding."""
    ordered = sorted(texts, key=lambda text: (len(text), rng.random()))
    batches = list(minibatch_by_words(ordered, size, get_length=lambda text: len(text) + 2))
    yield from rng.sample(batches, len(batches))


def _unigram_perplexity(model: LanguageModel, train: Sequence[Text], test: Sequence[Text]) -> float:
    """Over the same classes, with add-one smoothing."""

    def count(texts: Sequence[Text]) -> Tensor:
        counts = model.targets(texts).bincount(minlength=model.output.n_classes).double()
        counts[1] /= 2  # Each direction predicts one of a text's two ends.
        return counts

    seen, asked = count(train) + 1, count(test)
    return math.exp(-(asked * (seen / seen.sum()).log()).sum() / asked.sum())
