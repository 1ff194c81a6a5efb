"""The lines that a report counts opinions under, and the vectors that place opinions among them."""

import base64
import csv
from pathlib import Path
from typing import Any, NamedTuple


class Theme(NamedTuple):
    name: str
    chinese: str
    kind: str
    category: str


def read_themes(path: Path) -> list[Theme]:
    """A table with tabs and a header, in the order of a Theme's fields."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [Theme(*row) for row in csv.reader(file, delimiter="\t") if row][1:]


def encode_vectors(vectors: Any) -> list[str]:
    """Each row's direction, as signed bytes in base64."""
    scaled = 127 * vectors / abs(vectors).max(axis=1, keepdims=True).clip(1e-9)
    return [base64.b64encode(row.tobytes()).decode() for row in scaled.round().astype("int8")]


def decode_vector(vector: str | None) -> memoryview:
    return memoryview(base64.b64decode(vector or "")).cast("b")
