"""project.yml and the real config, on tiny corpora and a tiny pretrained model."""

import hashlib
import lzma
import shutil
import string
from pathlib import Path

import pytest
import spacy
import srsly
import torch
from helpers import python
from spacy.util import load_config
from transformers import AutoModel, XLMRobertaConfig, XLMRobertaModel

from spacy_absa import analyze, make_doc
from spacy_absa.errors import InputError
from spacy_absa.models.encoder import build_encoder
from spacy_absa.recipe.corpora.assets import fetch_assets
from spacy_absa.recipe.corpora.feedback import FOLDER, without_text, write_feedback
from spacy_absa.recipe.corpora.prepare import prepare, read_listing
from spacy_absa.recipe.corpora.scheme import Scheme
from spacy_absa.recipe.distillation.pretrained import create_pruned_encoder
from spacy_absa.recipe.evaluation.markdown import END, START
from spacy_absa.recipe.papers.study import PAPERS, Study

VOCABULARY = [
    ("<s>", 0),
    ("<pad>", 0),
    ("<unk>", 0),
    *((c, -5.0) for c in "▁" + string.printable[:36]),
]
SHAPE = {"width": 16, "depth": 2, "heads": 4, "head_width": 4, "ffn_width": 32}
TREE = "1\tSoup{}\t_\tX\t_\t_\t2\tnsubj:pass\t_\t_\n2\tcools\t_\tX\t_\t_\t0\troot\t_\t_\n3\tfast\t_\tX\t_\t_\t2\tadvmod\t_\t_\n\n"
FILES = {
    "reviews.txt": "".join(f"Good soup {i}####[([1], [0], 'POS')]\n" for i in range(40)),
    "ewt.conllu": "".join(TREE.format(i) for i in range(40)),
    "quads.txt": "".join(
        f"Rude staff {i}####[['staff', 'service general', 'negative', 'Rude']]\n" for i in range(40)
    ),
    "facts.txt": "".join(f"It opens at {i}\n" for i in range(40)),
    "posts.csv": "text,joy,anger\n"
    + "".join(f"Yay wow {i},1,0\nGrr argh {i},0,1\n" for i in range(20)),
}


@pytest.fixture
def pretrained(tmp_path):
    torch.manual_seed(0)
    sizes = {
        "hidden_size": 16,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "intermediate_size": 32,
    }
    model = XLMRobertaModel(
        XLMRobertaConfig(vocab_size=len(VOCABULARY), initializer_range=0.3, **sizes)
    )
    model.save_pretrained(tmp_path / "pretrained")
    srsly.write_json(
        tmp_path / "pretrained/tokenizer.json", {"model": {"type": "Unigram", "vocab": VOCABULARY}}
    )
    return model.eval()


@pytest.fixture
def project(root, tmp_path):
    (tmp_path / "mirror").mkdir()
    (tmp_path / "configs").mkdir()
    shutil.copy(root / "project.yml", tmp_path)
    assets = {}
    for name, content in FILES.items():
        (tmp_path / "mirror" / f"{name}.xz").write_bytes(lzma.compress(content.encode()))
        (tmp_path / name).write_bytes(content.encode())
        checksum = hashlib.md5(content.encode()).hexdigest()
        assets[name] = {"url": (tmp_path / name).as_uri(), "md5": checksum}
    srsly.write_yaml(tmp_path / "configs/assets.yml", assets)
    split = {"hold_out": {"dev": 0.1, "test": 0.1}}
    listing = {
        "reviews": {"format": "triplets", "files": {"train": ["reviews.txt"]}, **split},
        "ewt": {"format": "conllu", "files": {"train": ["ewt.conllu"]}, **split},
        "quads": {"format": "oats", "files": {"train": ["quads.txt"]}, **split},
        "papers": {
            "format": "triplets",
            "files": {"train": ["reviews.txt"]},
            "research_only": True,
        },
        "facts": {"format": "facts", "files": {"train": ["facts.txt"]}, **split},
        "posts": {"format": "brighter", "files": {"train": ["posts.csv"]}, **split},
    }
    srsly.write_yaml(tmp_path / "configs/corpora.yml", listing)
    point = {
        "kind": "request",
        "opinion": [0, 3],
        "term": [4, 11],
        "category": "service",
        "theme": "parking",
    }
    labels = {"sentiment": "neutral", "emotions": [], "points": [point]}
    wishes = [{"text": f"Add parking {i}", **labels} for i in range(44)]
    praise = point | {"kind": "praise", "opinion": [0, 4], "term": [5, 9], "theme": None}
    known = wishes[:40] + [
        labels | {"text": f"Good soup {i}", "points": [praise]} for i in range(50, 70)
    ]
    write_feedback(tmp_path / "texts/train/wishes/texts.jsonl.xz", known)
    write_feedback(tmp_path / "texts/test/wishes/labelled.jsonl.xz", wishes[40:])
    write_feedback(
        tmp_path / FOLDER / "labels/a.jsonl.xz", [without_text(w, w["text"]) for w in known]
    )
    (tmp_path / FOLDER / "themes.tsv").write_text(
        "\nparking\t停车\trequest\tservice\n".join(["a\tb\tc\td", ""]), "utf-8"
    )
    return tmp_path


