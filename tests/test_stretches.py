"""A very long text is read a stretch at a time."""

import pytest
from helpers import everything, nearly
from spacy.pipeline.dep_parser import DEFAULT_PARSER_MODEL
from spacy.training import Example

from spacy_absa.lang import Absa
from spacy_absa.models import stretches
from spacy_absa.pipeline import classifier, parser


@pytest.fixture
def text(root):
    return " ".join((root / "tests/reviews.txt").read_text("utf-8").splitlines() * 8)


def test_spans_get_the_same_answers_in_stretches(shipped, text, monkeypatch):
    whole = shipped(text)
    monkeypatch.setattr(stretches, "STRETCH", 90)
    assert len(whole) > 4 * 90
    assert everything(shipped(text)) == nearly(everything(whole))


def test_a_whole_text_gets_one_answer_from_its_stretches(shipped, monkeypatch):
    for module in (stretches, classifier):
        monkeypatch.setattr(module, "STRETCH", 40)
    text = "The waiter was rude and the soup was awful. " * 20 + "The price was far too high."
    doc = shipped(text)
    assert doc._.sentiment.polarity == "negative"
    assert sum(doc._.sentiment.scores.values()) == pytest.approx(1)
    assert "price" in " ".join(span.text for span in doc._.aspect_matrix["price"].evidence)


def test_the_parser_keeps_sentences_whole(monkeypatch):
    nlp, sentence = Absa(), "Soup cools fast . "
    nlp.add_pipe(
        "absa_parser", "parser", config={"model": DEFAULT_PARSER_MODEL, "min_action_freq": 1}
    )
    gold = {"heads": [1, 1, 1, 1, 5, 5, 5, 5], "deps": ["nsubj", "ROOT", "advmod", "punct"] * 2}
    examples = [Example.from_dict(nlp.make_doc(sentence * 2), gold)]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    monkeypatch.setattr(parser, "STRETCH", 10)
    long, short, endless = nlp.pipe([sentence * 7, sentence * 2, "fast " * 25])
    assert [t.head.i for t in long] == [i // 4 * 4 + 1 for i in range(28)]
    assert [t.dep_ for t in long] == gold["deps"][:4] * 7
    assert [len(s) for s in long.sents] == [4] * 7
    assert [t.head.i for t in short] == gold["heads"]
    assert all(t.dep_ and t.i // 10 == t.head.i // 10 for t in endless)
