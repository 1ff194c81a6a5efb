"""The saved form of a module: safetensors, with a header of our own."""

import json
import zlib
from typing import Any

import safetensors.torch
from safetensors import SafetensorError
from torch import Tensor, nn

from ..kernels.int8 import Int8Linear

FORMAT_VERSION = 1
_FACTORS = ("int8", "row_scales", "column_scales")
_DAMAGED = "The saved weights are damaged. Install or copy the pipeline again."


def dump_weights(module: nn.Module, header: dict[str, Any], *, compress: bool) -> bytes:
    """With `compress`, int8 layers keep only the integers that they predict with."""
    tensors = dict(module.state_dict())
    for name, layer in module.named_modules():
        if compress and isinstance(layer, Int8Linear) and layer.has_ranges:
            del tensors[f"{name}.weight"]
            names = [f"{name}.weight.{factor}" for factor in _FACTORS]
            tensors.update(zip(names, _factors(layer), strict=True))
    tensors = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    header = header | {"format_version": FORMAT_VERSION, "crc32": _checksum(tensors)}
    return safetensors.torch.save(tensors, metadata={"spacy_absa": json.dumps(header)})


def _factors(layer: Int8Linear) -> tuple[Tensor, Tensor, Tensor]:
    """Scales that were worked out again would differ in their last bit, and move the answers."""
    values, rows, columns = (factor.cpu() for factor in layer.compressed_weight())
    loaded = layer.loaded_scales
    if loaded is not None and (values * loaded * columns).equal(layer.weight.cpu()):
        return values, loaded, columns
    return values, rows, columns


def read_header(data: bytes) -> dict[str, Any]:
    # safetensors reads metadata only from a file, not from bytes.
    size = int.from_bytes(data[:8], "little")
    try:
        header = json.loads(json.loads(data[8 : 8 + size])["__metadata__"]["spacy_absa"])
    except (ValueError, KeyError) as error:
        raise ValueError(_DAMAGED) from error
    if header["format_version"] != FORMAT_VERSION:
        raise ValueError(
            f"The weights have format version {header['format_version']}, and this release reads "
            f"version {FORMAT_VERSION}. Upgrade absa-zh-en."
        )
    return header


def load_weights(module: nn.Module, data: bytes) -> None:
    try:
        tensors = safetensors.torch.load(data)
    except SafetensorError as error:
        raise ValueError(_DAMAGED) from error
    if _checksum(tensors) != read_header(data)["crc32"]:
        raise ValueError(_DAMAGED)
    layers = dict(module.named_modules())
    for name in [name.removesuffix(".int8") for name in tensors if name.endswith(".int8")]:
        values, rows, columns = (tensors.pop(f"{name}.{factor}") for factor in _FACTORS)
        tensors[name] = values * rows * columns
        if isinstance(layer := layers.get(name.removesuffix(".weight")), Int8Linear):
            layer.loaded_scales = rows
    try:
        module.load_state_dict(tensors)
    except RuntimeError as error:
        raise ValueError(f"The weights don't match the config. {error}") from error


def _checksum(tensors: dict[str, Tensor]) -> int:
    checksum = 0
    for name in sorted(tensors):
        checksum = zlib.crc32(tensors[name].numpy().data, checksum)
    return checksum
