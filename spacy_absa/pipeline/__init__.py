"""The pipeline components."""

from .aspect_matrix import AspectMatrix
from .codeswitch_emotion import CodeswitchEmotion
from .encoder import SharedEncoder
from .extractors import SpanExtractor
from .mwgat_aspect import MWGATAspect
from .opinion_linker import OpinionLinker
from .release import release_tensors
from .topic_sentiment import TopicSentiment

__all__ = [
    "AspectMatrix",
    "CodeswitchEmotion",
    "MWGATAspect",
    "OpinionLinker",
    "SharedEncoder",
    "SpanExtractor",
    "TopicSentiment",
    "release_tensors",
]
