"""What users saved with earlier releases still opens.

stored/format1.zip was written by release 021917b: a tiny pipeline, its fine-tuned copy and their
answers, and the shipped pipeline's Docs, results and groups for ten of the demo's reviews.
"""

import json
import zipfile
from pathlib import Path

import pandas
import pytest
import spacy
import srsly
from helpers import nearly
from spacy.tokens import DocBin

from spacy_absa import analyze
from spacy_absa.analysis import answers
from spacy_absa.files.results import read_results
from spacy_absa.records import KIND_OF


def as_format_1(record):
    """Without what later formats added."""
    added = ("kind", "theme", "vector")
    opinions = [{k: v for k, v in o.items() if k not in added} for o in record["opinions"]]
    kept = {key: value for key, value in record.items() if key != "language"}
    return kept | {"opinions": opinions, "format_version": 1}


@pytest.fixture(autouse=True)
def stored(root, absa):
    zipfile.ZipFile(root / "tests/stored/format1.zip").extractall()


@pytest.mark.parametrize("name", ["trained", "tuned"])
def test_pipelines_answer_as_they_did(name):
    expected, nlp = [*srsly.read_jsonl(f"{name}.jsonl")], spacy.load(name)
    nlp.to_disk("again")
    for each in (nlp, spacy.load("again")):
        found = analyze(each, [record["text"] for record in expected])
        assert [*map(as_format_1, found)] == nearly(expected, 0.01)


def test_docs_hold_their_answers(blank):
    docs = DocBin().from_disk("docs.spacy").get_docs(blank.vocab)
    for doc, record in zip(docs, srsly.read_jsonl("results.jsonl"), strict=True):
        assert as_format_1(record | answers(doc)) == nearly(record)
        assert all((o.kind, o.theme) == (KIND_OF[o.polarity], None) for o in doc._.opinions)


@pytest.mark.parametrize("name", ["results.jsonl", "results.parquet"])
def test_results_are_read_whole(absa, name):
    records = [*read_results(Path(name))]
    assert {o["kind"] for record in records for o in record["opinions"]} >= {"complaint", "praise"}
    assert [*map(as_format_1, records)] == [
        *map(json.loads, Path("results.jsonl").read_bytes().splitlines())
    ]
    absa("export", name, "-o", "new.csv")
    old, new = (pandas.read_csv(file) for file in ("results.csv", "new.csv"))
    assert new[old.columns].equals(old)


def test_a_groups_file_applies(absa):
    groups = Path("groups.csv").read_text("utf-8").replace(",screen,term", ",Our displays,term")
    Path("groups.csv").write_text(groups, "utf-8")
    absa("report", "results.jsonl", "--groups", "groups.csv", "-o", "report.json")
    praise = {line["theme"]: line["rows"] for line in srsly.read_json("report.json")["praise"]}
    assert 2 in praise["Our displays"]
