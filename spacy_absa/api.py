"""The pipeline's public names. Importing this also fills spaCy's registries."""

# ruff: noqa: F401

from . import models, pipeline
from .analysis import analyze
from .drawing import draw_aspects, draw_attention
from .extensions import register_extensions
from .given import make_doc
from .lang import Absa, MixedTokenizer
from .results import AspectSentiment, CategorySentiment, Emotions, Opinion, Sentiment, Topic
