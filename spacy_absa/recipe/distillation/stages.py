"""The stages of the shipped pipeline's training. Each starts from what the last one saved."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import srsly
import torch
from spacy.language import Language
from spacy.util import fix_random_seed, registry
from thinc.api import Config
from torch.utils.data import DataLoader

from ..augmentation.pool import create_shipped_categories
from ..corpora.scheme import Scheme
from .lessons import Lessons
from .network import Network
from .questions import Questions
from .teaching import Settings, teach


def teach_pipeline(
    nlp: Language, teacher: Language | None, device: torch.device, echo: Callable[[str], None]
) -> None:
    """Train the torch layers as the config's [teaching] block says, and set the categories."""
    if teacher and _reading(teacher) != _reading(nlp):
        raise ValueError(
            "The teacher has other pieces, topics or labels. Start both on one corpus."
        )
    config = nlp.config.interpolate()
    fix_random_seed(config["system"]["seed"])
    options: dict[str, Any] = {**config["teaching"]}
    pool = registry.resolve({"pool": options.pop("corpus")})["pool"]
    scheme = Scheme.load(Path(config["paths"]["categories"]))
    families = srsly.read_json(pool.lexicon)["families"]
    questions = Questions(scheme, families, options.pop("families"))
    lessons = Lessons(nlp, pool, questions, options.pop("texts"))
    _ = pool.stocks  # Read once, before the workers fork.
    gc.freeze()  # Or the collector would walk every record again, in each process.
    batches = iter(DataLoader(lessons, None, num_workers=options.pop("workers")))

    student, taught = Network(nlp).to(device), Network(teacher).to(device) if teacher else None
    torch.set_float32_matmul_precision("high" if device.type == "cuda" else "highest")
    teach(student, taught, batches, Settings(**options), echo)
    student.cpu().eval()
    create_shipped_categories(config["paths"]["categories"])(nlp)


def _reading(nlp: Any) -> list[Any]:
    """What must match for two pipelines to learn from the same arrays."""
    pieces, topics = (
        nlp.get_pipe("encoder").model.attrs["pieces"],
        nlp.get_pipe("topic_sentiment").topics,
    )
    return [
        [piece for piece, _ in pieces.entries],
        topics.to_bytes(),
        nlp.get_pipe("syntax_probe").labels,
    ]


def continued_config(config: Config, pipeline: Path) -> Config:
    """`config` with every component sourced from `pipeline`."""
    continued = config.copy()
    continued["components"] = {name: {"source": str(pipeline)} for name in config["components"]}
    # The tokenizer cannot be sourced, and nor can the vectors, so their settings stay.
    kept = config.get("initialize", {}).keys() & {"tokenizer", "vectors"}
    continued["initialize"] = {name: config["initialize"][name] for name in sorted(kept)}
    return continued
