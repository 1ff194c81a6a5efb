"""Training every torch layer of a pipeline together, from gold labels and from a teacher.

`spacy train` makes its batches in the process that trains, which leaves a GPU idle.
"""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ...layers.losses import Gold, cross_entropy
from ...models.shim import set_dropout
from .lessons import Lesson
from .network import Answers, Network


@dataclass(frozen=True)
class Settings:
    """The config's [teaching] block. docs/training.md explains it."""

    steps: int
    learn_rate: float
    dropout: float
    gold_weight: float
    state_weight: float
    temperature: float
    reports: int
    weights: Mapping[str, Mapping[str, float]]
    max_minutes: float = 0.0


def teach(
    student: Network,
    teacher: Network | None,
    lessons: Iterable[Lesson],
    settings: Settings,
    report: Callable[[str], None],
) -> None:
    """The learning rate rises for 6% of the steps, or of the time, and then falls to zero."""
    device = next(student.parameters()).device
    widths = [net.shims["encoder"].settings["width"] for net in (student, teacher or student)]
    bridge = nn.Linear(*widths).to(device)  # From the student's token vectors to the teacher's.
    groups = [(shim.module, shim.lr_scale) for shim in student.shims.values()] + [(bridge, 1.0)]
    optimizer = torch.optim.AdamW(
        [{"params": module.parameters(), "scale": scale} for module, scale in groups],
        betas=(0.9, 0.98),
        weight_decay=0.01,
        fused=True,
    )
    set_dropout(student, settings.dropout)
    student.train()
    start, reported, pieces = time.monotonic(), 0, 0
    for step, lesson in enumerate(lessons, start=1):
        minutes = (time.monotonic() - start) / 60
        done = max(step / settings.steps, minutes / (settings.max_minutes or torch.inf))
        for group in optimizer.param_groups:
            rise, fall = min(done, step / settings.steps * 2) / 0.06, (1 - done) / 0.94
            group["lr"] = settings.learn_rate * group["scale"] * max(0, min(rise, fall))
        with torch.no_grad():
            taught = teacher(lesson, propose=True) if teacher else None
        answers = student(lesson, taught and taught.spans)
        loss = _label_loss(lesson, answers, taught, settings)
        if taught:
            states = nn.functional.layer_norm(taught.tokens, taught.tokens.shape[1:])
            errors = (bridge(answers.tokens) - states).square().mean(dim=1).sum()
            loss = loss + settings.state_weight * errors
        loss = loss / len(lesson.texts)
        loss.backward()
        nn.utils.clip_grad_norm_(student.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        pieces += int(lesson.pieces_per_token.sum())
        if int(done * settings.reports) > reported:
            reported = int(done * settings.reports)
            report(f"Step {step}, {pieces:,} pieces, {minutes:.1f} min: loss {loss.item():.4f}")
        if done >= 1:
            break
    student.eval()


def _label_loss(
    lesson: Lesson, answers: Answers, taught: Answers | None, settings: Settings
) -> Tensor:
    losses, heat = [], settings.temperature
    for name, outputs in answers.outputs.items():
        for key, logits in outputs.items():
            gold = lesson.inputs[name].gold[key]
            loss = settings.gold_weight * cross_entropy(logits[: len(gold.truth)], gold)
            if taught:
                soft = taught.outputs[name][key] / heat
                is_choice = gold.known is None
                target = (
                    Gold(soft.softmax(-1)) if is_choice else Gold(soft.sigmoid(), soft.isfinite())
                )
                loss = loss + heat * cross_entropy(logits / heat, target)
            losses.append(settings.weights[name][key] * loss)
    return torch.stack(losses).sum()
