"""A pipeline that is pickled, saved, packaged or scored with spaCy's own commands."""

import json
import pickle
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest
import spacy
import srsly
from helpers import everything, nearly, python
from spacy.cli.debug_config import debug_config
from spacy.cli.evaluate import evaluate
from spacy.cli.package import package
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example

import absa_zh_en
import spacy_absa
from spacy_absa.cli import recipe
from spacy_absa.finetune.export import SHIPPED_LICENCE, export_shipped
from spacy_absa.lang.printed_scores import printed_scores
from spacy_absa.recipe.evaluation.markdown import END, START
from spacy_absa.recipe.evaluation.model_card import score_tables

TEXT = "Zebulon Quarrington said the waiter was rude, 电池太差了"
UNPICKLE = """
import json, pickle, sys
doc = pickle.load(open(sys.argv[1], "rb"))(sys.argv[2])
print(json.dumps([[a.to_dict() for a in x._.aspect_sentiments] for x in (doc, doc[:])] + [doc[0]._.language]))
"""


@pytest.fixture(scope="module")
def saved(shipped, tmp_path_factory):
    shipped(TEXT)
    shipped.to_disk(folder := tmp_path_factory.mktemp("saved"))
    return folder


def test_a_pickled_pipeline_has_its_attributes_in_a_new_process(shipped, tmp_path):
    aspects = everything(shipped(TEXT))["aspect_sentiments"]
    (tmp_path / "nlp").write_bytes(pickle.dumps(shipped))
    found = json.loads(python("-c", UNPICKLE, tmp_path / "nlp", TEXT).stdout)
    assert found == nearly([aspects, aspects, "en"])


def test_the_words_of_texts_are_not_saved(shipped, saved):
    contents = [file.read_bytes() for file in saved.rglob("*") if file.is_file()]
    assert not any(b"uarrington" in data for data in [*contents, shipped.to_bytes()])
    assert "Quarrington" in shipped.vocab.strings
    doc, expected = spacy.load(saved)(TEXT), shipped(TEXT)
    assert everything(doc) == nearly(everything(expected))
    assert [token.dep_ for token in doc] == [token.dep_ for token in expected]


def test_saving_again_changes_no_weight(root, saved):
    assert (saved / "encoder/model").read_bytes() == (
        root / "absa_zh_en/encoder/model"
    ).read_bytes()


def test_the_strings_of_spacys_own_components_are_saved(tmp_path):
    nlp = spacy.blank("absa")
    nlp.add_pipe("tagger")
    nlp.add_pipe("trainable_lemmatizer", config={"min_tree_freq": 1})
    gold = Example.from_dict(nlp.make_doc("geese"), {"tags": ["Birds"], "lemmas": ["goose"]})
    nlp.initialize(lambda: [gold])
    pattern = {"label": "Pet", "pattern": [{"LOWER": "geese"}], "id": "G1"}
    nlp.add_pipe("entity_ruler").add_patterns([pattern])
    nlp.vocab.set_vector("lantern", np.ones(3, "f"))
    nlp("Quarrington")
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for again in (spacy.load(tmp_path), from_bytes):
        (token,) = again("geese")
        assert [token.tag_, token.lemma_, token.ent_type_, token.ent_id_] == ["Birds", "goose", "Pet", "G1"]  # fmt: skip
        assert [again.vocab.strings[key] for key in again.vocab.vectors] == ["lantern"]
        assert "Quarrington" not in again.vocab.strings


@pytest.mark.parametrize(
    ("part", "file"), [("vocab", "vocab"), ("strings", "vocab/strings.json"), ("meta", "meta.json")]
)
def test_an_excluded_part_is_not_saved(blank, tmp_path, part, file):
    blank.to_disk(tmp_path, exclude=[part])
    assert not (tmp_path / file).exists()
    assert len(blank.to_bytes(exclude=[part])) < len(blank.to_bytes())


def test_spacy_package_needs_our_wheel_and_does_not_replace_it(shipped, saved, tmp_path):
    package(saved, tmp_path, create_sdist=False)
    meta = srsly.read_json(tmp_path / f"absa_zh_en_custom-{absa_zh_en.__version__}/meta.json")
    assert meta["requirements"] == [f"absa-zh-en>={spacy_absa.__version__}"]
    assert (meta["license"], shipped.meta["name"]) == (shipped.meta["license"], "zh_en")


