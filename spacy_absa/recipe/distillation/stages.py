"""Configs for the stages that `spacy train` runs, each from the pipeline that the last saved."""

from pathlib import Path

from thinc.api import Config


def continued_config(config: Config, pipeline: Path) -> Config:
    """`config` with every component sourced from `pipeline`."""
    continued = config.copy()
    continued["components"] = {name: {"source": str(pipeline)} for name in config["components"]}
    # The tokenizer cannot be sourced, and nor can the vectors, so their settings stay.
    kept = config.get("initialize", {}).keys() & {"tokenizer", "vectors"}
    continued["initialize"] = {name: config["initialize"][name] for name in sorted(kept)}
    return continued
