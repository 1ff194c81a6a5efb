"""Exporting, correcting, scoring and tuning kinds, themes and categories."""

import re
from pathlib import Path

import pandas
import spacy
from helpers import everything, nearly

KNOWN = {
    "The staff were rude.": ("complaint", "service", "rude staff"),
    "The soup was delicious.": ("praise", "food", "tasty food"),
    "The price is too high.": ("complaint", "price", "too expensive"),
}
CHINESE = "服务员态度很差。"
COLUMNS = ["text", "aspect", "opinion", "kind", "category", "theme"]


def score(shown, name):
    return re.search(rf"{name} +([\d.]+|-)", shown)[1]


def said(nlp, text):
    return [(o.kind, o.category, o.theme) for o in nlp(text)._.opinions]


def test_an_export_scores_full_marks_until_it_is_corrected(absa):
    absa("analyze", *(f"--text={text}" for text in KNOWN), "-o", "a.jsonl")
    absa("export", "a.jsonl", "-o", "a.xlsx")
    shown = absa("evaluate", "a.xlsx").stdout
    names = "Complaint F1", "Praise F1", "Request F1", "Theme accuracy, of found opinions"
    assert [score(shown, name) for name in names] == ["100.0", "100.0", "-", "100.0"]

    table = pandas.read_excel("a.xlsx")
    table["kind"], table["theme"] = ["complaint", "praise", "request"], ["slow", "味道好", "Rude Staff"]  # fmt: skip
    table.to_csv("b.csv", index=False)
    done = absa("evaluate", "b.csv", "-o", "mistakes.csv")
    assert [score(done.stdout, name) for name in names] == ["66.7", "100.0", "0.0", "50.0"]
    assert "Themes that the pipeline lacks, which count as wrong: 'slow'." in done.stderr
    assert "another kind than their opinion: 'rude staff'." in done.stderr
    assert pandas.read_csv("mistakes.csv")[
        ["mistake", "labelled", "predicted"]
    ].values.tolist() == [
        ["theme", "slow", "rude staff"],
        ["kind", "request", "complaint"],
    ]


def test_new_names_are_learned_and_the_known_ones_kept(absa, shipped):
    lines = [
        ("The gearbox is awful in {}.", "gearbox", "awful", "complaint", "drive", "gears"),
        ("The gearbox is superb in {}.", "gearbox", "superb", "praise", "Drive", "Gears"),
        ("The boot should be bigger in {}.", "boot", "should be bigger", "request", "space", "big boot"),
    ]  # fmt: skip
    places = ["town", "winter", "traffic", "summer", "Spain", "spring", "Wales", "the rain"]
    rows = [(text.format(place), *labels) for text, *labels in lines for place in places]
    pandas.DataFrame(rows, columns=COLUMNS).to_csv("a.csv", index=False)
    done = absa("finetune", "a.csv", "-o", "tuned", "--complete")
    assert "which are added: 'gears', 'big boot'." in done.stderr
    assert "Complaint F1: " in done.stdout
    tuned = spacy.load("tuned")
    assert [said(tuned, text.format("autumn")) for text, *_ in lines] == [
        [("complaint", "drive", "gears")],
        [("praise", "drive", "gears")],
        [("request", "space", "big boot")],
    ]
    assert {text: said(tuned, text)[0] for text in KNOWN} == KNOWN
    assert everything(tuned(CHINESE))["opinions"] == nearly(
        everything(shipped(CHINESE))["opinions"]
    )


def test_a_terms_labels_reach_the_opinion_that_is_found_for_it(absa, shipped):
    rows = [f"The steering is very light {i},steering,negative,handling" for i in range(24)]
    Path("a.csv").write_text("\n".join(["text,aspect,polarity,category", *rows]))
    absa("finetune", "a.csv", "-o", "tuned")
    text = "The steering is very light"
    assert said(shipped, text)[0][0] == "praise"
    assert said(spacy.load("tuned"), text)[0][:2] == ("complaint", "handling")


def test_an_older_pipeline_says_that_it_has_no_themes(absa, tmp_path):
    spacy.load("absa_zh_en", exclude=["opinion_themes"]).to_disk("old")
    Path("a.csv").write_text(f"{','.join(COLUMNS)}\nThe staff were rude.,staff,rude,complaint,,rude staff")  # fmt: skip
    done = absa("evaluate", "a.csv", "--model", "old")
    assert score(done.stdout, "Complaint F1") == "100.0"
    assert "no opinion_themes, so the themes are left out" in done.stderr
