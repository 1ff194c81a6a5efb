"""Records as a typed column of a Spark DataFrame."""

from collections.abc import Iterator
from typing import Any

from ..analysis import analyze
from ..errors import import_extra
from ..given import Categories, category_words
from ..records import chunked
from .workers import DEFAULT_MODEL, Model, bounded_vocabulary, load


def analyze_spark(
    frame: Any,
    text_column: str = "text",
    *,
    output_column: str = "absa",
    model: str = DEFAULT_MODEL,
    categories: Categories | None = None,
) -> Any:
    """Add each text's record as a struct. Each worker loads `model`, a name or a folder, once."""
    functions = import_extra("pyspark.sql.functions", extra="spark")
    import pyarrow
    from pyspark.sql.pandas.types import from_arrow_type

    from ..files.parquet import RECORD

    if output_column.lower() in map(str.lower, frame.columns):
        raise ValueError(f"There is a column {output_column!r}. Give another output_column.")
    wanted = Model(str(model), () if categories is None else category_words(categories))

    def analyze_array(texts: pyarrow.Array) -> pyarrow.Array:
        return _analyze_array(wanted, texts)

    udf = functions.arrow_udf(analyze_array, from_arrow_type(RECORD))
    quoted = f"`{text_column.replace('`', '``')}`" if text_column in frame.columns else text_column
    # Otherwise Spark may run it again for each filter on the result.
    return frame.withColumn(output_column, udf.asNondeterministic()(frame[quoted].cast("string")))


def _analyze_array(model: Model, texts: Any) -> Any:
    import pyarrow

    from ..files.parquet import RECORD

    def arrays() -> Iterator[Any]:
        yield pyarrow.array([], RECORD)
        for chunk in chunked((text or "" for text in texts.to_pylist()), len):
            with bounded_vocabulary(load(model)):
                yield pyarrow.array([*analyze(load(model), chunk)], RECORD)

    return pyarrow.concat_arrays([*arrays()])
