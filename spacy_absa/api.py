"""The pipeline's public names. Importing this also fills spaCy's registries, so the entry points
name it.
"""

# ruff: noqa: F401

from . import models, training
from .analysis import analyze
from .drawing import draw_aspects, draw_attention
from .extensions import register_extensions
from .given import make_doc
from .lang import Absa
from .pipeline.aspect_matrix import make_aspect_matrix
from .pipeline.codeswitch_emotion import make_codeswitch_emotion
from .pipeline.encoder import make_encoder
from .pipeline.extractors import make_extractor
from .pipeline.mwgat_aspect import make_mwgat_aspect
from .pipeline.opinion_linker import make_opinion_linker
from .pipeline.topic_sentiment import make_topic_sentiment
from .results import AspectSentiment, CategorySentiment, Emotions, Opinion, Sentiment, Topic
