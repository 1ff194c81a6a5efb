"""The pipeline components."""

from .aspect_extractor import AspectExtractor
from .aspect_matrix import AspectMatrix
from .codeswitch_emotion import CodeswitchEmotion
from .encoder import SharedEncoder
from .mwgat_aspect import MWGATAspect
from .release import release_tensors
from .topic_sentiment import TopicSentiment

__all__ = [
    "AspectExtractor",
    "AspectMatrix",
    "CodeswitchEmotion",
    "MWGATAspect",
    "SharedEncoder",
    "TopicSentiment",
    "release_tensors",
]
