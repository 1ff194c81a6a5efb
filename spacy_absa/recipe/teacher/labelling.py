"""Having a teacher label many texts, in a run that can stop and go on."""

import time
from collections.abc import Callable, Iterator
from itertools import chain, zip_longest
from pathlib import Path

import regex
from spacy.util import minibatch

from ..corpora import feedback
from ..corpora.feedback import FOLDER, Feedback, read_feedback, text_hash
from .teacher import Teacher

# Many short passages teach more than a few long ones.
MAX_BYTES, TEXTS_AT_ONCE, SAVING_SECONDS = 450, 256, 300
_UP_TO_A_STOP = regex.compile(r"(?s).*(?:[.!?](?=\s)|[。！？；\n])|.*[,，\s]|.*")


def opening(text: str) -> str:
    """As many whole sentences as fit, or failing that, clauses or words."""
    head = text.encode()[:MAX_BYTES].decode(errors="ignore")
    return text if head == text else (_UP_TO_A_STOP.findall(head)[0].rstrip() or head)


def waiting_texts(teacher: Teacher, mirror: Path) -> Iterator[tuple[str, str]]:
    """Each text that has no labels or answers yet, after its set's name. The sets take turns."""
    files = chain(FOLDER.glob("labels/*.xz"), FOLDER.glob("answers/*.xz"))
    done, sets = {row["hash"] for file in files for row in read_feedback(file)}, []
    for file in sorted(mirror.glob("train/*/texts.jsonl.xz")):
        texts = dict.fromkeys(row["text"] for row in read_feedback(file))
        ours = (t for t in texts if t.strip() and teacher.reads(t) and text_hash(t) not in done)
        sets.append([(file.parent.name, text) for text in ours])
    return filter(None, chain.from_iterable(zip_longest(*sets)))


def label_texts(
    teacher: Teacher, mirror: Path, minutes: float, echo: Callable[[str], None]
) -> None:
    """Add to assets/feedback/answers, until every text is there or the time is up."""
    start = saved = time.monotonic()
    new: dict[str, list[Feedback]] = {}
    for some in minibatch(waiting_texts(teacher, mirror), TEXTS_AT_ONCE):
        openings = [opening(text) for _, text in some]
        for (name, whole), text, said in zip(
            some, openings, teacher.answers(openings), strict=True
        ):
            new.setdefault(name, []).append(feedback.without_text({"text": text, **said}, whole))
        if minutes and time.monotonic() > start + 60 * minutes:
            break
        if time.monotonic() > saved + SAVING_SECONDS:
            _add(new, teacher.language, echo)
            saved = time.monotonic()
    _add(new, teacher.language, echo)


def _add(new: dict[str, list[Feedback]], language: str, echo: Callable[[str], None]) -> None:
    """Each teacher has files of its own, so that both can run at once."""
    for name, answers in new.items():
        file = FOLDER / "answers" / f"{name}.{language}.jsonl.xz"
        feedback.write_feedback(file, chain(read_feedback(file) if file.exists() else (), answers))
    echo(f"Saved the answers to {sum(map(len, new.values())):,} more texts.")
    new.clear()