def test_every_listed_corpus_file_is_an_asset(root, monkeypatch):
    monkeypatch.chdir(root)
    assets = {*srsly.read_yaml(root / "configs/assets.yml")}
    corpora = srsly.read_yaml(root / "configs/corpora.yml")
    names = {name for corpus in read_listing(corpora).values() for name in corpus.file_names}
    for study in map(Study.load, PAPERS):
        names.update(study.other_files, *(corpus.file_names for corpus in study.corpora.values()))
    assert assets == {name for name in names if not name.startswith("../")}


def test_what_must_stay_out_of_the_weights_is_in_no_pool_of_theirs(root):
    corpora = srsly.read_yaml(root / "configs/corpora.yml")
    barred = ("semeval20", "aste-", "arts/", "acos/rest", "m-absa/rest", "sighan", "ai-challenger")
    trained = set()
    for name, corpus in read_listing(corpora).items():
        assert corpus.research_only == any(f.startswith(barred) for f in corpus.file_names), name
        if not corpus.research_only and "train" in corpus.files:
            trained.add(name)
            assert not any(f.startswith(("dmaste/book", "dmaste/pet")) for f in corpus.file_names)
    config = load_config(root / "configs/absa_zh_en.cfg")
    pools = [pool for pool in config["corpora"].values() if "repeats" in pool]
    assert not any("research" in pool for pool in pools)
    ours = {"feedback", "feedback_written", "feedback_answers", "theme_phrases"}
    assert {name for pool in pools for name in pool["repeats"]} == trained | ours
    fitted = (names for key, names in config["calibration"].items() if key != "texts")
    assert {name for names in fitted for name in names} <= trained | ours


def test_a_sparse_corpus_teaches_no_absence_but_is_scored_whole(root, project, blank):
    entry = srsly.read_yaml(project / "configs/corpora.yml")["reviews"] | {"sparse": True}
    scheme = Scheme.load(root / "assets/categories.yml")
    splits = prepare(blank, read_listing({"a": entry}), project, project / "out", scheme)["a"]
    assert {(r.complete, r.all_opinions, len(r.spans)) for r in splits["train"]} == {(0, 0, 2)}
    assert {(r.complete, r.all_opinions) for r in splits["dev"]} == {(1, 1)}


def test_assets_come_from_their_addresses(project):
    fetch_assets(project, None, ["reviews.txt"])
    assert not (project / "assets/corpora/ewt.conllu").exists()
    assert (project / "assets/corpora/reviews.txt").read_text() == FILES["reviews.txt"]


