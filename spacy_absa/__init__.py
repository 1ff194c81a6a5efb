"""Aspect sentiment in Chinese and English, for spaCy."""

from . import lang, models, pipeline, training  # noqa: F401 (they fill spaCy's registries)
from .attention import draw_attention
from .extensions import register_extensions
from .given import make_doc
from .results import AspectSentiment, CategorySentiment, Emotions, Opinion, Sentiment, Topic

__all__ = [
    "AspectSentiment",
    "CategorySentiment",
    "Emotions",
    "Opinion",
    "Sentiment",
    "Topic",
    "draw_attention",
    "make_doc",
    "register_extensions",
]
