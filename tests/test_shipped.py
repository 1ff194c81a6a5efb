import json
import multiprocessing
import shutil

import pytest
import spacy
from helpers import python, results, texts, verdicts
from hypothesis import given, settings
from spacy.tokens import Doc, DocBin

from spacy_absa import make_doc

WORKERS = """
import json, multiprocessing, sys, spacy, spacy_absa
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    nlp, texts = spacy.load("absa_zh_en"), json.load(sys.stdin)
    list(nlp.pipe(texts * 20))
    inputs = [*texts, spacy_absa.make_doc(nlp, "服务员很好", aspects=["服务"])]
    docs = nlp.pipe(inputs, n_process=2)
    print(json.dumps([[(a.span.text, a.polarity) for a in d._.aspect_sentiments] for d in docs]))
"""


@pytest.fixture(scope="module")
def reviews(root):
    return (root / "tests/reviews.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The pizza was tasty but the waiter was rude.",
            [("pizza", "positive"), ("waiter", "negative")],
        ),
        ("包装很精美，但是味道太难闻了。", [("包装", "positive"), ("味道", "negative")]),
        ("鍵盤很好用，但是風扇太吵了。", [("鍵盤", "positive"), ("風扇", "negative")]),
        ("这家的pizza很好吃，但是service太差了", [("pizza", "positive"), ("service", "negative")]),
    ],
)
def test_plain_reviews(shipped, text, expected):
    doc = shipped(text)
    assert verdicts(doc) == expected
    assert [(span.text, span.label_) for span in doc.spans["aspects"]] == expected
    for aspect in doc._.aspect_sentiments:
        assert aspect.confidence == aspect.scores[aspect.polarity]
        assert sum(aspect.scores.values()) == pytest.approx(1)
        assert json.loads(json.dumps(aspect.to_dict())) == aspect.to_dict()
    assert doc.tensor.size == 0


@pytest.mark.parametrize(
    "text", ["无", "N/A", "none", "此用户没有填写评价", "此用户未填写评价内容"]
)
def test_a_placeholder_makes_no_point(shipped, text):
    doc = shipped(text)
    assert doc._.opinions == doc._.aspect_sentiments == []


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("The airline lost my luggage.", "complaint"),
        ("等了一个多小时才送到", "complaint"),
        ("希望能增加夜间模式", "request"),
        ("They fixed it the same day.", "praise"),
    ],
)
def test_events_and_wishes_are_points(shipped, text, kind):
    assert {opinion.kind for opinion in shipped(text)._.opinions} == {kind}


def test_sentences(shipped):
    assert [s.text for s in shipped("The bed was soft. We slept well.").sents] == [
        "The bed was soft.",
        "We slept well.",
    ]
    assert [s.text for s in shipped("房间很干净。我们下次还会来。").sents] == [
        "房间很干净。",
        "我们下次还会来。",
    ]


def test_given_aspects_replace_those_found(shipped):
    text = "服务员很热情，菜太咸了"
    assert verdicts(shipped(make_doc(shipped, text, aspects=["服务", "停车"]))) == [
        ("服务", "positive")
    ]
    assert verdicts(shipped(make_doc(shipped, text, aspects=[]))) == []


@settings(max_examples=60)
@given(texts)
def test_any_text_gives_offsets_into_itself(shipped, text):
    for aspect in shipped(f"{text} Great food {text}")._.aspect_sentiments:
        assert (
            aspect.doc.text[aspect.start_char : aspect.end_char] == aspect.text == aspect.span.text
        )


@pytest.mark.parametrize("text", ["", " ", " \n\t ", "😀👍🏽", "\x00\x07\x1b\x7f"])
def test_text_with_no_words(shipped, text):
    assert [results(doc) for doc in shipped.pipe([text, text])] == [[], []]


def test_long_review_is_read_to_its_end(shipped):
    text = "We came back on the following day. " * 2900 + "The dessert was horrible."
    assert len(text) > 100_000
    last = shipped(text)._.opinions[-1]
    assert (last.text, last.kind) == ("horrible", "complaint")


def test_text_past_the_limit(shipped):
    with pytest.raises(ValueError, match="exceeds maximum"):
        shipped("a" * (shipped.max_length + 1))
    with pytest.raises(ValueError, match="aspects overlap"):
        make_doc(shipped, "a " * 1000, aspects=[(i, 2000) for i in range(1000)])


def test_same_answers_alone_and_in_a_batch(shipped, reviews):
    inputs = [*reviews, "", " ".join(reviews * 8)]
    alone = [shipped(text) for text in inputs]
    for doc, expected in zip(shipped.pipe(inputs * 6), alone * 6, strict=True):
        assert verdicts(doc) == verdicts(expected)
        confidences = [[a.confidence for a in d._.aspect_sentiments] for d in (doc, expected)]
        assert confidences[0] == pytest.approx(confidences[1], abs=1e-4)


def test_results_survive_serialization(shipped, reviews):
    docs = list(shipped.pipe(reviews))
    vocab = spacy.blank("absa").vocab
    stored = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes())
    for doc, from_bin in zip(docs, stored.get_docs(vocab), strict=True):
        for copy in (from_bin, Doc(vocab).from_bytes(doc.to_bytes()), doc.copy()):
            assert results(copy) == results(doc) != []
            assert [a.span.text for a in copy._.aspect_sentiments] == [
                s.text for s in doc.spans["aspects"]
            ]


def test_saved_pipeline_can_be_moved(shipped, reviews, tmp_path):
    shipped.to_disk(tmp_path / "here")
    moved = spacy.load(shutil.move(tmp_path / "here", tmp_path / "那里"))
    for text in reviews:
        assert verdicts(moved(text)) == verdicts(shipped(text))


@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_two_processes(shipped, reviews, method, tmp_path):
    (tmp_path / "workers.py").write_text(WORKERS, encoding="utf-8")
    found = json.loads(python(tmp_path / "workers.py", method, input=json.dumps(reviews)).stdout)
    expected = [*map(verdicts, shipped.pipe(reviews)), [("服务", "positive")]]
    assert [[tuple(pair) for pair in doc] for doc in found] == expected


@pytest.mark.parametrize(
    "override",
    [
        {"components.encoder.model.depth": 2},
        {"components.mwgat_aspect.model.windows": [7, 3]},
        {"components.aspect_extractor.model.width": 8},
    ],
)
def test_weights_that_do_not_match_the_config(override):
    with pytest.raises(ValueError, match="weights don't match the config"):
        spacy.load("absa_zh_en", config=override)


def test_a_folder_with_no_checksums_still_checks_our_tensors(root, tmp_path):
    file = shutil.copytree(root / "absa_zh_en", tmp_path / "copy") / "encoder/model"
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 0xFF
    file.write_bytes(data)
    (tmp_path / "copy/checksums.json").unlink()
    with pytest.raises(ValueError, match="damaged"):
        spacy.load(tmp_path / "copy")


def test_installing_the_package_registers_no_extension():
    code = "import spacy; spacy.blank('en'); from spacy.tokens.underscore import Underscore as U"
    assert python("-c", f"{code}; print(U.doc_extensions, U.token_extensions)").stdout == "{} {}\n"
