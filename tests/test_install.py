"""The built wheel, and the examples in the README and the guide."""

import os
import re
import zipfile

import pytest
from helpers import blocks, python

NO_NETWORK = """
import sys
def refuse(event, args):
    if event in ("socket.connect", "socket.getaddrinfo", "pickle.find_class"):
        raise RuntimeError(event)
sys.addaudithook(refuse)
"""


@pytest.fixture(scope="module")
def installed(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", folder, root)
    (wheel,) = folder.glob("absa_zh_en-*-py3-none-any.whl")
    zipfile.ZipFile(wheel).extractall(folder / "site")
    return folder / "site"


def test_pipeline_fits_in_48_mb(installed):
    assert sum(file.stat().st_size for file in (installed / "absa_zh_en").rglob("*")) < 48e6


def test_readme_example_runs_offline_from_the_wheel(root, installed, tmp_path):
    check = f"import absa_zh_en; assert absa_zh_en.__file__.startswith({str(installed)!r})"
    code = NO_NETWORK + blocks(root / "README.md", "python")[0] + check
    env = os.environ | {"PYTHONPATH": str(installed), "PYTHONUTF8": "1"}
    run = python("-c", code, cwd=tmp_path, env=env)
    assert (run.stdout, run.stderr) == (blocks(root / "README.md", "text")[0], "")


@pytest.mark.parametrize("page", ["guide", "reviews"])
def test_examples_in_the_docs(root, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    examples = blocks(root / f"docs/{page}.md", "python")
    assert examples
    exec("\n".join(examples), {})


def test_help_imports_neither_torch_nor_spacy():
    run = python("-X", "importtime", "-m", "spacy_absa.cli.main", "analyze", "--help")
    assert "--text-column" in re.sub(r"\x1b\[[\d;]*m", "", run.stdout)
    assert not re.search(r"\| +(torch|spacy)$", run.stderr, re.MULTILINE)
