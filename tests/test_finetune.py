"""Fine-tuning, scoring and packaging, and their tutorial."""

import json
import os
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
import spacy
from helpers import blocks, everything, nearly, python, verdicts
from spacy.cli._util import parse_config_overrides
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.training import Example

from spacy_absa import make_doc
from spacy_absa.finetune.anchoring import anchor, filled_in
from spacy_absa.finetune.blending import TUNED_SHARE, blend
from spacy_absa.finetune.rehearsal import LEAST_REHEARSED, rehearsed
from spacy_absa.gold.labelled import Aspect, Labelled
from spacy_absa.labels.loading import gold_docs
from spacy_absa.layers.losses import Gold
from spacy_absa.models.encoder import get_shim
from spacy_absa.models.head import HeadInput
from spacy_absa.models.per_script import script_of
from spacy_absa.pipeline import SpanExtractor
from spacy_absa.pipeline.gold import SOFT_LABELS, with_soft_labels
from spacy_absa.pipeline.probabilities import sigmoid

ENGLISH = "The pizza was tasty but the waiter was rude."


def commands(root, block):
    text = blocks(root / "docs/finetuning.md", "bash")[block].replace("\\\n", "")
    return [shlex.split(line, comments=True) for line in text.splitlines()]


@pytest.fixture
def examples(absa, root):
    shutil.copytree(root / "examples", "examples")


def test_the_tutorial_goes_from_a_csv_to_an_installed_wheel(absa, root, examples):
    *steps, (_, *install) = commands(root, 0)
    before, tuned, _ = (absa(*step[1:]).stdout for step in steps)
    assert "not found" in before
    assert "too small to tell" in tuned
    assert int(re.search(r"gets (\d+)% right", tuned)[1]) >= 90
    python("-m", "pip", *install, "--no-deps", "--no-index", "--target", "site")
    env = os.environ | {"PYTHONPATH": "site", "PYTHONUTF8": "1"}
    (code,) = blocks(root / "docs/finetuning.md", "python")
    assert python("-c", code, env=env).stdout == "顿挫 negative\n"

    wheel = zipfile.ZipFile(install[-1])
    about = wheel.read("absa_cars-1.0.0.dist-info/METADATA")
    assert about.count(b"Requires-Dist: absa-zh-en") == about.count(b"License: See the") == 1
    assert not any(b"gearbox" in wheel.read(n) for n in wheel.namelist() if "encoder" not in n)
    shipped, ours = (
        Path(folder, "encoder/model") for folder in (root / "absa_zh_en", "my_pipeline")
    )
    assert ours.stat().st_size == shipped.stat().st_size
    assert Path("my_pipeline.training/config.cfg").is_file()


@pytest.fixture
def chinese(absa, root):
    lines = (root / "examples/cars.csv").read_text("utf-8").splitlines()
    rows = [f"{line},{'汽车' * (not line.endswith(',,'))}" for line in lines if not line.isascii()]
    Path("zh.csv").write_text("\n".join([lines[0] + ",category", *rows]), "utf-8")


def test_what_is_not_labelled_stays_as_it_was(absa, chinese, shipped):
    Path("words.txt").write_text("推背感\n", "utf-8")
    absa("finetune", "zh.csv", "-o", "tuned", "--user-dictionary", "words.txt")
    tuned = spacy.load("tuned")
    zh, en = map(everything, tuned.pipe(["推背感很强，换挡也平顺。", ENGLISH]))
    assert [(a["text"], a["category"]) for a in zh["aspect_sentiments"]] == [("推背感", "汽车"), ("换挡", "汽车")]  # fmt: skip
    expected = everything(shipped(ENGLISH))
    assert en.pop("aspect_matrix").keys() - expected.pop("aspect_matrix").keys() == {"汽车"}
    assert en == nearly(expected)
    tuned.resume_training()

    assert "--overwrite" in absa("finetune", "zh.csv", "-o", "tuned", code=1).stderr
    Path("tuned/old").touch()
    assert "'old'" in absa("finetune", "zh.csv", "-o", "tuned", "--overwrite", code=1).stderr
    Path("mine.csv").write_text("name,words\npower,动力\n", "utf-8")
    absa("package", "tuned", "--name", "Cars-2", "--categories", "mine.csv")
    zipfile.ZipFile("dist/absa_cars_2-1.0.0-py3-none-any.whl").extractall("site")
    doc = spacy.load("site/absa_cars_2/absa_cars_2-1.0.0")("推背感很强")
    assert (doc[0].text, [*doc._.aspect_matrix]) == ("推背感", ["power"])


