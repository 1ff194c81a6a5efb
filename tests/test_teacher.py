"""The teachers, their stored answers, and training runs that stop and go on."""

import json
import shutil
import sys
from pathlib import Path
from random import Random

import pytest
import spacy
import torch
from helpers import python
from spacy.training import Example
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import RobertaConfig, RobertaModel
from typer.testing import CliRunner

from spacy_absa.cli.teacher import app
from spacy_absa.gold.docs import to_doc
from spacy_absa.gold.labelled import Aspect, Chance, Labelled, Opinion
from spacy_absa.recipe import course
from spacy_absa.recipe.augmentation.edits import Lexicon, switch_terms, without_final_stop
from spacy_absa.recipe.corpora import feedback, points
from spacy_absa.recipe.corpora.prepare import Corpus, prepare
from spacy_absa.recipe.evaluation.point_scores import score_points
from spacy_absa.recipe.teacher.labelling import MAX_BYTES, opening

THEMES = "theme\tchinese\tkind\tcategory\nlost bag\t丢包\tcomplaint\tservice\ntasty\t好吃\tpraise\tfood\n"
WORDS = ["<s>", "<pad>", "</s>", "<unk>", "they", "lost", "my", "bag", "so", "tasty", "today"]


def point(kind, opinion, term=None, category="service", theme="lost bag"):
    return {"kind": kind, "opinion": opinion, "term": term, "category": category, "theme": theme}


def lost(tail):
    found = [point("complaint", [5, 9], [13, 16])]
    return {"text": f"they lost my bag {tail}", "sentiment": "negative", "emotions": ["anger"], "points": found}  # fmt: skip


def tasty(tail):
    found = [point("praise", [0, 8], None, "food", "tasty")]
    return {"text": f"so tasty {tail}", "sentiment": "positive", "emotions": [], "points": found}


@pytest.fixture
def project(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}  # fmt: skip
    RobertaModel(RobertaConfig(vocab_size=len(WORDS), max_position_embeddings=514, **sizes)).save_pretrained("tiny")  # fmt: skip
    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(WORDS)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    tokenizer.save("tiny/tokenizer.json")
    config = spacy.util.load_config(root / "configs/teachers.cfg")
    config["en"]["name"] = "tiny"
    config["training"].update(depth=2, frozen=1, rank=2, epochs=12, texts=8, head_rate=0.01)
    config.to_disk("teachers.cfg")

    labelled = [make(i) for i in range(12) for make in (lost, tasty)]
    stored = [feedback.without_text(text, text["text"]) for text in labelled]
    feedback.write_feedback(
        feedback.FOLDER / "labels/a.jsonl.xz", [*stored, stored[0] | {"hash": "?"}]
    )
    (feedback.FOLDER / "themes.tsv").write_text(THEMES, "utf-8")
    texts = [{"text": text["text"]} for text in (*labelled, lost(50), tasty(50), tasty("好"))]
    feedback.write_feedback(Path("mirror/train/a/texts.jsonl.xz"), texts)
    feedback.write_feedback(Path("mirror/dev/b/labelled.jsonl.xz"), [lost(60), tasty(60)])


def test_a_teacher_learns_and_stores_answers_without_their_texts(project):
    def run(command, *rest):
        arguments = [command, "teachers.cfg", "en", "out", *rest]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    assert "not here: a (1 of 25)" in run("train", "--feedback", "mirror")
    assert "| b | 100.0 | 100.0 | 100.0 | 100.0 | 0.0 | 100.0 | 100.0 | 100.0 |" in run("score", "mirror")  # fmt: skip
    assert "to 2 more texts" in run("label", "mirror")
    assert "to 0 more texts" in run("label", "mirror")
    assert not any("text" in row for row in feedback.read_feedback(feedback.FOLDER / "answers/a.en.jsonl.xz"))  # fmt: skip

    texts = feedback.training_texts(Path("mirror"))
    first, _ = feedback.stored(feedback.FOLDER / "answers", texts, pytest.fail)
    record = points.from_answers(first, ["food", "service"])
    assert (record.text, record.aspects) == ("they lost my bag 50", ((13, 16, "negative"),))
    assert record.categories == {"food": "not_mentioned", "service": "negative"}
    assert record.opinions[0].point["theme"]["lost bag"] > 0.9
    assert {c.key for c in record.chances if c.chance > 0.5} == {"aspects", "opinions"}
    shutil.rmtree("mirror")
    assert feedback.stored(feedback.FOLDER / "answers", {}, [].append) == []


def test_a_course_that_stops_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "CHECKPOINT_SECONDS", 0)

    def learn(name, stop=None, steps=20):
        torch.manual_seed(0)
        layer = torch.nn.Linear(2, 1)
        run = course.Course(
            [([*layer.parameters()], 0.1)], layer.state_dict(), steps, tmp_path / name
        )
        for step in run:
            if step == stop:
                break
            run.learn((layer(torch.tensor([1.0, step])) - 3).square().sum())
        return layer.weight.tolist()

    assert learn("broken", stop=7) != learn("whole") == learn("broken")
    with pytest.raises(ValueError, match="a run of 20 steps"):
        learn("broken", steps=30)


