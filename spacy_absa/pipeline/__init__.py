"""The pipeline components. Importing them registers their factories and scorers."""

# ruff: noqa: F401

from . import cat_scorers, span_scorers, syntax_probe
from .aspect_matrix import AspectMatrix
from .codeswitch_emotion import CodeswitchEmotion
from .encoder import SharedEncoder
from .extractors import SpanExtractor
from .mwgat_aspect import MWGATAspect
from .opinion_linker import OpinionLinker
from .opinion_themes import ThemeClassifier
from .other_languages import other_languages
from .parser import make_parser
from .release import release_tensors
from .topic_sentiment import TopicSentiment