def test_missing_and_corrupt_assets_are_named(project):
    (project / "mirror/reviews.txt.xz").unlink()
    (project / "mirror/ewt.conllu.xz").write_bytes(lzma.compress(b"something else"))
    with pytest.raises(InputError, match=r"reviews.txt: cannot read.*\n.*ewt.conllu.*corrupt"):
        fetch_assets(project, project / "mirror", FILES)
    run = python(
        "-m",
        "spacy",
        "project",
        "run",
        "train",
        ".",
        "--vars.mirror",
        "mirror",
        cwd=project,
        check=False,
    )
    assert run.returncode != 0
    assert "reviews.txt" in run.stderr
    assert not (project / "corpus").exists()


def test_unpruned_encoder_equals_transformers(pretrained, blank, tmp_path):
    doc = blank("the quick brown fox jumps over 1234567890 lazy dogs")
    encoder = build_encoder(**SHAPE, int8=False)
    corpus = [spacy.training.Example(doc, doc)]
    create_pruned_encoder(str(tmp_path / "pretrained"), lambda nlp: corpus)(encoder, blank)
    rows = {piece: row for row, (piece, _) in enumerate(VOCABULARY)}
    ids = [0, *(rows[char] for token in doc for char in f"▁{token}")]
    pieces = pretrained(torch.tensor([ids])).last_hidden_state[0, 1:].detach()
    expected = torch.stack([part.mean(dim=0) for part in pieces.split([len(t) + 1 for t in doc])])
    torch.testing.assert_close(torch.tensor(encoder.predict([doc])[0]), expected, atol=0.05, rtol=0)


def test_train_then_evaluate(root, project, pretrained):
    config = load_config(root / "configs/absa_zh_en.cfg")
    config["paths"].update(
        pretrained="pretrained",
    )
    config["components"]["encoder"]["model"].update(SHAPE | {"heads": 3, "ffn_width": 24})
    everything = dict.fromkeys(["reviews", "ewt", "quads", "facts", "posts", "feedback"], 1.0)
    everything |= {"feedback_answers": 1.0, "theme_phrases": 1.0}
    for name in ("train", "reviews"):
        config["corpora"][name].update(repeats=everything, join_rate=0.0, tree_join_rate=0.0)
    config["corpora"]["trees"]["repeats"] = {"ewt": 1.0}
    config["listener"]["width"] = 16
    config["teaching"].update(steps=150, texts=16, workers=1, learn_rate=0.02)
    config["teaching"]["reports"] = 1
    config["training"].update(max_steps=60, eval_frequency=60)
    config["training"]["batcher"]["size"] = 60
    config["training"]["optimizer"]["learn_rate"].update(warmup_steps=1, initial_rate=0.02)
    config["calibration"] = {"mwgat_aspect": ["reviews", "quads"], "codeswitch_emotion": ["posts"]}
    config["calibration"]["aspect_matrix"] = ["quads"]
    config["initialize"]["before_init"]["sample_size"] = 50
    starts = config["initialize"]["components"]
    starts["encoder"]["pretrained"].update(vocabulary_texts=100)
    starts["syntax_probe"]["corpus"]["size"] = 20
    starts["topic_sentiment"].update(topic_counts=[2], topic_passes=1)
    starts["topic_sentiment"]["topic_corpus"]["size"] = 90
    config.to_disk(project / "configs/absa_zh_en.cfg", interpolate=False)
    (project / "assets/facts").mkdir(parents=True)
    (project / "assets/categories.yml").write_text(
        "shipped: {service: {words: [staff], labels: service}}\npractice: {}\nunseen: {}"
    )
    (project / "absa_zh_en").mkdir()
    (project / "absa_zh_en/MODEL_CARD.md").write_text(f"Top\n{START}\n{END}\n")

    for command in ("train", "evaluate"):
        folders = "--vars.mirror=mirror", "--vars.feedback=texts"
        python("-m", "spacy", "project", "run", command, ".", *folders, cwd=project)

    scores = srsly.read_json(project / "metrics/test.json")
    assert (scores["reviews"]["triplet_f"], scores["quads"]["category_f"]) == (1, 1)
    assert (scores["facts"]["plain"], scores["posts"]["emotion_macro_f"]) == (1, 1)
    assert scores["ewt"]["las"] == 1
    card = (project / "absa_zh_en/MODEL_CARD.md").read_text(encoding="utf-8")
    assert "| reviews | 100.0 |" in card
    assert "| wishes | 0.0 | 0.0 | 0.0 | 0.0 | 100.0 |" in card
    assert not (project / "corpus/train/papers.jsonl").exists()
    assert (project / "corpus/research/papers.jsonl").exists()
    (opinion,) = spacy.load(project / "absa_zh_en")("Add parking 7")._.opinions
    assert (opinion.kind, opinion.theme, opinion.polarity) == ("request", "parking", "neutral")
    assert (opinion.category, opinion.aspects[0].category) == ("service", "service")
    exported, last = (
        project / name / "encoder/model" for name in ("absa_zh_en", "training/parser/model-last")
    )
    assert exported.stat().st_size < last.stat().st_size
    assert not (project / "absa_zh_en/syntax_probe").exists()

    # Training can go on from the exported weights, with a new probe.
    more = (
        "--vars.weights=absa_zh_en",
        "--vars.output=more",
        "--vars.teaching=teaching.steps=2 teaching.learn_rate=0.0001",
    )
    for command in ("start", "student"):
        python("-m", "spacy", "project", "run", command, ".", *more, cwd=project)
    doc = spacy.load(project / "more/student")("Add parking 7")
    assert [(o.kind, o.theme) for o in doc._.opinions] == [("request", "parking")]


