"""The built wheel, and the examples in the README and the guide."""

import os
import re
import zipfile
from importlib.metadata import distributions

import pytest
import typer
from helpers import blocks, python
from spacy.cli.package import get_third_party_dependencies

from spacy_absa.cli.main import app

NO_NETWORK = """
import sys
def refuse(event, args):
    if event in ("socket.connect", "socket.getaddrinfo", "pickle.find_class"):
        raise RuntimeError(event)
sys.addaudithook(refuse)
"""
MISTAKES = """import spacy_absa
def use(aspect: spacy_absa.AspectSentiment, record: spacy_absa.Record) -> None:
    record["aspect"]
    kind: spacy_absa.Kind = aspect.polarity
    aspect.to_dict()["polarity"] = "good"
    spacy_absa.analyse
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


def test_spacy_package_can_tell_whose_our_components_are(installed, shipped, monkeypatch):
    """So a pipeline of another language that sources them also requires our wheel."""
    (ours,) = distributions(path=[str(installed)])
    monkeypatch.setattr("spacy.util.importlib_metadata.distributions", lambda: [ours])
    (requirement,) = get_third_party_dependencies(shipped.config)
    assert requirement.startswith("absa-zh-en>=")


def test_readme_example_runs_offline_from_the_wheel(root, installed, tmp_path):
    check = f"import absa_zh_en; assert absa_zh_en.__file__.startswith({str(installed)!r})"
    code = NO_NETWORK + blocks(root / "README.md", "python")[0] + check
    env = os.environ | {"PYTHONPATH": str(installed), "PYTHONUTF8": "1"}
    run = python("-c", code, cwd=tmp_path, env=env)
    assert (run.stdout, run.stderr) == (blocks(root / "README.md", "text")[0], "")


def test_the_chinese_readme_shows_real_output(root, capsys):
    exec(blocks(root / "README.zh.md", "python")[0], {})
    assert capsys.readouterr().out == blocks(root / "README.zh.md", "text")[0]


@pytest.mark.parametrize("page", ["guide", "reviews"])
def test_examples_in_the_docs(root, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    examples = blocks(root / f"docs/{page}.md", "python")
    assert examples
    exec("\n".join(examples), {})


def test_examples_in_the_docs_pass_mypy(root, tmp_path):
    """Quick after the project's own mypy run, whose cache it shares."""
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]:
        code = "\n".join(blocks(page, "python"))
        (tmp_path / f"page_{page.stem.replace('.', '_')}.py").write_text(code, "utf-8")
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    printed = python("-m", "mypy", *tmp_path.iterdir(), cwd=root, check=False).stdout
    errors = re.findall(r"(\w+\.py:\d+): error", printed)
    assert errors == [f"mistakes.py:{line}" for line in (3, 4, 5, 6)], printed


def test_help_imports_neither_torch_nor_spacy():
    run = python("-X", "importtime", "-m", "spacy_absa.cli.main", "analyze", "--help")
    assert "--text-column" in re.sub(r"\x1b\[[\d;]*m", "", run.stdout)
    assert not re.search(r"\| +(torch|spacy)$", run.stderr, re.MULTILINE)


def test_the_reference_has_every_option(root):
    page = (root / "docs/commands.md").read_text(encoding="utf-8")
    for name, command in typer.main.get_command(app).commands.items():
        assert f"`absa {name} " in page
        for option in (p for p in command.params if p.opts[0].startswith("--")):
            assert re.search(rf"`{[*option.opts[:1], *option.secondary_opts][-1]}[` ]", page)


def test_links_in_the_docs_lead_somewhere(root):
    for page in [*root.glob("*.md"), *root.glob("docs/**/*.md")]:
        for name, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / (name or page.name)
            assert target.exists(), (page, name)
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
