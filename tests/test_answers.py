"""The shipped pipeline's opinions, categories, sentiment, topics and emotions."""

import json

import pytest
import spacy
from helpers import everything, texts
from hypothesis import given, settings
from spacy.tokens import DocBin

from spacy_absa import draw_attention, make_doc

REVIEW = "The screen is lovely, but it cost a fortune. 客服态度很差，不好用"
MINE = {"battery": ["battery", "电池", "续航"], "noise": ["noise", "隔音"]}


def mentioned(doc):
    matrix = doc._.aspect_matrix
    return {name: c.polarity for name, c in matrix.items() if c.polarity != "not_mentioned"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("漂亮的外壳配了个刺眼的屏幕", {"外壳": "漂亮的", "屏幕": "刺眼"}),
        ("The soup was not good, but the staff were kind.", {"soup": "not good", "staff": "kind"}),
        ("味道不太好，包装很精美", {"味道": "不太好", "包装": "精美"}),
    ],
)
def test_each_aspect_gets_its_own_opinion(shipped, text, expected):
    aspects = shipped(text)._.aspect_sentiments
    assert [aspect.text for aspect in aspects] == [*expected]
    for aspect in aspects:
        (opinion,) = aspect.opinions
        assert opinion.text.endswith(expected[aspect.text])
        assert opinion.aspects == [aspect]


@pytest.mark.parametrize("text", ["偏小", "不好用", "It broke."])
def test_complaints_that_name_no_term(shipped, text):
    assert [(o.polarity, o.aspects) for o in shipped(text)._.opinions] == [("negative", [])]


def test_the_shipped_categories(shipped):
    names = shipped.get_pipe("aspect_matrix").chinese_names
    assert len(names) == 33
    assert not any(chinese.isascii() for chinese in names.values())
    assert [*shipped("")._.aspect_matrix] == [*names]
    assert mentioned(shipped("It is overpriced."))["price"] == "negative"
    assert mentioned(shipped("The pasta was delicious but the soup was awful.")) == {
        "food": "mixed"
    }


@settings(max_examples=60)
@given(texts)
def test_the_matrix_agrees_with_the_spans(shipped, text):
    doc = shipped(f"{text} {REVIEW}")
    matrix, judged = doc._.aspect_matrix, [*doc._.aspect_sentiments, *doc._.opinions]
    assert any(each.category for each in judged)
    for each in judged:
        assert doc.text[each.start_char : each.end_char] == each.text
        if each.category:
            cell = matrix[each.category]
            assert each.polarity == "neutral" or cell.polarity in (each.polarity, "mixed")
            assert each.text in [span.text for span in cell.evidence]
    for cell in matrix.values():
        assert bool(cell.evidence) == (cell.polarity != "not_mentioned")
        assert sum(cell.scores.values()) == pytest.approx(1)


def test_categories_for_one_doc(shipped):
    text = "房间隔音太差了，不过手机续航很好"
    own, usual = shipped.pipe([make_doc(shipped, text, categories=MINE), text])
    assert mentioned(own) == {"battery": "positive", "noise": "negative"}
    assert [opinion.category for opinion in own._.opinions] == ["noise", "battery"]
    assert mentioned(usual) == mentioned(shipped(text))


def test_a_named_category_leaves_other_complaints_alone(shipped):
    doc = make_doc(shipped, "The battery is great but the screen is awful.", categories=MINE)
    assert ">noise<" in draw_attention(shipped, doc)
    assert mentioned(shipped(doc)) == {"battery": "positive"}
    assert [aspect.category for aspect in doc._.aspect_sentiments] == ["battery", None]