def test_ctrl_c_keeps_the_best_checkpoint(absa, chinese, monkeypatch):
    steps = iter(range(3))

    def update(self, *args, update=SpanExtractor.update, **kwargs):
        if next(steps, None) is None:
            raise KeyboardInterrupt
        return update(self, *args, **kwargs)

    monkeypatch.setattr(SpanExtractor, "update", update)
    assert "best checkpoint" in absa("finetune", "zh.csv", "-o", "tuned", code=130).stderr
    assert spacy.load("tuned")(ENGLISH)._.aspect_sentiments


@pytest.mark.parametrize("complete", [False, True])
def test_unmarked_words_are_taught_only_if_the_labels_are_complete(complete):
    nlp = spacy.load("absa_zh_en", enable=["encoder"])
    (gold,) = gold_docs(nlp, [Labelled(ENGLISH, (Aspect(4, 9, "positive"),))], complete)
    extractor = nlp.get_pipe("aspect_extractor")
    example = Example(nlp(ENGLISH), gold)
    first = sigmoid(extractor.run(extractor.prepare_update([example])).logits)
    soft = anchor(example, [extractor], []).reference.user_data[SOFT_LABELS][extractor.name]
    truth, known = soft["logits"] > first, ~np.isclose(soft["logits"], first, atol=0)
    assert ((truth & known).sum(), known[1, 0], known[0, 1]) == (1, True, True)  # pizza; The pizza
    assert known[6, 0] == complete  # waiter


def test_soft_labels_keep_a_rows_weight(blank):
    hard = Gold(np.array([[0.0, 2.0], [0.5, 0.0], [0.0, 0.0]]))
    soft = filled_in(Gold(hard.truth > 0), np.zeros((3, 2)))
    example = Example(blank("a"), blank("a"))
    example.reference.user_data[SOFT_LABELS] = {"head": {"logits": soft}}
    batch = with_soft_labels(HeadInput([], gold={"logits": hard}), [example], "head")
    np.testing.assert_allclose(
        batch.gold["logits"].truth, [[0, 2], [0.5, 0], [0.5, 0.5]], rtol=1e-6
    )


def test_opinions_and_their_links_are_learned(absa, shipped):
    rows = [
        f"The {term} {i} is purple today,{term},negative,purple"
        for i in range(12)
        for term in ("soup", "lid")
    ]
    Path("a.csv").write_text(
        "\n".join(
            [
                "text,aspect,polarity,opinion",
                *rows,
                *(f"Great tea {i},tea,positive," for i in range(9)),
                "Hm,,,",
            ]
        )
    )
    absa("finetune", "a.csv", "-o", "tuned")
    before, after = (
        nlp("The lid 3 is purple today. Lovely tea!") for nlp in (shipped, spacy.load("tuned"))
    )
    assert [(a.text, a.polarity, a.opinions[0].text) for a in after._.aspect_sentiments] == [
        ("lid", "negative", "purple"),
        ("tea", "positive", "Lovely"),
    ]
    assert verdicts(before) != verdicts(after)


def test_labels_of_one_kind_do_not_turn_praise_into_complaints(absa, shipped):
    things = ["driver", "bag", "app", "menu", "receipt", "soup", "box", "coupon"]
    rows = [f"The {thing} {said},{thing},{said},complaint" for thing in things for said in ("came at noon", "was blue", "is back again")]  # fmt: skip
    Path("a.csv").write_text("\n".join(["text,aspect,opinion,kind", *rows]))
    absa("finetune", "a.csv", "-o", "once")
    absa("finetune", "a.csv", "-o", "twice", "--model", "once", "--epochs", "2")
    happy = ["The driver was lovely.", "The soup came piping hot and tasted great.", "The app is easy to use."]  # fmt: skip
    for tuned in map(spacy.load, ("once", "twice")):
        assert [o.kind for o in tuned("The lid was blue")._.opinions] == ["complaint"]
        assert {o.kind for doc in tuned.pipe(happy) for o in doc._.opinions} == {"praise"}


