"""A saved pipeline's meta.json, from which `spacy package` makes a wheel."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

import srsly
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

DISTRIBUTION = "absa-zh-en"
SHIPPED_NAME, COPY_NAME = "zh_en", "zh_en_custom"


def update_meta(folder: Path, **changes: Any) -> None:
    srsly.write_json(folder / "meta.json", {**srsly.read_json(folder / "meta.json"), **changes})


def make_safe_to_package(folder: Path, meta: dict[str, Any]) -> None:
    """Its wheel needs ours, which holds the code, and under our name would replace it."""
    requirements = [*meta.get("requirements", ())]
    if not any(canonicalize_name(Requirement(each).name) == DISTRIBUTION for each in requirements):
        requirements.append(f"{DISTRIBUTION}>={version(DISTRIBUTION)}")
    name = COPY_NAME if meta["name"] == SHIPPED_NAME else meta["name"]
    update_meta(folder, name=name, requirements=requirements)
