"""Aspect sentiment in Chinese and English, for spaCy.

Names are imported on first use, so that the `absa` command starts without spaCy or torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403
    from .jobs.frames import analyze_frame
    from .jobs.spark import analyze_spark
    from .records import (
        AspectRecord,
        CategoryPolarity,
        CategoryRecord,
        EmotionsRecord,
        Kind,
        OpinionRecord,
        Polarity,
        Record,
        TextLanguage,
        TopicRecord,
        Verdict,
    )

    __version__: str

__all__ = [  # noqa: F405
    "AspectRecord",
    "AspectSentiment",
    "CategoryPolarity",
    "CategoryRecord",
    "CategorySentiment",
    "Emotions",
    "EmotionsRecord",
    "Kind",
    "MixedTokenizer",
    "Opinion",
    "OpinionRecord",
    "Polarity",
    "Record",
    "Sentiment",
    "TextLanguage",
    "Topic",
    "TopicRecord",
    "Verdict",
    "analyze",
    "analyze_frame",
    "analyze_spark",
    "draw_aspects",
    "draw_attention",
    "make_doc",
    "register_extensions",
]
_MODULES = {"analyze_frame": ".jobs.frames", "analyze_spark": ".jobs.spark"}

if not TYPE_CHECKING:  # A type checker would take any misspelled name for one of these.

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("importlib.metadata").version("absa-zh-en")
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if hasattr(records := import_module(".records", __name__), name):
            return getattr(records, name)
        return getattr(import_module(_MODULES.get(name, ".api"), __name__), name)


def __dir__() -> list[str]:
    return __all__
