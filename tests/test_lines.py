"""Which line a point counts under: merged themes, new issues, and the analyst's own table."""

from pathlib import Path

import numpy as np
import pytest
import srsly
from helpers import result
from made_up import direction, ranked, review, write_results
from test_themes import TEXTS, nlp  # noqa: F401 (a fixture)

from spacy_absa import analyze
from spacy_absa.errors import InputError
from spacy_absa.files.theme_table import OwnTheme, read_theme_table
from spacy_absa.report import features
from spacy_absa.report.reader import Reader
from spacy_absa.themes import decode_vector

RECORDS = [
    *[review("-slow delivery|late|late+a", product="A")] * 3,
    review("-delayed or late|late|late+a", product="B"),
    *[review("-cold food", product="B")] * 2,
    review("-rude staff", "+tasty food", product="B"),
    review("-|the drone hit a tree|drone", product="A"),
    review("-|drone crashed|drone+drone+drone+drone+drone+b", product="A"),
    review("-|it fell out of the sky|drone+drone+drone+drone+drone+c", product="A"),
    review("-|odd", product="A"),
]
LINES = {
    "slow delivery": [2, 3, 4, 5],
    "“the drone hit a tree”": [9, 10, 11],
    "cold food": [6, 7],
    "rude staff": [8],
}


@pytest.fixture
def phrases(monkeypatch):
    """A phrase lies where its second word does."""

    def read(_, some):
        return np.array([direction([*phrase.split(), phrase][1]) for phrase in some], np.float32)

    monkeypatch.setattr(Reader, "phrases", read)


def own(table):
    Path("own.csv").write_text(table, "utf-8")
    return "--groups", "own.csv"


def test_confused_themes_merge_and_new_issues_get_a_quote_as_their_name(report):
    found = report(RECORDS)
    assert ranked(found) == LINES
    assert found["complaints"][0]["includes"] == ["slow delivery", "delayed or late"]
    assert found["reviews_with"]["complaint"] == len(RECORDS)


@pytest.mark.parametrize("size", [1000, 20])
def test_a_point_goes_to_the_line_whose_words_it_shares(report, monkeypatch, size):
    """Also if it is outside the sample that the lines were learned from."""
    monkeypatch.setattr(features, "SAMPLE", size)
    records = [review("-stale or spoiled|烂了|rot"), review("-contents spilled|洒了|spill")] * 20
    for words in ("全爛了", "全洒了"):
        records.append(review(f"-contents spilled|{words}|rot+spill"))
    records.append(review("-pests|烂了|pests"))
    found = ranked(report(records))
    assert [found[name][-1] for name in ("stale or spoiled", "contents spilled", "pests")] == [
        42,
        43,
        44,
    ]


def test_nothing_to_act_on_joins_no_line_whatever_its_words(report):
    records = [review("-refund refused|never again|a")] * 9 + [review("-bad overall|never again|a")]
    assert ranked(report(records)) == {"refund refused": [*range(2, 11)]}


def test_a_line_that_lies_far_from_its_theme_is_named_by_a_quote(report, monkeypatch):
    vectors = {name: direction(name) for name in ("cold food", "pests")}
    monkeypatch.setattr(Reader, "theme_vectors", vectors)
    records = [*[review("-cold food")] * 3, *[review("-pests|it buzzes|drone")] * 2]
    assert ranked(report(records)) == {"cold food": [2, 3, 4], "“it buzzes”": [5, 6]}
    assert [*ranked(report(records[2:]))] == ["pests", "cold food"]  # Another pipeline's vectors


@pytest.mark.parametrize("name", ["saved.xlsx", "saved.csv"])
def test_a_saved_table_changes_nothing_in_either_language(report, name):
    report(RECORDS, "--save-groups", name, "--lang=zh")
    assert read_theme_table(Path(name))[0] == OwnTheme(
        "配送慢", "complaint", ("配送慢", "延误不准时")
    )
    assert ranked(report(RECORDS, "--groups", name, "--save-groups", "again.csv")) == LINES
    assert read_theme_table(Path("again.csv")) == read_theme_table(Path(name))


