"""The form of a fine-tuned head."""

from copy import deepcopy

from spacy.tokens import Doc
from torch import nn

from ..lang.scripts import HAN
from .words import distinct_words


class PerScript(nn.ModuleList):
    """Two copies of a layer: one for texts with no Han character, and one for the rest.

    Tuning on one language then leaves the other's answers as they were.
    """

    def __init__(self, layer: nn.Module) -> None:
        super().__init__([layer, deepcopy(layer)])


def script_of(doc: Doc) -> int:
    return int(any(map(HAN.search, distinct_words([doc])[0])))


def copy_for(module: nn.Module, doc: Doc) -> nn.Module:
    return module[script_of(doc)] if isinstance(module, PerScript) else module
