"""Training in stages, each of which starts from the pipeline that the last one saved."""

from pathlib import Path

from thinc.api import Config


def continued_config(config: Config, pipeline: Path) -> Config:
    """`config` with every component sourced from `pipeline`, and nothing initialised anew."""
    continued = config.copy()
    continued["components"] = {name: {"source": str(pipeline)} for name in config["components"]}
    continued["initialize"] = {}
    return continued
