"""The papers' workflows and real configs, on tiny corpora and tiny pretrained models."""

import json
import shutil
from random import Random

import numpy as np
import pytest
import spacy
import srsly
import torch
from helpers import python
from spacy.cli._util import parse_config_overrides
from spacy.training import Example
from transformers import BertModel

import spacy_absa
from spacy_absa.gold.jsonl import read_records
from spacy_absa.models.pairs import build_pair_transformer
from spacy_absa.recipe.corpora.text_readers import AI_CHALLENGER_CATEGORIES
from spacy_absa.recipe.evaluation.markdown import END, START
from spacy_absa.recipe.papers.elmo import Settings, pretrain_elmo
from spacy_absa.recipe.papers.runs import as_options
from spacy_absa.recipe.papers.study import PAPERS, Study

WORDS = ["good", "bad", "soup", "staff", "was", "very"]
ELMO = {"char_width": 4, "filters": 8, "max_kernel": 2, "width": 16, "hidden": 16, "depth": 2}
QUICK = "training.max_epochs=25 training.eval_frequency=8 training.optimizer.learn_rate=0.01"


def reviews(first):
    """Forty distinct texts, and whether each is praise."""
    return [
        (f"{WORDS[2 + i // 2 % 2]} was very {WORDS[i % 2]} {i}", i % 2 == 0)
        for i in range(first, first + 40)
    ]


def amazon(rows):
    return "".join(
        f"<review><rating>{5 if good else 1}</rating><review_text>\n{text} & more\n</review_text></review>"
        for text, good in rows
    )


def ai_challenger(rows):
    return "".join(
        ",".join(f"{i}_{1 if good else -1}" for i in range(20)) + f"\t{text}\n"
        for text, good in rows
    )


def nlpcc(rows):
    others = "".join(
        f"<{name}>\n\tF\n</{name}>" for name in ("Sadness", "Anger", "Fear", "Surprise")
    )
    return "".join(
        f'<Tweet id="1"><Happiness>{"EN" if good else "F"}</Happiness>{others}<Content>{text}</Content></Tweet>'
        for text, good in rows
    )


def twitter(rows):
    return "".join(
        f"$T$ {text.split(' ', 1)[1]}\n{text.split()[0]}\n{1 if good else -1}\n"
        for text, good in rows
    )


@pytest.fixture
def project(root, tmp_path):
    shutil.copytree(root / "configs", tmp_path / "configs")
    shutil.copy(root / "project.yml", tmp_path)
    srsly.write_yaml(tmp_path / "configs/assets.yml", {})
    (tmp_path / "assets/corpora").mkdir(parents=True)
    for file in ("thuocl-food/THUOCL_food.txt", "hit-stopwords/hit_stopwords.txt"):
        (tmp_path / "assets/corpora" / file).parent.mkdir()
        (tmp_path / "assets/corpora" / file).write_text("麻辣香锅\n", encoding="utf-8")
    return tmp_path


def reproduce(project, paper, dataset, write, overrides="", *variables):
    """Run a paper's workflow on forty reviews, and return the folder of its runs."""
    files = {split: [f"{split}.tsv"] for split in ("train", "dev", "test")}
    for i, (name,) in enumerate(files.values()):
        (project / "assets/corpora" / name).write_text(write(reviews(40 * i)), encoding="utf-8")
    study = srsly.read_yaml(project / f"configs/papers/{paper}.yml")
    study["corpora"] = {dataset: {"format": write.__name__, "files": files}}
    srsly.write_yaml(project / f"configs/papers/{paper}.yml", study)
    settings = [
        "--vars.seeds",
        "0",
        "--vars.only",
        "paper tfidf",
        "--vars.overrides",
        f"{QUICK} {overrides}",
    ]
    python("-m", "spacy", "project", "run", paper, ".", *settings, *variables, cwd=project)
    return project / "training/papers" / paper / dataset


def outcome(folder, metric):
    """The run's folder and first prediction, once it and the baseline are seen to score 100%."""
    (run,) = folder.glob("paper-*/seed0")
    for path in (run, folder / "tfidf/seed0"):
        assert srsly.read_json(path / "test/result.json")["scores"][metric] == 1
    return run, next(iter(srsly.read_jsonl(run / "test/predictions.jsonl")))


