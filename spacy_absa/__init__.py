"""Aspect sentiment in Chinese and English, for spaCy.

Names are imported on first use, so that the `absa` command starts without spaCy or torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403
    from .jobs.frames import analyze_frame
    from .jobs.spark import analyze_spark

__all__ = [  # noqa: F405
    "AspectSentiment",
    "CategorySentiment",
    "Emotions",
    "Opinion",
    "Sentiment",
    "Topic",
    "analyze",
    "analyze_frame",
    "analyze_spark",
    "draw_aspects",
    "draw_attention",
    "make_doc",
    "register_extensions",
]
_MODULES = {"analyze_frame": ".jobs.frames", "analyze_spark": ".jobs.spark"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES.get(name, ".api"), __name__), name)


def __dir__() -> list[str]:
    return __all__
