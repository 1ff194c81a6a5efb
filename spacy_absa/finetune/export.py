"""Saving a trained pipeline in the form that ships."""

from importlib.metadata import metadata
from pathlib import Path

from spacy.language import Language
from spacy.util import CONFIG_SECTION_ORDER, load_model_from_config

from ..models.shim import TorchShim


def export_pipeline(nlp: Language, output: Path, **meta: str) -> None:
    """Store the encoder as int8, and leave out the probe and the words that training has met."""
    if nlp.has_pipe("syntax_probe"):
        nlp.remove_pipe("syntax_probe")
        nlp.config["training"]["frozen_components"].remove("syntax_probe")
    # nlp.resume_training() can't resolve variables.
    nlp.config["training"] = nlp.config.interpolate()["training"]
    fresh = forgetting_words(nlp)
    package = metadata("absa-zh-en")
    fresh.meta.update(name="zh_en", version=package["Version"], description=package["Summary"])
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
