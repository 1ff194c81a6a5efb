"""Fine-tuning a pipeline with spaCy's training loop."""

import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import logger
from thinc.api import Config

from ..gold.examples import from_texts
from ..gold.points import point_labels
from ..models.head import FROZEN
from ..pipeline import AspectMatrix, MWGATAspect, OpinionLinker, SpanExtractor, ThemeClassifier
from ..pipeline.base import LabelledHead
from ..pipeline.release import releasers
from ..results import MENTIONS, OPINIONS
from .calibration import calibrate_head
from .export import export_pipeline
from .folders import Folders
from .registered import learning_heads
from .rehearsal import rehearsed

CHECKPOINTS = 4


class Tuning(NamedTuple):
    base: str
    folders: Folders
    epochs: int
    seed: int
    complete: bool
    user_dictionary: Path | None = None


def _learners(nlp: Language, docs: Sequence[Doc]) -> list[str]:
    """The components that these labels teach."""

    def learns(head: object) -> bool:
        if isinstance(head, SpanExtractor):
            return any(doc.spans.get(head.spans_key) for doc in docs)
        if isinstance(head, OpinionLinker):
            return any(doc.spans.get(OPINIONS) for doc in docs)
        if isinstance(head, ThemeClassifier):
            points = (labels.values() for doc in docs for labels in point_labels(doc))
            return any(map(any, points)) or any(doc.spans.get(MENTIONS) for doc in docs)
        return any(doc.cats for doc in docs) if isinstance(head, AspectMatrix) else False

    return [name for name, head in nlp.pipeline if isinstance(head, MWGATAspect) or learns(head)]


def write_config(nlp: Language, tuning: Tuning, docs: list[Doc], held: list[Doc]) -> Config:
    config = spacy.util.load_config(Path(__file__).with_name("finetune.cfg"))
    files = {"train": tuning.folders.work / "train.spacy", "dev": tuning.folders.work / "dev.spacy"}
    for path, some in zip(files.values(), (docs, held), strict=True):
        DocBin(docs=some).to_disk(path)
    learners = _learners(nlp, docs)
    # A few labels need more passes than many do.
    size = len(docs) + len(rehearsed(nlp, docs, config["corpora"]["train"]["rehearsal"]))
    batches = size / config["training"]["batcher"]["size"]
    steps = CHECKPOINTS * math.ceil(tuning.epochs * max(batches, 6) ** 0.8 * 1.5 / CHECKPOINTS)
    paths = files | {"base": tuning.base, "user_dictionary": tuning.user_dictionary}
    metas = map(nlp.get_pipe_meta, nlp.pipe_names)
    names = (name for meta in metas for name in meta.default_score_weights or ())
    changes = {
        "paths": {name: path and str(path) for name, path in paths.items()},
        "system": {"seed": tuning.seed},
        "nlp": nlp.config["nlp"],
        "components": {name: {"source": "${paths.base}"} for name in nlp.component_names},
        "training": {
            "frozen_components": [name for name in nlp.component_names if name not in learners],
            "max_steps": steps,
            "eval_frequency": steps // CHECKPOINTS,
            "score_weights": dict.fromkeys(names) | {"aspect_f": 1.0},
        },
    }
    config = config.merge(changes)
    config.to_disk(tuning.folders.work / "config.cfg", interpolate=False)
    return config


def run_training(config: Config, folder: Path) -> tuple[Language, bool]:
    """The pipeline, and whether training ended. After Ctrl-C it is the best that was saved."""
    # spaCy warns that the encoder doesn't annotate, which the reader has done once and for all.
    logger.addFilter(quiet := lambda record: "W086" not in record.getMessage())
    nlp = init_nlp(config)
    logger.removeFilter(quiet)
    try:
        train(nlp, folder, stdout=io.StringIO())
    except KeyboardInterrupt:
        if not (folder / "model-best" / "meta.json").is_file():
            raise
        return spacy.load(folder / "model-best"), False
    return nlp, True


def save_calibrated(nlp: Language, held: Sequence[Doc], output: Path, name: str) -> None:
    """Only a temperature is fitted, which keeps the order of each head's classes."""
    with nlp.select_pipes(disable=releasers(nlp)):
        examples = from_texts(nlp, held)
    for head in learning_heads(nlp):
        head.model.get_ref("tok2vec").attrs.pop(FROZEN, None)
        for places in head.alike(held).values() if isinstance(head, LabelledHead) else ():
            calibrate_head(head, [examples[i] for i in places], biases=False)
    export_pipeline(nlp, output, name=name, description="Aspect sentiment, fine-tuned.")
