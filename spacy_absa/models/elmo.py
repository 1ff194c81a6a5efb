"""ELMo as token features."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor, nn

from ..lang.scripts import fold
from ..layers.elmo import ELMo
from .encoder import Tok2VecModel, as_features, get_shim
from .shim import TorchShim

# Control characters that mark where a word, and a text, start and end.
WORD_START, WORD_END, TEXT_START, TEXT_END = "\x01\x04\x02\x03"


def spell(texts: Sequence[Sequence[str]], device: torch.device) -> dict[str, Tensor]:
    """ELMo's inputs for texts of words, with a mark put before and after each text."""
    places: dict[str, int] = {}
    marked = (word for text in texts for word in (TEXT_START, *text, TEXT_END))
    words = [places.setdefault(word, len(places)) for word in marked]
    spellings = [f"{WORD_START}{fold(word)}{WORD_END}" for word in places]
    inputs = {
        "code_points": list(map(ord, "".join(spellings))),
        "word_lengths": list(map(len, spellings)),
        "words": words,
        "lengths": [len(text) + 2 for text in texts],
    }
    return {name: torch.tensor(values, device=device) for name, values in inputs.items()}


@registry.architectures("spacy_absa.ELMo.v1")
def build_elmo(weights: str) -> Tok2VecModel:
    """`weights` is a pretrained file. Only initialising reads it: a pipeline saves its own copy."""
    return Model(
        "elmo",
        _forward,
        init=partial(_init, weights=Path(weights)),
        dims={"nO": None},
        shims=[TorchShim(ELMo, {})],
    )


def _init(model: Tok2VecModel, X: Any = None, Y: Any = None, *, weights: Path) -> None:
    if not weights.is_file():
        raise ValueError(f"No ELMo weights at {weights}. Run the project's `elmo` command first.")
    model.set_dim("nO", get_shim(model).from_bytes(weights.read_bytes()).sizes["width"])


def _forward(
    model: Tok2VecModel, docs: list[Doc], is_train: bool
) -> tuple[list[Floats2d], Callable[[list[Floats2d]], list[Doc]]]:
    shim = get_shim(model)
    inputs = spell([[token.text for token in doc] for doc in docs], shim.device)
    lengths = [len(doc) for doc in docs]
    marks_before = np.repeat(2 * np.arange(len(docs)) + 1, lengths)
    rows = torch.as_tensor(np.arange(sum(lengths)) + marks_before, device=shim.device)

    def encode(elmo: nn.Module) -> Tensor:
        return elmo(**inputs).index_select(0, rows)

    return as_features(model, shim.run(encode, is_train=is_train), docs)