def test_a_name_and_requirements_of_the_users_are_kept(tmp_path):
    mine = {"name": "cars", "requirements": ["jieba", "absa_zh_en[jieba]==0.1.0"]}
    spacy.blank("absa", meta=mine).to_disk(tmp_path)
    assert srsly.read_json(tmp_path / "meta.json").items() >= mine.items()


def test_the_meta_has_the_version_the_licence_and_the_cards_scores(root, shipped):
    assert absa_zh_en.__version__ == spacy_absa.__version__ == version("absa-zh-en")
    assert shipped.meta["license"] == SHIPPED_LICENCE
    card = (root / "absa_zh_en/MODEL_CARD.md").read_text("utf-8")
    feedback, tables = card.partition(START)[2].partition(END)[0].strip().split("\n\n", 1)
    assert feedback.startswith("| Feedback |")
    assert sorted(score_tables(shipped.meta["performance"]).split("\n")) == sorted(tables.split("\n"))  # fmt: skip


def test_the_recipe_writes_that_meta(root, tmp_path, monkeypatch):
    export_shipped(spacy.blank("absa"), folder := tmp_path / "out")
    (card := tmp_path / "card.md").write_text(f"{START}\n{END}")
    scores = {"mams": {"term_f": 0.77049, "aspect_f": None, "texts": 500}}
    monkeypatch.setattr(recipe, "evaluate_split", lambda *_: scores)
    recipe.evaluate(folder, "test", root / "configs/corpora.yml", card=card)
    meta, ours = (srsly.read_json(each / "meta.json") for each in (folder, root / "absa_zh_en"))
    assert meta["performance"] == {"mams": {"term_f": 0.77}}
    assert meta["license"] == SHIPPED_LICENCE
    for key in ("name", "version", "description", "requirements"):
        assert meta[key] == ours[key]


def test_spacy_debug_config_accepts_the_example(root, capsys):
    debug_config(root / "examples/one_component.cfg")
    assert "Config is valid" in capsys.readouterr().out


def test_the_example_trains_without_gensim_and_its_answers_show(root, absa, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "gensim", None)
    cats = {"The gearbox jerks.": "complaint", "Superb brakes!": "praise"}
    docs = [*spacy.blank("absa").pipe([*cats] * 3)]
    for doc in docs:
        doc.cats = {cats[doc.text]: 1}
    for name in ("train.spacy", "dev.spacy"):
        DocBin(docs=docs).to_disk(name)
    steps = {"training.max_steps": 20, "training.eval_frequency": 20}
    train(root / "examples/one_component.cfg", "out", overrides=steps)

    Path("reviews.txt").write_text("\n".join(cats))
    absa("analyze", "reviews.txt", "-o", "results.jsonl", "--model", "out/model-last")
    records = srsly.read_jsonl("results.jsonl")
    assert {record["text"]: record["sentiment"]["polarity"] for record in records} == cats
    absa("export", "results.jsonl", "-o", "flat.csv")
    assert "complaint" in Path("flat.csv").read_text("utf-8")

    capsys.readouterr()
    evaluate("out/model-last", Path("dev.spacy"), silent=False)
    printed = " ".join(capsys.readouterr().out.split())
    assert "TEXTCAT (sentiment_acc) 100.00" in printed
    assert "sentiment: praise 100.00 100.00 100.00" in printed


def test_spacy_evaluate_prints_the_scores_of_aspects(shipped, tmp_path, capsys):
    gold = shipped.make_doc("Great soup, but rude staff")
    gold.spans["aspects"] = [gold.char_span(6, 10, "positive")]
    DocBin(docs=[gold]).to_disk(tmp_path / "gold.spacy")
    evaluate("absa_zh_en", tmp_path / "gold.spacy", silent=False)
    printed = " ".join(capsys.readouterr().out.split())
    for line in ("term_f 50.00 100.00 66.67", "aspect_f - - 66.67", "polarity_acc - - 100.00"):
        assert line in printed


def test_a_textcat_and_a_spancat_keep_their_scores():
    ours = {"term_f": 0.5, "sentiment_acc": 0.5}
    assert {"cats_score", "spans_sc_f"} < printed_scores(ours).keys()
    assert printed_scores(ours | {"cats_score": 0.9, "spans_sc_f": None}) == {}
