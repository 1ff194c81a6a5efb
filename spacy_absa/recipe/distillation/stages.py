"""Configs for the stages of training, each from the pipeline that the last saved."""

from pathlib import Path

from spacy.util import load_config
from thinc.api import Config


def continued_config(config: Config, pipeline: Path) -> Config:
    """`config`, with every component that `pipeline` has sourced from it."""
    continued, saved = config.copy(), load_config(pipeline / "config.cfg")["components"]
    continued["components"] = {
        name: {"source": str(pipeline.resolve())} if name in saved else block
        for name, block in continued["components"].items()
    }
    # The tokenizer cannot be sourced, and nor can the vectors, so their settings stay.
    blocks = continued.get("initialize", {})
    kept = {name: blocks[name] for name in ("tokenizer", "vectors") if name in blocks}
    new = {name: block for name, block in blocks.get("components", {}).items() if name not in saved}
    continued["initialize"] = kept | {"components": new}
    return continued