def test_the_large_pipeline_trains_for_a_few_steps(root, project, bert, blank, monkeypatch):
    monkeypatch.chdir(project)
    shutil.copytree(root / "large", "large")
    shutil.copy(root / "assets/categories.yml", "assets")
    listing = read_listing(srsly.read_yaml("configs/corpora.yml"))
    prepare(blank, listing, project, Path("corpus"), Scheme.load(Path("assets/categories.yml")))
    srsly.write_json("corpus/lexicon.json", {"translations": []})
    main = load_config(root / "configs/absa_zh_en.cfg")
    for name in ("train", "trees", "reviews"):
        main["corpora"][name]["repeats"] = dict.fromkeys(listing.keys() - {"papers"}, 1.0)
    main["initialize"]["components"]["topic_sentiment"]["topic_corpus"]["size"] = 90
    main.to_disk("configs/absa_zh_en.cfg", interpolate=False)
    config = load_config("large/config.cfg")
    config["initialize"]["before_init"]["sample_size"] = 50
    config["initialize"]["components"]["topic_sentiment"]["topic_counts"] = [2]
    config["training"]["batcher"]["size"] = 200
    config["components"]["encoder"]["model"]["get_spans"].update(window=6, stride=4)
    config["training"].update(max_steps=3, eval_frequency=3)
    config["training"]["optimizer"]["learn_rate"]["warmup_steps"] = 1
    config.to_disk("large/config.cfg", interpolate=False)
    variables = {
        "gpu": -1,
        "transformer": bert,
        "width": 16,
        "overrides": "corpora.train.repeats.ewt=2",
    }
    python(
        "-m",
        "spacy",
        "project",
        "run",
        "train",
        "large",
        *(f"--vars.{k}={v}" for k, v in variables.items()),
    )

    nlp = spacy.load("training/large/model-last")
    assert nlp.config["corpora"]["train"]["repeats"]["ewt"] == 2
    (record,) = analyze(nlp, [make_doc(nlp, "Good soup", aspects=["soup"])])
    assert None not in record.values()
    assert [aspect["text"] for aspect in record["aspects"]] == ["soup"]
    assert len(nlp.get_pipe("aspect_matrix").categories) == 33
    (shim,) = (s for node in nlp.get_pipe("encoder").model.walk() for s in node.shims)
    before = AutoModel.from_pretrained(bert).encoder.layer[0].output.dense.weight
    assert not torch.equal(shim._model.encoder.layer[0].output.dense.weight, before)
