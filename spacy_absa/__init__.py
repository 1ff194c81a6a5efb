"""Aspect sentiment in Chinese and English, for spaCy."""

from . import lang, models, pipeline, training  # noqa: F401 (they fill spaCy's registries)
from .extensions import register_extensions
from .given import make_doc
from .results import AspectSentiment

__all__ = ["AspectSentiment", "make_doc", "register_extensions"]
