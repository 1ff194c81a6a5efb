"""Saving a trained pipeline in the form that ships."""

import shutil
from pathlib import Path

from spacy.language import Language
from spacy.util import load_model_from_config

from ..models.shim import TorchShim


def export_pipeline(nlp: Language, output: Path) -> None:
    """Store the encoder as int8, and leave out the words that training put in the vocabulary."""
    if output.exists() and any(output.iterdir()) and not (output / "config.cfg").is_file():
        raise ValueError(f"{output} is not empty and holds no pipeline, so it is not replaced.")
    # Scores of a checkpoint on a dev sample would pass for the pipeline's own.
    meta = {key: value for key, value in nlp.meta.items() if key != "performance"}
    fresh = load_model_from_config(nlp.config, meta=meta)
    fresh.from_bytes(nlp.to_bytes(exclude=["vocab"]), exclude=["vocab", "meta.json"])
    for _, component in fresh.components:
        for node in component.model.walk() if hasattr(component, "model") else ():
            for shim in node.shims:
                if isinstance(shim, TorchShim):
                    shim.compressed = True
    shutil.rmtree(output, ignore_errors=True)
    output.parent.mkdir(parents=True, exist_ok=True)
    fresh.to_disk(output)
