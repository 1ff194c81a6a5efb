"""BERT-base as the published models run it, and as a careful engineer would."""

import os
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from spacy.util import minibatch

from spacy_absa.errors import import_extra
from spacy_absa.gold.labelled import Labelled

NAME = "google-bert/bert-base-uncased"
Runner = Callable[[list[Labelled]], None]


def _load(**options: Any) -> tuple[Any, Any]:
    transformers = import_extra("transformers", extra="benchmark")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model = transformers.AutoModel.from_pretrained(NAME, dtype=torch.float32, **options).eval()
    return transformers.AutoTokenizer.from_pretrained(NAME), model


def _batches(tokenizer: Any, inputs: list[Any], tensors: str) -> Iterator[Any]:
    """Length-sorted batches of 32."""
    encoded = tokenizer(inputs)
    rows = [dict(zip(encoded, row, strict=True)) for row in zip(*encoded.values(), strict=True)]
    for batch in minibatch(sorted(rows, key=lambda row: len(row["input_ids"])), 32):
        yield tokenizer.pad(batch, return_tensors=tensors)


def reference() -> Runner:
    """In fp32: a pass for each sentence, and a sentence-pair pass for each gold aspect."""
    tokenizer, model = _load()

    @torch.inference_mode()
    def run(records: list[Labelled]) -> None:
        pairs = [(r.text, r.text[start:end]) for r in records for start, end, _ in r.aspects or ()]
        for inputs in ([record.text for record in records], pairs):
            for batch in _batches(tokenizer, inputs, "pt"):
                model(**batch)

    return run


class _Vectors(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Any, attention_mask: Any, token_type_ids: Any) -> Any:
        return self.model(input_ids, attention_mask, token_type_ids).last_hidden_state


def int8_one_pass() -> Runner:
    """In ONNX Runtime, with fused layers and int8 weights, and no head."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    runtime, quantization, optimizer = (
        import_extra(f"onnxruntime{part}", extra="benchmark")
        for part in ("", ".quantization", ".transformers.optimizer")
    )
    tokenizer, model = _load(attn_implementation="eager", add_pooling_layer=False)
    example = dict(tokenizer(["Great soup", "Rude staff, too"], padding=True, return_tensors="pt"))
    names = ["input_ids", "attention_mask", "token_type_ids"]
    with TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The tracer warns of every shape that it reads.
        plain, fused, int8 = (str(Path(scratch, f"{step}.onnx")) for step in range(3))
        axes = {name: {0: "texts", 1: "pieces"} for name in names}
        inputs, model = tuple(example[name] for name in names), _Vectors(model).eval()
        torch.onnx.export(model, inputs, plain, input_names=names, dynamic_axes=axes, dynamo=False)
        optimizer.optimize_model(plain, "bert", 12, 768, opt_level=0).save_model_to_file(fused)
        quantization.quantize_dynamic(
            fused, int8, reduce_range=True, extra_options={"DefaultTensorType": 1}
        )
        options = runtime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        session = runtime.InferenceSession(int8, options)

    def run(records: list[Labelled]) -> None:
        for batch in _batches(tokenizer, [record.text for record in records], "np"):
            session.run(None, dict(batch))

    return run
