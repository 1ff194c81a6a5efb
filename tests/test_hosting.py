"""The pipeline inside someone else's program."""

import gc
import json
import os
import shutil
import stat
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from helpers import everything, nearly, python

from spacy_absa import make_doc

TEXT = "这个keyboard很nice，但是电池太差了"
UNCHANGED = """
import gc, logging, os, random, sys, warnings, numpy, spacy, torch
spacy.blank("xx")  # spaCy imports every installed plugin, and some are not ours.
torch.set_num_threads(3)
def state():
    loggers = [logging.root, logging.getLogger("spacy")]
    return (
        (torch.get_num_threads(), torch.is_grad_enabled(), torch.is_inference_mode_enabled()),
        (random.getstate(), str(numpy.random.get_state()), torch.get_rng_state().tolist()),
        ([(each.level, [*each.handlers], [*each.filters]) for each in loggers], [*warnings.filters]),
        (dict(os.environ), gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
    )
before = state()
import spacy_absa
nlp = spacy.load(sys.argv[1])
doc = spacy_absa.make_doc(nlp, "隔音很差", categories={"noise": ["noise"]})
records = [*spacy_absa.analyze(nlp, ["Great soup, 但是服务太慢"] * 40 + [doc])]
assert state() == before
print(records[0]["aspects"][0]["text"])
"""


def test_a_read_only_folder_with_no_home_leaves_the_host_as_it_was(root, tmp_path):
    folder = shutil.copytree(root / "absa_zh_en", tmp_path / "pipeline")
    files = [folder, *folder.rglob("*")]
    for path in files:
        path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    before = [path.stat().st_mtime_ns for path in files]
    env = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")}
    env |= dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path / "nowhere"))
    done = python("-c", UNCHANGED, folder, env=env, cwd=folder)
    assert (done.stdout, done.stderr) == ("soup\n", "")
    assert [path.stat().st_mtime_ns for path in files] == before  # root can write anywhere.
    assert [*tmp_path.iterdir()] == [folder]


def test_eight_threads_get_what_one_gets(root, shipped):
    reviews = (root / "tests/reviews.txt").read_text(encoding="utf-8").splitlines()

    def work(nlp, i):
        texts = [f"{text} no{i}" for text in reviews * (1 + i % 3 * 2)]
        named = make_doc(nlp, texts[0], categories={f"c{i % 3}": ["service", "电池"]})
        return [*map(everything, [nlp(named), nlp(texts[1]), *nlp.pipe(texts)])]

    with ThreadPoolExecutor(8) as pool:  # On a new pipeline, whose caches are still empty.
        found = [*pool.map(work, [spacy.load("absa_zh_en")] * 16, range(16))]
    assert found == nearly([work(shipped, i) for i in range(16)])


def test_twice_in_one_process_and_beside_another_pipeline(shipped):
    expected, second, english = (
        everything(shipped(TEXT)),
        spacy.load("absa_zh_en"),
        spacy.blank("en"),
    )
    english.add_pipe("sentencizer")
    assert everything(second(shipped.make_doc(TEXT))) == expected
    second.get_pipe("aspect_matrix").set_categories({"noise": ["noise"]})
    second.tokenizer.add_words(["电池太差"])
    assert everything(shipped(TEXT)) == expected
    assert {*everything(english("Great soup. Bad tea.")).values()} == {None}


def test_the_hosts_torch_settings_change_no_answer(shipped):
    def answers(nlp):
        return everything(nlp(make_doc(nlp, TEXT, categories={"power": ["battery"]})))

    expected = answers(shipped)
    torch.set_default_dtype(torch.float64)
    try:
        with torch.autocast("cpu", torch.bfloat16), torch.no_grad():
            found = answers(spacy.load("absa_zh_en"))
    finally:
        torch.set_default_dtype(torch.float32)
    assert found == nearly(expected)


def test_kept_docs_do_not_keep_their_vectors(shipped):
    docs = [*shipped.pipe([TEXT] * 3, disable=["release_tensors"])]
    batch = weakref.ref(docs[0].tensor.base)
    assert batch().shape[0] == sum(map(len, docs))
    docs = [*map(shipped.get_pipe("release_tensors"), docs)]
    gc.collect()
    assert batch() is None
    assert json.dumps(everything(docs[0]), ensure_ascii=False).count("keyboard") > 1


@pytest.mark.parametrize(
    ("length", "options", "sizes"),
    [(10, {}, [30]), (2000, {}, [12, 12, 6]), (2000, {"batch_size": 20}, [20, 10])],
)
def test_long_texts_come_in_smaller_batches(shipped, monkeypatch, length, options, sizes):
    encoder, batches = shipped.get_pipe("encoder"), []
    predict = encoder.predict
    monkeypatch.setattr(encoder, "predict", lambda docs: batches.append(len(docs)) or predict(docs))
    assert len([*shipped.pipe([" " * length] * 30, **options)]) == 30
    assert batches == sizes


def test_a_component_may_save_a_folder_named_model(tmp_path):
    nlp = spacy.blank("absa")
    nlp.add_pipe("sentencizer", name="mine").to_disk = lambda path, exclude: (path / "model").mkdir(parents=True)  # fmt: skip
    nlp.to_disk(tmp_path)
    assert json.loads((tmp_path / "checksums.json").read_text()) == {}


@pytest.mark.parametrize("name", ["encoder/model", "parser/model", "topic_sentiment/model"])
@pytest.mark.parametrize("damage", ["flip", "cut", "empty"])
def test_damaged_weights_are_named(root, tmp_path, name, damage):
    file = shutil.copytree(root / "absa_zh_en", tmp_path / "copy") / name
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 0xFF
    file.write_bytes(data[: {"flip": None, "cut": 1000, "empty": 0}[damage]])
    with pytest.raises(ValueError, match=f"{name.split('/')[0]}.model are damaged"):
        spacy.load(tmp_path / "copy")
