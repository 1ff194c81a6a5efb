"""The pipeline components."""

from .aspect_extractor import AspectExtractor
from .encoder import SharedEncoder
from .mwgat_aspect import MWGATAspect
from .release import release_tensors

__all__ = ["AspectExtractor", "MWGATAspect", "SharedEncoder", "release_tensors"]