def test_categories_for_the_pipeline_are_saved(tmp_path):
    nlp, text = spacy.load("absa_zh_en"), "It holds its charge for days, a great battery."
    expected = nlp(make_doc(nlp, text, categories=MINE))._.aspect_matrix["battery"].scores
    nlp.get_pipe("aspect_matrix").set_categories(MINE)
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(text)
    assert mentioned(doc) == {"battery": "positive"}
    assert doc._.aspect_matrix["battery"].scores == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "categories", [{}, ["battery"], {"": ["a"]}, {"a": [" "]}, {"a": 1}, {"_": []}]
)
def test_bad_categories_are_refused(shipped, categories):
    with pytest.raises(ValueError, match="Expected"):
        make_doc(shipped, "text", categories=categories)


@pytest.mark.parametrize(
    ("text", "polarity", "emotions"),
    [
        ("I love it, best purchase this year!", "positive", ["happiness"]),
        ("什么垃圾客服，气死我了！", "negative", ["anger"]),
        ("The office is on the third floor.", "neutral", []),
        ("会议在下午两点开始。", "neutral", []),
    ],
)
def test_whole_texts(shipped, text, polarity, emotions):
    doc = shipped(text)
    assert (doc._.sentiment.polarity, doc._.emotions.labels) == (polarity, emotions)


@pytest.mark.parametrize(
    ("text", "word"), [("酒店的房间和早餐", "酒店"), ("The author has written a book", "book")]
)
def test_topics_are_words(shipped, text, word):
    assert word in shipped(text)._.topics[0].words


def test_every_result_survives_saving(shipped):
    doc = shipped(make_doc(shipped, REVIEW, categories=MINE))
    stored = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
    (copy,) = stored.get_docs(spacy.blank("absa").vocab)
    assert everything(copy) == everything(doc) == json.loads(json.dumps(everything(doc)))


@pytest.mark.parametrize(
    ("left_out", "lost"),
    [
        (["topic_sentiment"], {"sentiment", "topics"}),
        (["codeswitch_emotion"], {"emotions"}),
        (
            ["parser", "mwgat_aspect", "aspect_matrix"],
            {"aspect_sentiments", "opinions", "aspect_matrix"},
        ),
    ],
)
def test_leaving_a_component_out_changes_no_other(shipped, left_out, lost):
    whole = everything(shipped(REVIEW))
    assert everything(shipped(REVIEW, disable=left_out)) == whole | dict.fromkeys(lost)


@pytest.mark.parametrize("left_out", ["aspect_matrix", "opinion_linker", "opinion_extractor"])
def test_aspects_need_neither_opinions_nor_categories(shipped, left_out):
    whole, part = (shipped(REVIEW, disable=names)._.aspect_sentiments for names in ([], [left_out]))
    assert [(a.text, a.polarity) for a in part] == [(a.text, a.polarity) for a in whole] != []
    assert (part[0].opinions is None) == (left_out != "aspect_matrix")


def test_the_parse_affects_mwgat(shipped):
    doc = shipped("The soup was fine but the staff were slow", disable=["release_tensors"])
    before = [aspect.scores for aspect in doc._.aspect_sentiments]
    root = next(token for token in doc if token.head == token)
    for token in doc:
        token.head = root
    after = shipped.get_pipe("mwgat_aspect")(doc)._.aspect_sentiments
    assert abs(after[0].scores["positive"] - before[0]["positive"]) > 1e-4


def test_the_topic_mix_affects_sentiment(shipped, monkeypatch):
    text = "The hotel room and the breakfast were as described."
    before = shipped(text)._.sentiment.scores
    topics = shipped.get_pipe("topic_sentiment").topics
    count = topics.count_topics
    monkeypatch.setattr(topics, "count_topics", lambda *args: count(*args)[:, ::-1].copy())
    assert shipped(text)._.sentiment.scores != pytest.approx(before, abs=1e-4)


def test_no_ablation_is_switched_on(shipped):
    settings = shipped.config["components"]
    assert settings["aspect_matrix"]["balance"]
    assert settings["topic_sentiment"]["model"]["kernels"] == [4, 5, 6]
    assert len(settings["codeswitch_emotion"]["model"]["attentions"]) == 3
    assert [settings["mwgat_aspect"]["model"][key] for key in ("depth", "windows")] == [2, [5, 3]]
