"""Which parts of the source may import which."""

import ast
from importlib.metadata import distribution
from importlib.util import resolve_name

import spacy
from helpers import python

# Each imports only from the lines above its own. docs/architecture.md has the same order.
LEVELS = """
errors records themes storage
results lang
given extensions
analysis
kernels
layers
models
pipeline
drawing files gold
jobs labels report api
finetune
recipe
cli __init__
"""
LOAD = """
import sys, spacy
spacy.load("absa_zh_en")("Good soup")
spacy.blank("absa")
print(*(name.split(".", 1)[1] for name in sys.modules if name.startswith("spacy_absa.")))
"""


def imports(root):
    """Each file of the package, with each module that it imports."""
    for file in (root / "spacy_absa").rglob("*.py"):
        path = file.relative_to(root).with_suffix("").parts
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), ".".join(path[:-1]))
                yield from ((path, f"{base}.{name.name}".split(".")) for name in node.names)
            elif isinstance(node, ast.Import):
                yield from ((path, name.name.split(".")) for name in node.names)


def test_imports_point_one_way(root):
    level = {part: i for i, line in enumerate(LEVELS.splitlines()) for part in line.split()}
    ours = {(path[1], name[1]) for path, name in imports(root) if name[0] == "spacy_absa"}
    assert len(ours) > 50
    assert [(a, b) for a, b in ours if a != b and level[a] <= level[b]] == []


def test_only_its_launchers_import_the_recipe(root):
    users = {p[1:] for p, name in imports(root) if name[1:2] == ["recipe"] and p[1] != "recipe"}
    assert users == {("cli", "recipe"), ("cli", "papers"), ("cli", "steps"), ("cli", "teacher")}


def test_layers_and_kernels_need_no_spacy(root):
    used = {name[0] for path, name in imports(root) if path[1] in ("layers", "kernels")}
    assert "torch" in used
    assert not used & {"spacy", "thinc"}


def test_a_load_imports_only_what_predicts():
    loaded = {*python("-c", LOAD).stdout.split()} - {"finetune", "finetune.progress"}
    loaded = {name.partition(".")[0] for name in loaded}
    assert "pipeline" in loaded
    assert not loaded & {"recipe", "finetune", "gold", "labels", "files", "jobs", "report", "cli"}


def test_spacy_finds_what_is_registered_lazily():
    lazy = [p for p in distribution("absa-zh-en").entry_points if p.name.startswith("spacy_absa.")]
    assert len(lazy) > 9
    for point in lazy:
        assert callable(spacy.registry.get(point.group.partition("_")[2], point.name))