LEARNERS = """
import pathlib, sys, time, torch
from spacy_absa.recipe.course import Course
weights = torch.nn.Parameter(torch.zeros(2))
course = Course([([weights], 0.2)], {"w": weights.detach()}, 100, pathlib.Path(sys.argv[1]))
ready = torch.multiprocessing.get_context("fork").Barrier(2)
def work(learner):
    ready.wait()
    for _ in course:
        course.learn((weights[learner] - 1 - learner) ** 2)
        time.sleep(0.01)
course.share(work, 2)
print([course.done, *weights.tolist()])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Learners are forked.")
def test_learners_share_their_steps_their_weights_and_the_checkpoint(tmp_path):
    first, again = (json.loads(python("-c", LEARNERS, tmp_path / "kept").stdout) for _ in range(2))
    assert first == again == pytest.approx([100, 1, 2], abs=0.3)


@pytest.mark.parametrize(
    ("text", "end"), [("Too slow. " * 99, "slow."), ("太慢了。" * 99, "了。"), ("a, " * 300, "a,"), ("好" * 999, "好")]
)  # fmt: skip
def test_a_long_text_is_labelled_up_to_a_stop(text, end):
    assert text.startswith(kept := opening(text))
    assert kept.endswith(end)
    assert MAX_BYTES - 15 < len(kept.encode()) <= MAX_BYTES


@pytest.mark.parametrize(
    ("sentiment", "polarity"), [("negative", "negative"), ("positive", "neutral")]
)
def test_a_request_is_never_taught_as_praise(sentiment, polarity):
    text = lost("") | {"sentiment": sentiment, "points": [point("request", [5, 9], theme=None)]}
    (opinion,) = points.from_points(text, ["service"]).opinions
    assert (opinion.polarity, opinion.point["theme"]) == (polarity, {"": 1.0})


def test_points_match_once_each_by_overlap_and_kind():
    gold = [point("complaint", [0, 10]), point("complaint", [20, 30], [31, 35]), point("praise", [40, 44])]  # fmt: skip
    found = [point("complaint", span) for span in ([0, 4], [5, 10], [40, 44])]
    found += [point("complaint", [36, 39], [31, 35], "food")]
    scores = score_points(*([{"points": some, "emotions": []}] for some in (gold, found)))
    names = "complaint_p", "complaint_r", "praise_f", "category_acc", "theme_f"
    assert [scores[name] for name in names] == pytest.approx([0.5, 1, 0, 0.5, 1])


def test_the_stored_labels_hold_no_outside_text(root):
    files = [*(root / feedback.FOLDER).glob("[al]*/*.xz")]
    assert len(files) > 40
    for file in files:
        assert {"hash", "length"} <= (row := next(feedback.read_feedback(file))).keys()
        assert "text" not in row


def test_a_teachers_chances_survive_every_edit():
    chances = (
        [(4, 12, 0.8), (4, 8, 0.1), (9, 12, 0.1)],
        [(16, 21, 0.9), (16, 22, 0.05), (21, 22, 0.02)],
    )
    record = Labelled(
        "The chat bot is awful.",
        (Aspect(4, 12, "negative"),),
        opinions=(Opinion(16, 21, "negative", ((4, 12),)),),
        chances=tuple(
            Chance(*c, key)
            for key, some in zip(("aspects", "opinions"), chances, strict=True)
            for c in some
        ),
    )
    nlp, lexicon = spacy.blank("absa"), Lexicon([("chat bot", "客服")])
    heads = [nlp.add_pipe(f"{name}_extractor") for name in ("aspect", "opinion")]
    for edited, expected in [
        (without_final_stop(record), [0.8, 0.95]),
        (switch_terms(record, lexicon, Random(1)), [1, 1]),
    ]:
        example = Example(nlp.make_doc(edited.text), to_doc(nlp, edited))
        taught = [head.prepare_update([example]).gold["logits"].truth.max() for head in heads]
        assert taught == pytest.approx(expected)


def test_what_the_teachers_learn_from_is_never_scored(blank, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(f"It opens at {i}" for i in range(20)))
    listing = {"facts": Corpus("facts", {"train": ["a.txt"]}, {"dev": 0.25, "test": 0.25})}
    taught = [Labelled(f"it opens at {i}!", ()) for i in range(0, 20, 2)]
    corpora = prepare(blank, listing, tmp_path, tmp_path, None, {"feedback": {"train": taught}})
    scored = [int(r.text.split()[-1]) for split in ("dev", "test") for r in corpora["facts"][split]]
    assert {number % 2 for number in scored} == {1}
    assert len(corpora["feedback"]["train"]) == 10