@pytest.mark.parametrize("paper", PAPERS)
def test_each_ablation_is_an_override_that_changes_the_config(root, monkeypatch, paper):
    monkeypatch.chdir(root)
    study = Study.load(paper)
    overrides = [parse_config_overrides(as_options(v.overrides)) for v in study.variants.values()]
    configs = [
        spacy.util.load_config(study.config, overrides=o, interpolate=True) for o in overrides
    ]
    assert len({config.to_str() for config in configs}) == len(study.variants)


def test_overrides_need_no_double_quotes():
    options = as_options("a.b=[zh, en] a.c=2e-5 a.d=C:\\my files a.e={'@x': y.v1}")
    expected = {"a.b": ["zh", "en"], "a.c": 2e-5, "a.d": "C:\\my files", "a.e": {"@x": "y.v1"}}
    assert parse_config_overrides(options) == expected


def test_topic_sentiment_with_a_researchers_layer(root, project):
    vectors = spacy.blank("en")
    for word, vector in zip(WORDS, np.eye(6, dtype="float32"), strict=True):
        vectors.vocab.set_vector(word, vector)
    vectors.to_disk(project / "vectors")
    overrides = "paths.vectors=vectors initialize.components.topic_sentiment.topic_counts=[2,3] components.topic_sentiment.model.replace.word_attention=mean_pooling.v1"
    code = root / "examples/my_layer.py"
    arguments = project, "topic_sentiment", "amazon", amazon, overrides, "--vars.code", code
    run, prediction = outcome(reproduce(*arguments), "sentiment_acc")
    assert prediction["sentiment"]["polarity"] == "positive"
    assert "soup" in prediction["topics"][0]["words"]
    weights = (run / "model-best/topic_sentiment/model").read_bytes()
    assert b"sentence_attention" in weights
    assert b"word_attention" not in weights

    trained_at = (run / "trained.json").stat().st_mtime_ns
    reproduce(*arguments)
    assert (run / "trained.json").stat().st_mtime_ns == trained_at

    python(
        "-m",
        "spacy",
        "package",
        run / "model-best",
        project,
        "--name",
        "mine",
        "--code",
        code,
        "--build",
        "none",
    )
    script = "import en_mine; print(en_mine.load()('soup was very bad')._.sentiment.polarity)"
    package = project / "en_mine-0.0.0"
    shutil.copy(package / "meta.json", package / "en_mine")
    assert python("-c", script, cwd=package).stdout == "negative\n"

    (project / "docs").mkdir()
    (project / "benchmarks").mkdir()
    (project / "docs/papers.md").write_text(f"{START}\n{END}\n")
    python("-m", "spacy", "project", "run", "table", cwd=project)
    table = (project / "docs/papers.md").read_text(encoding="utf-8")
    assert "| Amazon | TF-IDF | accuracy 100.0, positive P 100.0, R 100.0, F1 100.0," in table
    assert "| Amazon | THAHNN, as published | Not run |" in table  # That run had changes.


def test_aspect_matrix(project):
    file = project / "configs/papers/aspect_matrix.cfg"
    config = spacy.util.load_config(file)
    config["initialize"]["components"]["aspect_matrix"]["categories"] = {
        name: ["soup"] for name in AI_CHALLENGER_CATEGORIES
    }
    config.to_disk(file, interpolate=False)
    _, prediction = outcome(
        reproduce(project, "aspect_matrix", "sample", ai_challenger, "training.max_epochs=60"),
        "matrix_macro_f",
    )
    assert prediction["aspect_matrix"].keys() == {*AI_CHALLENGER_CATEGORIES}


def test_codeswitch_emotion(project):
    file = project / "configs/papers/elmo.cfg"
    spacy.util.load_config(file).merge({"model": ELMO}).to_disk(file)
    overrides = "components.codeswitch_emotion.model.hidden=16 training.max_epochs=60"
    folder = reproduce(project, "codeswitch_emotion", "nlpcc", nlpcc, overrides)
    run, prediction = outcome(folder, "emotion_macro_f")
    assert prediction["emotions"]["labels"] == ["happiness"]
    shutil.rmtree(project / "pretrained")
    assert spacy.load(run / "model-best")(prediction["text"])._.emotions.labels == ["happiness"]