def test_only_the_labelled_scripts_are_rehearsed(blank):
    docs = rehearsed(blank, [blank("很好")] * 70, 2)
    assert (len({doc.text for doc in docs}), {*map(script_of, docs)}) == (140, {1})
    assert len(rehearsed(blank, [blank("很好"), blank("Good")], 2)) == 2 * LEAST_REHEARSED


def test_blending_moves_only_the_weights_that_were_there(shipped):
    first, tuned = (nlp.get_pipe("aspect_matrix") for nlp in (shipped, spacy.load("absa_zh_en")))
    tuned.set_categories(tuned.category_words | {"gears": ["gearbox"]}, trained=True)
    get_shim(tuned.model).split_by_script()
    old, (latin, han) = get_shim(first.model).module, get_shim(tuned.model).modules
    han.classifier.bias.data += 1
    added = han.queries[-1].tolist()
    blend(tuned, first)
    assert latin.classifier.bias.tolist() == old.classifier.bias.tolist()
    assert han.classifier.bias.tolist() == nearly((old.classifier.bias + TUNED_SHARE).tolist())
    assert han.queries[-1].tolist() == added


def test_spacy_evaluate_gives_the_same_figures(absa, examples):
    shown = absa("evaluate", "examples/cars.csv", "-o", "mistakes.csv").stdout
    absa("convert", "examples/cars.csv", "-o", "cars.spacy")
    scores = evaluate("absa_zh_en", Path("cars.spacy"))
    names = {"Term F1": "term_f", "found terms": "polarity_acc", "polarity F1": "aspect_f"}
    for name, key in names.items():
        assert re.search(rf"{name} +([\d.]+) \(", shown)[1] == f"{100 * scores[key]:.1f}"
    assert ",not found," in Path("mistakes.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("package absa_zh_en --name zh-en", "would replace absa-zh-en"),
        ("package absa_zh_en --name 汽车", "Latin letters"),
        ("package absa_zh_en --name a --version new", "like 1.0.0"),
        ("finetune few.csv -o tuned", "needs 20 texts"),
        ("finetune examples/cars.csv -o examples --overwrite", "holds an input"),
        ("finetune few.csv -o examples --overwrite", "is not a pipeline"),
    ],
)
def test_mistakes_get_a_message(absa, examples, command, message):
    Path("few.csv").write_text("text,aspect,polarity\nGood tea,tea,pos\n")
    assert message in absa(*command.split(), code=1).stderr
    assert {*map(str, Path().iterdir())} == {"examples", "few.csv"}


def test_the_tutorial_trains_a_judge_of_named_aspects(absa, root, examples):
    convert, (_, _, config, _, output, *overrides) = commands(root, 1)
    absa(*convert[1:])
    train(config, output, overrides=parse_config_overrides(overrides))
    nlp = spacy.load("judge/model-last")
    assert len(nlp(make_doc(nlp, ENGLISH, aspects=["pizza"]))._.aspect_sentiments) == 1


@pytest.mark.parametrize(
    ("factory", "cats"),
    [
        ("topic_sentiment", [{"complaint": 1}, {"praise": 1}]),
        ("aspect_matrix", [{"engine#negative": 1}, {"engine#not_mentioned": 1}]),
        ("codeswitch_emotion", [{"anger": 1, "fear": 0}, {"anger": 0, "fear": 0}]),
    ],
)
def test_the_example_config_trains_each_classifier(absa, examples, factory, cats):
    texts = ["The gearbox jerks.", "Superb brakes!"] * 3
    lines = (json.dumps({"text": text, "cats": cats[i % 2]}) for i, text in enumerate(texts))
    Path("a.jsonl").write_text("\n".join(lines))
    overrides = {
        "paths.train": "a.jsonl",
        "paths.dev": "a.jsonl",
        "components.head.factory": factory,
    }
    overrides |= {"training.max_steps": 30, "training.eval_frequency": 30}
    train("examples/one_component.cfg", "out", overrides=overrides)
    performance = json.loads(Path("out/model-last/meta.json").read_text())["performance"]
    assert 1.0 in performance.values()
