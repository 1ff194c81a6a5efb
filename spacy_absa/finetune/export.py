"""Saving a trained pipeline in the form that ships."""

from importlib.metadata import metadata
from pathlib import Path

from spacy.language import Language
from spacy.util import CONFIG_SECTION_ORDER, load_model_from_config

from ..lang.meta import DISTRIBUTION, SHIPPED_NAME, update_meta
from ..models.shim import TorchShim

SHIPPED_LICENCE = "See the training data's terms in MODEL_CARD.md of absa-zh-en, whose code is MIT."


def export_shipped(nlp: Language, output: Path) -> None:
    """The one pipeline that is saved under our own name."""
    about = metadata(DISTRIBUTION)["Summary"]
    export_pipeline(nlp, output, description=about, license=SHIPPED_LICENCE)
    update_meta(output, name=SHIPPED_NAME, requirements=[])


def export_pipeline(nlp: Language, output: Path, **meta: str) -> None:
    """Store the encoder as int8, and leave out the probe and the words that training has met."""
    if nlp.has_pipe("syntax_probe"):
        nlp.remove_pipe("syntax_probe")
        nlp.config["training"]["frozen_components"].remove("syntax_probe")
    # nlp.resume_training() can't resolve variables.
    nlp.config["training"] = nlp.config.interpolate()["training"]
    fresh = forgetting_words(nlp)
    fresh.meta.update(version=metadata(DISTRIBUTION)["Version"], license=nlp.meta["license"])
    fresh.meta.update(meta)
    for _, component in fresh.components:
        for node in component.model.walk() if hasattr(component, "model") else ():
            for shim in node.shims:
                if isinstance(shim, TorchShim):
                    shim.compressed = True
    for section in sorted(fresh.config, key=[*CONFIG_SECTION_ORDER, *fresh.config].index):
        fresh.config[section] = fresh.config.pop(section)
    fresh.to_disk(output)


def forgetting_words(nlp: Language) -> Language:
    """A copy without the words that it has read, or its meta, which has a checkpoint's scores."""
    fresh = load_model_from_config(nlp.config)
    if nlp.vocab.vectors.n_keys:
        fresh.vocab.vectors.from_bytes(nlp.vocab.vectors.to_bytes(exclude=["strings"]))
    return fresh.from_bytes(nlp.to_bytes(exclude=["vocab"]), exclude=["vocab", "meta"])
