"""What `absa finetune --overwrite` may delete."""

from pathlib import Path

import pytest
import spacy

from spacy_absa.errors import InputError
from spacy_absa.finetune.folders import Folders


def save(folder):
    nlp = spacy.blank("absa")
    nlp.add_pipe("entity_ruler")
    nlp.to_disk(folder)
    return Path(folder)


def put(name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("mine")
    return Path(name)


@pytest.fixture
def tuned(absa):
    """The folders of an earlier run, which was stopped."""
    put("mine.training/train.spacy")
    Path("mine.training/config.cfg").write_bytes((save("mine") / "config.cfg").read_bytes())
    save("mine.training/best")
    return Folders.checked(Path("mine"), True, [])


@pytest.mark.parametrize(
    "name",
    [
        "mine.training/old/labels.csv",
        "mine.training/old/config.cfg",
        "mine.training/best/vocab/notes.txt",
        "mine.training/new",
        "mine/entity_ruler/model/labels.csv",
        "mine/vocab/words.txt",
    ],
)
def test_a_users_file_at_any_depth_stops_it(absa, tuned, name):
    mine = put(name)
    told = absa("finetune", "labels.csv", "-o", "mine", "--overwrite", code=1).stderr
    assert f"also holds {name.partition('/')[2]!r}" in told
    assert mine.read_text() == "mine"


def test_our_own_files_are_replaced(tuned):
    tuned.start()
    save("mine.training/model-last")
    (save("mine.training/new") / "meta.json").write_text("new")
    assert tuned.place(Path("mine.training/new"), ended=True) == Path("mine")
    assert Path("mine/meta.json").read_text() == "new"
    assert [*tuned.work.iterdir()] == []


def test_files_that_are_put_there_during_a_run_stay(tuned):
    early = put("mine.training/best/a.csv")
    tuned.start()
    late = put("mine/vocab/b.csv")
    with pytest.raises(InputError, match="The new pipeline is in"):
        tuned.place(save("mine.training/new"), ended=True)
    assert (early.read_text(), late.read_text()) == ("mine", "mine")
