"""What users saved with earlier releases still opens.

stored/format1.zip was written by release 021917b: a tiny pipeline, its fine-tuned copy and their
answers, and the shipped pipeline's Docs, results and groups for ten of the demo's reviews.
"""

import json
import zipfile
from pathlib import Path

import pytest
import spacy
import srsly
from helpers import nearly
from spacy.tokens import DocBin

from spacy_absa import analyze
from spacy_absa.analysis import answers
from spacy_absa.files.results import read_results


@pytest.fixture(autouse=True)
def stored(root, absa):
    zipfile.ZipFile(root / "tests/stored/format1.zip").extractall()


@pytest.mark.parametrize("name", ["trained", "tuned"])
def test_pipelines_answer_as_they_did(name):
    expected, nlp = [*srsly.read_jsonl(f"{name}.jsonl")], spacy.load(name)
    nlp.to_disk("again")
    for each in (nlp, spacy.load("again")):
        assert [*analyze(each, [record["text"] for record in expected])] == nearly(expected, 0.01)


def test_docs_hold_their_answers(blank):
    docs = DocBin().from_disk("docs.spacy").get_docs(blank.vocab)
    for doc, record in zip(docs, srsly.read_jsonl("results.jsonl"), strict=True):
        assert record | answers(doc) == nearly(record)


@pytest.mark.parametrize("name", ["results.jsonl", "results.parquet"])
def test_results_are_read_whole(absa, name):
    assert [*read_results(Path(name))] == [
        *map(json.loads, Path("results.jsonl").read_bytes().splitlines())
    ]
    absa("export", name, "-o", "new.csv")
    assert Path("new.csv").read_bytes() == Path("results.csv").read_bytes()


def test_a_groups_file_applies(absa):
    groups = Path("groups.csv").read_text("utf-8").replace(",screen,term", ",Our displays,term")
    Path("groups.csv").write_text(groups, "utf-8")
    absa("report", "results.jsonl", "--groups", "groups.csv")
    assert "Our displays" in Path("report.html").read_text("utf-8")