def test_mwgat_aspect(project, bert):
    parser = spacy.blank("en")
    parser.add_pipe("tok2vec")
    parser.add_pipe("parser", config={"min_action_freq": 1})
    tree = {"heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "acomp"]}
    parser.initialize(lambda: [Example.from_dict(parser.make_doc("soup was good"), tree)])
    parser.to_disk(project / "parser")
    overrides = "paths.parser=parser paths.transformer=bert components.mwgat_aspect.model.width=16"
    run, prediction = outcome(
        reproduce(project, "mwgat_aspect", "twitter", twitter, overrides), "polarity_acc"
    )
    assert [(a["text"], a["polarity"]) for a in prediction["aspect_sentiments"]] == [
        ("soup", "positive")
    ]

    shutil.rmtree(bert)
    test = "corpus/papers/mwgat_aspect/test/twitter.spacy"
    python(
        "-m", "spacy", "evaluate", run / "model-best", test, "--output", "scores.json", cwd=project
    )
    assert srsly.read_json(project / "scores.json")["polarity_acc"] == 1
    nlp = spacy.load(run / "model-best")
    doc = nlp(spacy_absa.make_doc(nlp, "good soup , very bad staff", aspects=["soup", "staff"]))
    weights = nlp.get_pipe("mwgat_aspect").attention(doc)["staff (21, 26): window 3"]
    assert (sum(weights[:4]), sum(weights[4:])) == pytest.approx((0, 1))


@pytest.mark.parametrize("bfloat16", [False, True])
def test_the_transformer_reads_text_and_aspect_as_a_pair(blank, bert, bfloat16):
    model = build_pair_transformer(str(bert), bfloat16=bfloat16).initialize()
    doc, longer = blank("good soups\nstaff"), blank("staff was very very very bad")
    _, got = model.predict([longer[:1], doc[3:]])
    ids, parts = torch.tensor([[2, 5, 7, 11, 8, 3, 8, 3]]), torch.tensor([[0] * 6 + [1] * 2])
    h = BertModel.from_pretrained(bert)(ids, token_type_ids=parts).last_hidden_state[0].detach()
    expected = torch.stack([h[1], h[2:4].mean(dim=0), 0 * h[0], h[4]])
    torch.testing.assert_close(torch.tensor(got), expected, atol=1e-4, rtol=0)
    vectors, backprop = model.begin_update([doc[3:]])
    backprop(vectors)
    assert model.layers[0].transformer.embeddings.token_type_embeddings.weight.grad[1].any()
    with pytest.raises(ValueError, match="34 word pieces.*at most 20"):
        model.predict([blank("soup " * 30)[:1]])


def test_elmo_predicts_what_context_gives_away_and_no_more():
    rng = Random(0)
    settings = Settings(
        seed=0, n_words=50, held_out=0.2, epochs=8, batch_words=200, learn_rate=0.03
    )
    patterned = [[*"abcdefgh"[rng.randrange(2) :]] for _ in range(300)]
    random = [rng.choices("abcdefgh", k=rng.randrange(1, 16)) for _ in range(300)]
    patterned, random = (
        pretrain_elmo(texts, ELMO, settings, str)[1] for texts in (patterned, random)
    )
    assert patterned["perplexity"] < 1.5 < 8 < patterned["unigram_perplexity"] <= 9.1
    assert random["perplexity"] == pytest.approx(random["unigram_perplexity"], rel=0.1)


def test_a_span_outside_its_text_names_the_record(tmp_path):
    rows = [{"text": "Fine"}, {"text": "Good soup", "aspects": [[5, 12, "positive"]]}]
    (tmp_path / "train.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(ValueError, match=r"Record 2 of .*train.jsonl.*\(5, 12\).*Good soup"):
        read_records(tmp_path / "train.jsonl")
