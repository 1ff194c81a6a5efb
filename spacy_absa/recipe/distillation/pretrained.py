"""Starting the encoder from a pretrained model with XLM-R's vocabulary and BERT's layers."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import regex
import safetensors.torch
import srsly
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model
from torch import Tensor

from ...gold.examples import Reader
from ...kernels.int8 import quantize_rows
from ...lang.scripts import HAN, fold
from ...layers.encoder import Encoder
from ...models.encoder import build_encoder, set_pieces
from ...models.pieces import SPECIAL_PIECES, WORD_START, Pieces
from ...models.windows import make_chunks
from .pruning import narrow

FILES = ("config.json", "tokenizer.json", "model.safetensors")
_SINGLE_SYMBOL = regex.compile(r"▁?[\p{Latin}\p{Common}\p{Inherited}]")
_LAYER_NAMES = {
    "attention_out": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "ffn_in": "intermediate.dense",
    "ffn_out": "output.dense",
    "ffn_norm": "output.LayerNorm",
}


def create_pruned_encoder(
    name: str,
    corpus: Reader,
    revision: str | None = None,
    n_pieces: int = 50_000,
    vocabulary_texts: int = 30_000,
    fitting_texts: int = 1200,
    standardise: bool = False,
) -> Callable[[Model[Any, Any], Language], None]:
    """Prune a model, named by its folder or on the Hugging Face Hub, to the encoder's config.

    `standardise` gives each dimension of its vectors a mean of 0 and a variance of 1.
    """

    def load(model: Model[Any, Any], nlp: Language) -> None:
        config_file, tokenizer_file, weights_file = (fetch(name, file, revision) for file in FILES)
        docs = [example.predicted for example in islice(corpus(nlp), vocabulary_texts)]
        vocabulary = srsly.read_json(tokenizer_file)["model"]
        if vocabulary.get("type", "Unigram") != "Unigram":
            raise ValueError(f"{name} has a {vocabulary['type']} vocabulary; expected Unigram.")
        words = {token.text for doc in docs for token in doc}
        pieces, rows = choose_pieces(vocabulary["vocab"], words, n_pieces)
        shim = set_pieces(model, pieces)
        assert isinstance(shim.module, Encoder)
        full = load_full(srsly.read_json(config_file), weights_file, rows, shim.settings)
        _prune(full.to(shim.device), shim.module, pieces, docs[:fitting_texts], standardise)

    return load


def embed_words(nlp: Language, name: str, revision: str | None, words: Sequence[str]) -> Any:
    """The whole pretrained model's vector for each word or phrase, (words, width)."""
    config = srsly.read_json(fetch(name, FILES[0], revision))
    width, heads = config["hidden_size"], config["num_attention_heads"]
    sizes = {"depth": config["num_hidden_layers"], "ffn_width": config["intermediate_size"]}
    model = build_encoder(width=width, heads=heads, head_width=width // heads, int8=False, **sizes)
    examples = [Example(doc, doc) for doc in map(nlp.make_doc, words)]
    create_pruned_encoder(name, lambda _: iter(examples), revision, 0, len(words), 1)(model, nlp)
    return np.stack([tokens.mean(axis=0) for tokens in model.predict([eg.x for eg in examples])])


def choose_pieces(
    vocabulary: list[tuple[str, float]], words: Iterable[str], size: int
) -> tuple[Pieces, list[int]]:
    """Fold and prune a vocabulary. Return it, and each piece's row in the original.

    Every Han piece, emoji and symbol stays, and so does every piece that the words use. The
    likeliest other ASCII pieces fill it up to `size`.
    """
    # Of pieces that fold alike, the one already in folded form wins, and then the likeliest.
    ranked = sorted(enumerate(vocabulary), key=lambda e: (fold(e[1][0]) != e[1][0], -e[1][1]))
    rows: dict[str, int] = {}
    for row, (piece, score) in ranked:
        if score < 0:  # Special pieces have a score of 0.
            rows.setdefault(fold(piece), row)
    original = {piece: row for row, (piece, _) in enumerate(vocabulary)}
    names = [*SPECIAL_PIECES, *rows]
    rows |= {piece: original[piece] for piece in SPECIAL_PIECES}
    # Text must never spell a special piece, so those get a score that no path would choose.
    scores = {p: -1e4 if p in SPECIAL_PIECES else vocabulary[rows[p]][1] for p in names}

    everything = Pieces(scores.items())
    kept = {names[i] for word in words for i in everything.of_word(word)} | {*SPECIAL_PIECES}
    kept |= {piece for piece in names if HAN.match(piece) or _SINGLE_SYMBOL.fullmatch(piece)}
    spare = [p for p in names if p not in kept and p.removeprefix(WORD_START).isascii()]
    kept.update(sorted(spare, key=lambda piece: -scores[piece])[: max(0, size - len(kept))])
    chosen = [piece for piece in names if piece in kept]
    return Pieces((piece, scores[piece]) for piece in chosen), [rows[piece] for piece in chosen]


def fetch(name: str, file: str, revision: str | None) -> Path:
    if Path(name).is_dir():
        return Path(name, file)
    from huggingface_hub import hf_hub_download  # Slow to import, and only training needs it.

    return Path(hf_hub_download(name, file, revision=revision))


def load_full(
    config: dict[str, Any], weights_file: Path, rows: list[int], settings: dict[str, Any]
) -> Encoder:
    """The pretrained model's first layers at their full width, with the chosen pieces."""
    width, heads = config["hidden_size"], config["num_attention_heads"]
    limits = {
        "heads": heads,
        "ffn_width": config["intermediate_size"],
        "depth": config["num_hidden_layers"],
    }
    if (settings["width"], settings["head_width"]) != (width, width // heads) or any(
        settings[name] > limit for name, limit in limits.items()
    ):
        raise ValueError(
            f"The encoder cannot be pruned from this model. Expected width = {width}, head_width = "
            f"{width // heads} and at most {limits}, but the config has {settings}."
        )
    source = {
        name.removeprefix("roberta.").removeprefix("bert."): tensor
        for name, tensor in safetensors.torch.load_file(weights_file).items()
    }

    def get(name: str) -> Tensor:
        return source[name].float()

    first = config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
    positions = get("embeddings.position_embeddings.weight")[
        first : first + settings["n_positions"]
    ]
    values, scales = quantize_rows(source["embeddings.word_embeddings.weight"][rows].float(), 127)
    state = {
        "embeddings.pieces": values,
        "embeddings.piece_scales": scales,
        "embeddings.positions": positions + get("embeddings.token_type_embeddings.weight")[0],
    }
    for part in ("weight", "bias"):
        state[f"embeddings.norm.{part}"] = get(f"embeddings.LayerNorm.{part}")
        for i in range(settings["depth"]):
            theirs = f"encoder.layer.{i}"
            qkv = [get(f"{theirs}.attention.self.{x}.{part}") for x in ("query", "key", "value")]
            state[f"layers.{i}.qkv.{part}"] = torch.cat(qkv)
            for ours, name in _LAYER_NAMES.items():
                state[f"layers.{i}.{ours}.{part}"] = get(f"{theirs}.{name}.{part}")
    sizes = settings | limits | {"depth": settings["depth"]}
    full = Encoder(**sizes, n_pieces=len(rows), int8=False)
    full.load_state_dict(full.state_dict() | state)
    return full.eval()


@torch.no_grad()
def _prune(
    full: Encoder, small: Encoder, pieces: Pieces, docs: list[Doc], standardise: bool
) -> None:
    batch = pieces.of_docs(docs)
    window = len(full.embeddings.positions) - 1
    (chunk,) = make_chunks(batch, window=window, max_pieces=4 * len(batch.ids))
    device = full.embeddings.positions.device
    inputs = [torch.as_tensor(a, device=device) for a in (chunk.ids, chunk.positions, chunk.shapes)]
    if [p.shape for p in full.parameters()] == [p.shape for p in small.parameters()]:
        small.load_state_dict(full.state_dict())
    else:
        small.embeddings.load_state_dict(full.embeddings.state_dict())
        narrow(full, small, full.embeddings(*inputs), chunk.runs)
    if standardise:
        spread, mean = torch.std_mean(small(*inputs, chunk.runs)[inputs[1] > 0], dim=0)
        last: Any = small.layers[-1]
        last.ffn_norm.weight.div_(spread)
        last.ffn_norm.bias.sub_(mean).div_(spread)
    small.eval()
