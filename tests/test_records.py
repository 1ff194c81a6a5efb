"""`analyze`, and what is built on it in Python: frames and notebooks."""

import json

import pandas as pd
import polars as pl
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.language import Language

import spacy_absa
from spacy_absa.records import Mark, segments

TEXT = "The pizza was tasty but the waiter was rude."


def test_a_record_holds_the_docs_results(shipped):
    (record,), doc = spacy_absa.analyze(shipped, [TEXT]), shipped(TEXT)
    assert record == json.loads(json.dumps(record))
    assert record == {
        "text": TEXT,
        "aspects": [aspect.to_dict() for aspect in doc._.aspect_sentiments],
        "opinions": [opinion.to_dict() for opinion in doc._.opinions],
        "categories": {name: doc._.aspect_matrix[name].to_dict() for name in ("food", "service")},
        "sentiment": doc._.sentiment.to_dict(),
        "emotions": doc._.emotions.to_dict(),
        "topics": [topic.to_dict() for topic in doc._.topics],
        "model": "absa_zh_en-0.1.0",
        "language": "en",
        "format_version": 2,
    }


@Language.component("fails_on_boom")
def fails_on_boom(doc):
    if doc.text == "boom":
        raise RuntimeError("It blew up")
    return doc


def test_a_bad_text_costs_no_other_its_result():
    nlp = spacy.blank("absa")
    nlp.add_pipe("fails_on_boom")
    nlp.max_length = 20
    texts = ["a", None, "b", "boom", "x" * 21, "", "c\ud83d", 3.5, "d"]
    records = list(spacy_absa.analyze(nlp, iter(texts)))
    assert [r["text"] for r in records if "error" not in r] == ["a", "b", "", "d"]
    assert [r["text"] for r in records if "error" in r] == [None, "boom", "x" * 21, "c\ufffd", None]
    assert records[3]["error"] == "It blew up"
    with pytest.raises(TypeError, match=r"Pass \[text\]"):
        spacy_absa.analyze(nlp, "one text")


@given(st.text(max_size=20), st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20))))
def test_segments_cover_the_text_and_show_the_last_mark(text, offsets):
    marks = [Mark(start, end, "positive", False) for start, end in offsets]
    parts = list(segments(text, marks))
    assert "".join(part for part, _ in parts) == text
    expected = [
        next((m for m in marks[::-1] if m.start <= i < m.end), None) for i in range(len(text))
    ]
    assert [mark for part, mark in parts for _ in part] == expected


@pytest.mark.parametrize("library", [pd, pl])
def test_frames_become_the_flat_table(shipped, library):
    columns = {"Review": [TEXT, None, "偏小"], "stars": [3, 5, 1], "category": ["a", "b", "c"]}
    flat = spacy_absa.analyze_frame(shipped, library.DataFrame(columns), "review")
    assert isinstance(flat, library.DataFrame)
    assert flat["row"].to_list() == [0, 0, 1, 2]
    assert flat["aspect"].to_list()[:2] == ["pizza", "waiter"]
    assert flat["opinion"].to_list()[3] == "偏小"
    assert flat["stars"].to_list() == [3, 3, 5, 1]
    assert flat["input_category"].to_list() == [*"aabc"]
    empty = spacy_absa.analyze_frame(shipped, library.DataFrame(columns).head(0), "review")
    assert (len(empty), [*empty.columns]) == (0, [*flat.columns])
    with pytest.raises(ValueError, match="The columns are: 'Review'"):
        spacy_absa.analyze_frame(shipped, library.DataFrame(columns))


def test_a_pandas_index_is_kept_and_columns_are_joined(shipped):
    frame = pd.DataFrame({"title": ["Bad", None], "body": [TEXT, "Fine"]}, index=["x", "x"])
    flat = spacy_absa.analyze_frame(shipped, frame, ["title", "body"])
    assert {*flat.index} == {"x"}
    assert [*flat["text"].unique()] == [f"Bad\n{TEXT}", "Fine"]


def test_a_notebook_shows_polarities_and_text_stays_text(shipped):
    page = spacy_absa.draw_aspects(shipped(f"{TEXT} <img src=x>"))._repr_html_()
    assert "<img" not in page
    assert page.index('title="positive"') < page.index("<b>pizza") < page.index('title="negative"')
    assert "<u>rude</u>" in page
