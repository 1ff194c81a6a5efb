import pickle
import sys

import pytest
import regex
import spacy
from helpers import texts
from hypothesis import given


def words(nlp, text):
    return [token.text for token in nlp(text)]


def with_segmenter(name):
    return spacy.blank("absa", config={"nlp": {"tokenizer": {"segmenter": name}}})


@pytest.mark.parametrize(
    "expected",
    [
        "这个|keyboard|很|nice|，|但是|电池|太|差|了",
        "螢幕|很漂亮|，|可惜|電池|不|耐用|。",
        "512GB|的|SSD|只要|399.5|元|!!!",
        "T|恤|¥|1,299|😀|👍🏽|👨‍👩‍👧",
        "①|screen |1️⃣|fan |３９９．５|元 |O'Brien|'s |café|'s |hors |d’oeuvres",
        "Decor|/|lighting|:|superb",
        "It|'s |fine|, |but |I |do|n't |like |Mr. |Lee|’s |café|...",
        "See |https://example.com/a?b=1|, |or |me@example.com|.",
        "  |a | |b|\n\n|c ",
    ],
)
def test_tokens(blank, expected):
    doc = blank(expected.replace("|", ""))
    assert "|".join(token.text_with_ws for token in doc) == expected


@given(texts)
def test_text_is_kept_and_han_stands_apart(blank, text):
    doc = blank(text)
    assert doc.text == text
    for token in doc:
        assert text[token.idx : token.idx + len(token)] == token.text
        assert regex.fullmatch(r"\p{Han}+|\P{Han}+", token.text)


def test_language_of_tokens(blank):
    assert [t._.language for t in blank("电池nice 42，😀螢幕")] == [
        "zh",
        "en",
        *["other"] * 3,
        "zh",
    ]


def test_lone_surrogate_is_named(blank):
    with pytest.raises(ValueError, match="lone surrogate.*character 3"):
        blank("ok \ud83d")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("rjieba", ["服務員", "熱情", "OK"]),
        ("jieba", ["服務員", "熱情", "OK"]),
        ("char", [*"服務員熱情", "OK"]),
    ],
)
def test_segmenters(name, expected, capfd):
    nlp = with_segmenter(name)
    assert words(nlp, "服務員熱情OK") == expected
    assert [t.text for t in pickle.loads(pickle.dumps(nlp.tokenizer))("服務員熱情OK")] == expected
    assert capfd.readouterr().err == ""


def test_pkuseg_model_is_saved_with_the_pipeline(tmp_path):
    import spacy_pkuseg

    corpus = tmp_path / "corpus.txt"
    corpus.write_text("服 务员热 情\n" * 20, encoding="utf-8")
    spacy_pkuseg.train(str(corpus), str(corpus), str(tmp_path / "model"), train_iter=5)
    nlp = with_segmenter("pkuseg")
    with pytest.raises(ValueError, match="has no model"):
        nlp("服务")
    nlp.tokenizer.initialize(pkuseg_model=tmp_path / "model")
    nlp.to_disk(tmp_path / "nlp")
    (tmp_path / "model").rename(tmp_path / "gone")
    assert words(spacy.load(tmp_path / "nlp"), "服務員熱情") == ["服", "務員熱", "情"]


def test_pickled_pkuseg_model_is_refused(tmp_path):
    (tmp_path / "features.pkl").touch()
    with pytest.raises(ValueError, match="pickled models are not loaded"):
        with_segmenter("pkuseg").tokenizer.initialize(pkuseg_model=tmp_path)


def test_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy_pkuseg", None)
    with pytest.raises(ImportError, match=r"pip install .absa-zh-en\[pkuseg\]"):
        with_segmenter("pkuseg")("服务")


def test_unknown_segmenter():
    with pytest.raises(ValueError, match="Choose one of"):
        with_segmenter("thulac")


@pytest.mark.parametrize("name", ["rjieba", "jieba", "char"])
def test_user_dictionary_is_saved_and_private(name, root, tmp_path):
    nlp = with_segmenter(name)
    nlp.config["initialize"]["tokenizer"] = {
        "user_dictionary": str(root / "assets/user_dictionary.txt")
    }
    nlp.initialize()
    nlp.to_disk(tmp_path)
    assert "楊枝甘露" in words(spacy.load(tmp_path), "這杯楊枝甘露好喝")
    assert "楊枝甘露" not in words(with_segmenter(name), "這杯楊枝甘露好喝")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_dictionary_as_people_save_it(encoding, tmp_path):
    (tmp_path / "words.txt").write_bytes("快充头 3 n\r\n\r\n 杨枝甘露,5\r\n".encode(encoding))
    nlp = spacy.blank("absa")
    if encoding == "gb18030":
        with pytest.raises(ValueError, match="Save it as UTF-8"):
            nlp.tokenizer.initialize(user_dictionary=tmp_path / "words.txt")
    else:
        nlp.tokenizer.initialize(user_dictionary=tmp_path / "words.txt")
        assert words(nlp, "快充头杨枝甘露") == ["快充头", "杨枝甘露"]


def test_only_long_dictionary_words_cut_through_others():
    nlp = spacy.blank("absa")
    nlp.tokenizer.add_words(["和服", "快充头", "很烫"])
    assert words(nlp, "和服务快充头发热很烫") == ["和", "服务", "快充头", "发", "热", "很烫"]


def test_dictionary_word_in_two_scripts_is_reported():
    nlp = spacy.blank("absa")
    with pytest.warns(UserWarning, match="T恤"):
        nlp.tokenizer.add_words(["T恤", "快充头"])
    assert words(nlp, "T恤快充头") == ["T", "恤", "快充头"]
