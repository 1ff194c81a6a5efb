"""From a pandas or Polars frame to the flat table."""

import math
from collections.abc import Sequence
from typing import Any, TypeVar

from spacy.language import Language

from ..analysis import analyze
from ..files.cells import cell_text, find_name, is_blank
from ..files.flat import COLUMNS, field_headers, flat_lines

Frame = TypeVar("Frame")


def analyze_frame(nlp: Language, frame: Frame, text_column: str | Sequence[str] = "text") -> Frame:
    """The flat table of a frame's texts, as the same kind of frame. Several columns are joined.

    The other columns keep their types, and a pandas frame its index. `row` counts from 0.
    """
    source: Any = frame
    libraries = {kind.__module__.partition(".")[0] for kind in type(frame).__mro__}
    if not libraries & {"pandas", "polars"} or not hasattr(type(frame), "to_numpy"):
        raise TypeError(f"Expected a pandas or Polars DataFrame, but got {type(frame).__name__}.")
    is_pandas = "pandas" in libraries
    labels = {str(label): label for label in source.columns}
    if len(labels) != len(source.columns):
        raise ValueError(f"Two of these columns have the same name: {[*source.columns]}")
    wanted = [text_column] if isinstance(text_column, str) else text_column
    chosen = [labels.pop(find_name(str(name), [*labels])) for name in wanted]
    columns = [source[label] for label in chosen]
    if is_pandas:
        columns = [column.astype(object).where(column.notna(), math.nan) for column in columns]
    parts = zip(*(map(cell_text, column.to_list()) for column in columns), strict=True)
    texts = ("\n".join(t for t in some if len(some) == 1 or not is_blank(t)) for some in parts)
    records = (record | {"row": i} for i, record in enumerate(analyze(nlp, texts)))
    lines = [cells for record in records for cells in flat_lines(record)]
    rows, headers = [cells[0] for cells in lines], field_headers(labels)
    if is_pandas:
        import pandas

        others = source[[*labels.values()]].iloc[rows].set_axis(headers, axis=1)
        types = {int: "Int64", float: "float64", str: "string"}
        ours = pandas.DataFrame(lines, columns=[*COLUMNS], dtype=object)
        ours = ours.astype({name: types[kind] for name, kind in COLUMNS.items()})
        return pandas.concat([ours, others.reset_index(drop=True)], axis=1).set_axis(others.index)
    import polars

    flat: Any = polars.DataFrame(lines, schema=COLUMNS, orient="row")
    pairs = zip(labels, headers, strict=True)
    return flat.with_columns(source[name].gather(rows).alias(header) for name, header in pairs)
