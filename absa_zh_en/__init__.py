"""The trained pipeline. `spacy.load("absa_zh_en")` calls `load`."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import get_model_meta, load_model_from_path

import spacy_absa.api  # noqa: F401 (registers the language and the components)

__version__: str = get_model_meta(Path(__file__).parent)["version"]


def load(**overrides: Any) -> Language:
    return load_model_from_path(Path(__file__).parent, **overrides)
