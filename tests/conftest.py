import os
from pathlib import Path

import pytest
import spacy
import srsly
import torch
from hypothesis import settings
from made_up import write_results
from typer.testing import CliRunner

from spacy_absa.cli.main import app
from spacy_absa.themes import read_themes

if "PYTEST_XDIST_WORKER" in os.environ:  # Workers with several threads each would crawl.
    os.environ["OMP_NUM_THREADS"] = "1"
    torch.set_num_threads(1)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("absa")


@pytest.fixture
def absa(tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0, input=None):
        result = CliRunner().invoke(app, [*map(str, arguments)], input, catch_exceptions=False)
        assert code in (None, result.exit_code), result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def names(root, tmp_path_factory):
    """As much of a pipeline's folder as a report reads if it need not load it."""
    folder, themes = tmp_path_factory.mktemp("names"), read_themes(root / "assets/feedback/themes.tsv")  # fmt: skip
    matrix = {"trained": [[t.category, []] for t in themes], "chinese_names": {"size": "大小"}}
    for name, settings_ in {"opinion_themes": {"themes": themes}, "aspect_matrix": matrix}.items():
        (folder / name).mkdir()
        srsly.write_json(folder / name / "cfg", settings_)
    srsly.write_json(folder / "meta.json", {})
    return folder


@pytest.fixture
def report(absa, names):
    """Reports on made-up records, and gives the JSON with what the command `told`."""

    def run(records, *options):
        write_results("in.jsonl", records)
        done = absa("report", "in.jsonl", "-o", "r.json", "--overwrite", "--model", names, *options)
        return srsly.read_json("r.json") | {"told": done.stderr}

    return run


@pytest.fixture(scope="session")
def shipped():
    return spacy.load("absa_zh_en")


@pytest.fixture
def bert(tmp_path):
    from transformers import BertConfig, BertModel

    torch.manual_seed(0)
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *["good", "bad", "soup", "staff", "was", "very"],
        "##s",
    ]
    sizes = {
        "hidden_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "intermediate_size": 16,
    }
    config = BertConfig(
        vocab_size=len(pieces), max_position_embeddings=20, initializer_range=0.3, **sizes
    )
    BertModel(config).save_pretrained(tmp_path / "bert")
    (tmp_path / "bert/vocab.txt").write_text("\n".join(pieces), "utf-8")
    return tmp_path / "bert"
