"""Fine-tuning a pipeline with spaCy's training loop."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import logger
from thinc.api import Config

from ..corpora.prepare import leak_key
from ..corpora.record import Record
from ..models.encoder import get_shim
from ..pipeline import AspectMatrix, MWGATAspect, OpinionLinker, SpanExtractor
from ..pipeline.aspect_matrix import category_of
from ..pipeline.gold import aligned_spans
from ..pipeline.release import releasers
from ..results import ASPECTS, NOT_MENTIONED, OPINIONS
from ..tables.cells import InputError, name_key
from ..training.calibration import calibrate_head
from ..training.corpus import from_text, from_texts
from ..training.export import export_pipeline
from .scoring import aspect_finders

LEAST_TEXTS, MAX_CHARACTERS = 20, 4_000_000
HELD_OUT_SHARE, LEAST_HELD_OUT, MOST_HELD_OUT = 0.15, 5, 500
CHECKPOINTS = 4


@dataclass(frozen=True)
class Tuning:
    """`folder` gets the config, the labels as DocBins, and spaCy's checkpoints."""

    base: str
    folder: Path
    epochs: int
    seed: int
    user_dictionary: Path | None = None


def hold_out(docs: Sequence[Doc], seed: int) -> tuple[list[Doc], list[Doc]]:
    """Texts that differ only in case, spaces or punctuation stay on one side."""
    keys = [leak_key(doc.text) for doc in docs]
    distinct = sorted({*keys})
    if len(distinct) < LEAST_TEXTS:
        raise InputError(f"Fine-tuning needs {LEAST_TEXTS} texts or more, but got {len(distinct)}.")
    size = min(max(round(HELD_OUT_SHARE * len(distinct)), LEAST_HELD_OUT), MOST_HELD_OUT)
    pairs = [*zip(docs, keys, strict=True)]
    # One text of each category is always trained on.
    kept = {category_of(c): key for doc, key in pairs for c in doc.cats if NOT_MENTIONED not in c}
    Random(seed).shuffle(distinct)
    held = {*[key for key in distinct if key not in kept.values()][:size]}
    if not any(doc.spans[ASPECTS] for doc, key in pairs if key in held):
        raise InputError("No held-out text has an aspect. Label more, or try another --seed.")
    return [doc for doc, key in pairs if key not in held], [
        doc for doc, key in pairs if key in held
    ]


def check_size(records: Sequence[Record]) -> None:
    if (size := sum(len(record.text) for record in records)) > MAX_CHARACTERS:
        raise InputError(
            f"The texts have {size:,} characters, and fine-tuning takes {MAX_CHARACTERS:,}, as it "
            "keeps their vectors in memory. Use `absa convert` and `spacy train` for more."
        )


def with_known_categories(nlp: Language, records: Sequence[Record]) -> list[Record]:
    """Spell each category in one way: the pipeline's own, where it has it in either language."""
    names: dict[str, str] = {}
    for _, matrix in nlp.pipeline:
        if isinstance(matrix, AspectMatrix):
            for name, chinese in matrix.chinese_names.items():
                names |= {name_key(chinese): name, name_key(name): name}

    def spelled(name: str) -> str:
        return names.setdefault(name_key(name), name)

    return [
        replace(r, mentions=tuple(m._replace(category=spelled(m.category)) for m in r.mentions))
        for r in records
    ]


def unfindable_terms(nlp: Language, docs: Sequence[Doc]) -> list[str]:
    return [
        gold.text
        for finder in aspect_finders(nlp)
        for doc in docs
        for gold, span in aligned_spans(from_text(nlp, doc), ASPECTS)
        if span.text != gold.text or len(span) > get_shim(finder.model).settings["max_length"]
    ]


def _learners(nlp: Language, docs: Sequence[Doc]) -> list[str]:
    """The components that these labels teach."""

    def learns(head: object) -> bool:
        if isinstance(head, SpanExtractor):
            return any(doc.spans.get(head.spans_key) for doc in docs)
        if isinstance(head, OpinionLinker):
            return any(doc.spans.get(OPINIONS) for doc in docs)
        return any(doc.cats for doc in docs) if isinstance(head, AspectMatrix) else False

    if not any(isinstance(head, MWGATAspect) for _, head in nlp.pipeline):
        raise InputError(f"The pipeline has no mwgat_aspect to fine-tune: {nlp.pipe_names}.")
    return [name for name, head in nlp.pipeline if isinstance(head, MWGATAspect) or learns(head)]


def write_config(nlp: Language, tuning: Tuning, docs: list[Doc], held: list[Doc]) -> Config:
    config = spacy.util.load_config(Path(__file__).with_name("finetune.cfg"))
    files = {"train": tuning.folder / "train.spacy", "dev": tuning.folder / "dev.spacy"}
    for path, some in zip(files.values(), (docs, held), strict=True):
        DocBin(docs=some).to_disk(path)
    learners = _learners(nlp, docs)
    # A few labels need more passes than many do.
    batches = len(docs) / config["training"]["batcher"]["size"]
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
    config.to_disk(tuning.folder / "config.cfg", interpolate=False)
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
    frozen = nlp.config["training"]["frozen_components"]
    with nlp.select_pipes(disable=releasers(nlp)):
        examples = from_texts(nlp, held)
    head: Any
    for component, head in nlp.pipeline:
        if isinstance(head, MWGATAspect | AspectMatrix) and component not in frozen:
            get_shim(head.model).anchor = None
            for (copy, _), places in head.alike(held).items():
                calibrate_head(head, [examples[i] for i in places], biases=False, copy=copy)
    export_pipeline(nlp, output, name=name, description="Aspect sentiment, fine-tuned.")
