"""Exporting, correcting, scoring and tuning kinds, themes and categories."""

import re
from pathlib import Path

import pandas
import pytest
import spacy
from helpers import everything, nearly
from spacy.training import Example
from thinc.api import Adam

from spacy_absa.gold.docs import to_doc
from spacy_absa.gold.labelled import Labelled, Opinion

KNOWN = {
    "The staff were rude.": ("complaint", "service", "rude staff"),
    "The soup was delicious.": ("praise", "food", "tasty food"),
    "The price is too high.": ("complaint", "price", "too expensive"),
}
CHINESE = "服务员态度很差。"
COLUMNS = ["text", "aspect", "opinion", "kind", "category", "theme"]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """The shipped pipeline, with a small head for three themes and all of its categories."""
    spacy.util.fix_random_seed(0)
    folder = tmp_path_factory.mktemp("base")
    nlp, examples = spacy.load("absa_zh_en", exclude=["opinion_themes"]), []
    rows = [(theme, f"主题{i}", kind, category) for i, (kind, category, theme) in enumerate(KNOWN.values())]  # fmt: skip
    rows += [(name, name, "lukewarm", name) for name in nlp.get_pipe("aspect_matrix").categories]
    (folder / "themes.tsv").write_text("".join("\t".join(row) + "\n" for row in [COLUMNS[:4], *rows]), "utf-8")  # fmt: skip
    for doc in nlp.pipe(KNOWN, disable=["release_tensors"]):
        point = {part: {name: 1.0} for part, name in zip(COLUMNS[3:], KNOWN[doc.text], strict=True)}
        said = doc._.opinions[0]
        terms = tuple(aspect.offsets for aspect in said.aspects)
        examples.append(Example(doc, to_doc(nlp, Labelled(doc.text, opinions=(Opinion(*said.offsets, "", terms, point),)))))  # fmt: skip
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 384, "upstream": "encoder"}
    model = {"@architectures": "spacy_absa.OpinionThemes.v1", "hidden": 64, "tok2vec": listener}
    head = nlp.add_pipe("opinion_themes", before="aspect_matrix", config={"model": model})
    head.initialize(lambda: examples, themes=str(folder / "themes.tsv"))
    optimizer = Adam(0.001)
    for _ in range(40):
        head.update(examples, sgd=optimizer)
    nlp.to_disk(folder / "pipeline")
    return folder / "pipeline"


def score(shown, name):
    return re.search(rf"{name} +([\d.]+|-)", shown)[1]


def said(nlp, text):
    return [(o.kind, o.category, o.theme) for o in nlp(text)._.opinions]


def test_an_export_scores_full_marks_until_it_is_corrected(absa, base):
    absa("analyze", *(f"--text={text}" for text in KNOWN), "--model", base, "-o", "a.jsonl")
    absa("export", "a.jsonl", "-o", "a.xlsx")
    shown = absa("evaluate", "a.xlsx", "--model", base).stdout
    names = "Complaint F1", "Praise F1", "Request F1", "Theme accuracy, of found opinions"
    assert [score(shown, name) for name in names] == ["100.0", "100.0", "-", "100.0"]

    table = pandas.read_excel("a.xlsx")
    table["kind"], table["theme"] = ["complaint", "praise", "request"], ["slow", "主题1", "Rude Staff"]  # fmt: skip
    table.to_csv("b.csv", index=False)
    done = absa("evaluate", "b.csv", "--model", base, "-o", "mistakes.csv")
    assert [score(done.stdout, name) for name in names] == ["66.7", "100.0", "0.0", "50.0"]
    assert "Themes that the pipeline lacks, which count as wrong: 'slow'." in done.stderr
    assert "another kind than their opinion: 'rude staff'." in done.stderr
    assert pandas.read_csv("mistakes.csv")[
        ["mistake", "labelled", "predicted"]
    ].values.tolist() == [
        ["theme", "slow", "rude staff"],
        ["kind", "request", "complaint"],
    ]


def test_new_names_are_learned_and_the_known_ones_kept(absa, base):
    lines = [
        ("The gearbox is awful in {}.", "gearbox", "awful", "complaint", "drive", "gears"),
        ("The gearbox is superb in {}.", "gearbox", "superb", "praise", "Drive", "Gears"),
        ("The boot should be bigger in {}.", "boot", "should be bigger", "request", "space", "big boot"),
    ]  # fmt: skip
    places = ["town", "winter", "traffic", "summer", "Spain", "spring", "Wales", "the rain"]
    rows = [(text.format(place), *labels) for text, *labels in lines for place in places]
    pandas.DataFrame(rows, columns=COLUMNS).to_csv("a.csv", index=False)
    done = absa("finetune", "a.csv", "-o", "tuned", "--model", base, "--complete")
    assert "which are added: 'gears', 'big boot'." in done.stderr
    assert "Complaint F1: " in done.stdout
    before, tuned = spacy.load(base), spacy.load("tuned")
    assert [said(tuned, text.format("autumn")) for text, *_ in lines] == [
        [("complaint", "drive", "gears")],
        [("praise", "drive", "gears")],
        [("request", "space", "big boot")],
    ]
    assert {text: said(tuned, text)[0] for text in KNOWN} == KNOWN
    assert everything(tuned(CHINESE))["opinions"] == nearly(everything(before(CHINESE))["opinions"])


def test_a_terms_labels_reach_the_opinion_that_is_found_for_it(absa, base):
    rows = [f"The steering is very light {i},steering,negative,handling" for i in range(24)]
    Path("a.csv").write_text("\n".join(["text,aspect,polarity,category", *rows]))
    absa("finetune", "a.csv", "-o", "tuned", "--model", base)
    text = "The steering is very light"
    assert said(spacy.load(base), text)[0][0] == "praise"
    assert said(spacy.load("tuned"), text)[0][:2] == ("complaint", "handling")


def test_an_older_pipeline_says_that_it_has_no_themes(absa, tmp_path):
    spacy.load("absa_zh_en", exclude=["opinion_themes"]).to_disk("old")
    Path("a.csv").write_text(f"{','.join(COLUMNS)}\nThe staff were rude.,staff,rude,complaint,,rude staff")  # fmt: skip
    done = absa("evaluate", "a.csv", "--model", "old")
    assert score(done.stdout, "Complaint F1") == "100.0"
    assert "no opinion_themes, so the themes are left out" in done.stderr