def test_themes_are_renamed_merged_split_and_hidden(report, phrases):
    table = own(
        "theme,includes,hide\nKitchen,cold food; 服务态度差,\ndelayed or late,,\n"
        "Drones,“the drone hit a tree”,\nslow delivery,,yes\nOther,clod food,\n"
    )
    found = report(RECORDS, *table)
    assert ranked(found) == {"Drones": [9, 10, 11], "Kitchen": [6, 7, 8], "delayed or late": [5]}
    assert {p["product"]: p["with_complaint"] for p in found["products"]} == {"A": 4, "B": 4}
    assert "'clod food', which is no theme" in found["told"]
    next_month = [review("-|lost my drone|drone"), review("-|no drone came|drone")]
    assert ranked(report(next_month, *table)) == {"Drones": [2, 3]}


def test_examples_add_a_theme(report, phrases):
    records = [*RECORDS, *[review("-cold food|melted|melted")] * 2, review("+tasty food|m|melted")]
    table = own("theme,kind,example 1,example 2\nAll melted,complaint,It melted,has melted\n")
    found = report(records, *table)
    assert ranked(found) == LINES | {"All melted": [13, 14]}
    assert ranked(found, "praise") == {"tasty food": [8, 15]}


def test_a_term_with_no_opinion_is_a_point_only_in_old_results(report):
    term = result("The fan", "-fan") | {"row": None}
    assert report([term, review("+tasty food"), term])["reviews_with"]["complaint"] == 0


def test_the_categories_that_results_were_made_with_are_lines(report):
    records = [review("-cold food", "-slow delivery") for _ in range(2)] + [review()]
    for i in (0, 1):
        records[2 * i]["categories"] = {"temperature": {"polarity": ["negative", "mixed"][i]}}
        records[i]["opinions"][0]["category"] = "temperature"
    found = report(records, "-o", "r.html", "-o", "r.xlsx")
    assert ranked(found) == {"slow delivery": [2, 3], "cold food": [3], "temperature": [2, 4]}
    assert ranked(found, "praise") == {"temperature": [4]}
    assert ranked(report(records, *own("theme,includes\nHeat,temperature\n")))["Heat"] == [2, 4]


def test_a_table_of_terms_applies_and_is_saved_as_themes(report):
    table = own("Term;Group;Kind;Mentions\nLATE;Couriers;complaint;3\nodd;;term;1\n")
    found = ranked(report(RECORDS, *table, "--save-groups", "new.csv"))
    assert (found["Couriers"], found["odd"]) == ([2, 3, 4, 5], [12])
    assert ranked(report(RECORDS, "--groups", "new.csv")) == found


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("words\nfan\n", "needs one column of names"),
        ("theme,name\na,b\n", "needs one column of names"),
        ("name,review\nAl,Good\n", "has the column 'review'"),
        ("theme,kind,exmples\na,praise,b\n", "has the column 'exmples'"),
        ("theme,kind\na,gripe\n", "Row 2 .* the kind 'gripe'"),
        ("theme,hide\na,maybe\n", "Row 2 .* 'maybe' under 'hide'"),
        ("theme,examples\na,b\n,c\n", "Row 3 .* no name"),
        ("theme,includes\na,pests\nb,pests\n", "Row 3 .* an earlier row"),
        ("term,group\nfan,a\nfan,b\n", "Row 3 .* an earlier row"),
    ],
)
def test_a_bad_table_is_refused(absa, table, message):
    with pytest.raises(InputError, match=message):
        read_theme_table(Path(own(table)[1]))


def test_old_results_keep_their_spans_and_polarities_and_get_themes(absa, nlp):  # noqa: F811
    nlp.to_disk("themed")
    old = {"row": None, "aspects": [], "format_version": 1}
    records = [record | old for record in analyze(nlp, TEXTS)]
    records += [result(TEXTS[0], "+!ude") | {"row": 5}, result(TEXTS[1], "-soup") | {"row": 6}]
    write_results("old.jsonl", records)
    absa("report", "old.jsonl", "--model", "themed", "-o", "r.json")
    found = srsly.read_json("r.json")
    assert (ranked(found)["rude staff"][0], ranked(found, "praise")["tasty food"][0]) == (2, 3)
    assert ranked(found, "requests") == {"dark mode": [4]}
    assert found["reviews_with"] == {"complaint": 2, "request": 1, "praise": 2}
    reader = Reader(Path("themed"), lambda: nlp)
    phrases, themes = reader.phrases(["rude", "很差", "rude"]), reader.theme_vectors
    said = np.array(decode_vector(nlp(TEXTS[1])._.opinions[0].vector))
    assert max(themes, key=lambda name: themes[name] @ said) == "tasty food"
    assert phrases[0] @ phrases[2] == pytest.approx(1)
    assert phrases[0] @ phrases[1] < 0.999
