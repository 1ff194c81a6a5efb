"""Feedback with every point labelled, as docs/labelling.md describes it.

Other people's texts stay out of the repository. Our labels and the teacher's answers name a text
by its hash, and are joined to whichever texts are at hand.
"""

import hashlib
import lzma
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import orjson

FOLDER = Path("assets/feedback")
SENTIMENTS = ("negative", "neutral", "positive", "mixed")

# A `text`, and with labels its `sentiment`, `emotions` and `points`.
Feedback = dict[str, Any]


def read_feedback(path: Path) -> Iterator[Feedback]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rb") as lines:
        yield from map(orjson.loads, lines)


def write_feedback(path: Path, texts: Iterable[Feedback]) -> None:
    lines = b"".join(orjson.dumps(text, option=orjson.OPT_APPEND_NEWLINE) for text in texts)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_bytes(lzma.compress(lines))
    path.with_suffix(".part").replace(path)


def set_name(file: Path) -> str:
    return file.name.partition(".")[0]


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def without_text(labels: Feedback, whole: str) -> Feedback:
    """The form that is stored. The labelled text may be only the start of the whole one."""
    others = {key: value for key, value in labels.items() if key != "text"}
    return {"hash": text_hash(whole), "length": len(labels["text"]), **others}


def training_texts(mirror: Path | None) -> dict[str, str]:
    """By their hashes, the texts of a folder that has train/<set>/*.jsonl.xz."""
    files = sorted(mirror.glob("train/*/*.jsonl.xz")) if mirror else []
    return {text_hash(t["text"]): t["text"] for file in files for t in read_feedback(file)}


def stored(folder: Path, texts: Mapping[str, str], tell: Callable[[str], None]) -> list[Feedback]:
    """A folder's labels whose texts are known, each with its `text` and the `whole` of that."""
    found, lacking = [], []
    for file in sorted(folder.glob("*.jsonl.xz")):
        rows = [*read_feedback(file)]
        wholes = [(row, row.get("text") or texts.get(row["hash"])) for row in rows]
        known = [row | {"text": w[: row.get("length")], "whole": w} for row, w in wholes if w]
        found += known
        if len(known) < len(rows):
            lacking.append(f"{set_name(file)} ({len(rows) - len(known):,} of {len(rows):,})")
    if lacking:
        tell(f"Going on without these texts of {folder}, which are not here: {', '.join(lacking)}.")
    return found


def scored_sets(mirror: Path | None, split: str) -> dict[str, list[Feedback]]:
    files = sorted(mirror.glob(f"{split}/*/labelled.jsonl.xz")) if mirror else []
    return {file.parent.name: [*read_feedback(file)] for file in files}
