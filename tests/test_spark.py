import os
import sys

import pytest
import spacy
from helpers import nearly
from pyspark import TaskContext
from pyspark.sql import SparkSession

import spacy_absa
from spacy_absa.files.results import read_results

TEXTS = ["The pizza was tasty but the waiter was rude.", "偏小", "", "x" * 1_000_001] * 2


@pytest.fixture
def spark(monkeypatch, tmp_path):
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    settings = {
        "spark.ui.enabled": "false",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.warehouse.dir": str(tmp_path),
        "spark.sql.execution.arrow.maxRecordsPerBatch": "2",
    }
    with SparkSession.builder.master("local[2,2]").config(map=settings).getOrCreate() as session:
        yield session


def test_two_workers_and_a_failed_task_give_the_same_records(spark, shipped, tmp_path):
    failed = tmp_path / "failed"

    def fail_once(rows):
        for i, row in enumerate(rows):
            task = TaskContext.get()
            if (i, task.partitionId(), task.attemptNumber()) == (1, 1, 0):
                failed.write_text(str(os.getpid()))
                raise RuntimeError("This task fails once.")
            yield row

    rows = spark.sparkContext.parallelize([*enumerate([*TEXTS, None])], 2).mapPartitions(fail_once)
    frame = spacy_absa.analyze_spark(spark.createDataFrame(rows, "id int, `a.b` string"), "a.b")
    assert "polarity:string" in frame.select("absa.aspects").schema.simpleString()
    frame.write.parquet(str(tmp_path / "results"))
    found = [*read_results(tmp_path / "results")]
    assert [r.pop("fields") for r in found] == [{"id": i, "a.b": t} for i, t in enumerate([*TEXTS, None])]  # fmt: skip
    assert [r.pop("row") for r in found] == [*range(1, 10)]
    assert failed.exists()
    expected = spacy_absa.analyze(shipped, [*TEXTS, ""])
    assert found == [*map(nearly, expected)]
    with pytest.raises(ValueError, match="another output_column"):
        spacy_absa.analyze_spark(frame, "a.b")


def test_a_worker_loads_the_pipeline_once(monkeypatch):
    import pyarrow as pa

    from spacy_absa.jobs.spark import Model, _analyze_array

    loads = []
    monkeypatch.setattr(spacy, "load", lambda name, **_: loads.append(name) or spacy.blank("absa"))  # fmt: skip
    for texts in (["a"], [], ["b", None]):
        assert len(_analyze_array(Model("counted"), pa.array(texts, pa.string()))) == len(texts)
    assert loads == ["counted"]
