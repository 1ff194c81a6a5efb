"""Texts in other languages, and texts with markup."""

import json
import re
from pathlib import Path

import pytest
from helpers import everything, verdicts
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa import analyze, make_doc
from spacy_absa.lang.identify import text_language
from spacy_absa.lang.markup import shown

JAPANESE = "料理は全然美味しくなかった"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (JAPANESE, "other"),
        ("Сервис ужасный", "other"),
        ("배송이 너무 늦어요", "other"),
        ("Das Essen war kalt und der Kellner unfreundlich", "other"),
        ("La comida llegó fría y el 茶 era muy malo", "other"),
        ("meh", "en"),
        ("Pasta al dente, perfect", "en"),
        ("Amazing spaghetti alla carbonara", "en"),
        ("Loved the 비빔밥", "en"),
        ("ｂａｄ ｓｅｒｖｉｃｅ ｈｅｒｅ ｔｏｄａｙ", "en"),
        *(
            (text, "zh")
            for text in ("ㄏㄏㄏ 難吃", "差评 ㅠㅠㅠ", "差ーーー", "赞(づ￣ ³￣)づ(づ￣ ³￣)づ")
        ),
        ("ngl this app kinda slaps fr 🔥", "en"),
        ("The crème brûlée was superb ¯\\_(ツ)_/¯", "en"),
        ("鲜の每日C不好喝(ノಠ益ಠ)ノ", "zh"),
        ("好好食呀，下次再嚟", "zh"),
        ("太慢了<br />见 https://example.com/a", "zh"),
        ("这个keyboard很nice", "mixed"),
        ("👍 10/10", None),
        ("", None),
    ],
)
def test_a_texts_language(shipped, text, language):
    assert shipped.make_doc(text)._.language == shipped(text)._.language == language


def test_most_sentences_in_other_languages_are_known_as_such(root):
    lines = (root / "assets/languages/test.tsv").read_text("utf-8").splitlines()
    found = [text_language(line.split("\t")[1]) for line in lines]
    assert found.count("other") >= 0.9 * len(lines) > 50


def test_another_language_gets_no_answers(shipped):
    nothing = {"aspect_sentiments": [], "opinions": []}
    for doc in (shipped(JAPANESE), shipped(make_doc(shipped, JAPANESE, aspects=["料理"]))):
        assert {k: v for k, v in everything(doc).items() if v is not None} == nothing
    assert not any(shipped(JAPANESE).spans.values())
    with shipped.select_pipes(disable="other_languages"):
        (record,) = analyze(shipped, [JAPANESE])
    assert (record["language"], bool(record["sentiment"])) == ("other", True)


def test_the_command_and_the_report_count_them(absa):
    Path("a.csv").write_text(f"review\nRude staff\n{JAPANESE}\n服务很好\n", "utf-8")
    assert "1 of 3 rows are in other languages" in absa("analyze", "a.csv", "-o", "a.jsonl").stderr
    records = map(json.loads, Path("a.jsonl").read_bytes().splitlines())
    assert [record["language"] for record in records] == ["en", "other", "zh"]
    assert "on 2 reviews" in absa("report", "a.jsonl").stderr
    assert "in other languages: 1." in Path("report.html").read_text("utf-8")
    anyway = absa("analyze", "a.csv", "--any-language")
    assert "other languages" not in anyway.stderr
    assert all(json.loads(line)["sentiment"] for line in anyway.stdout.splitlines())
    Path("b.csv").write_text(f"text,aspect,polarity\n{JAPANESE},料理,negative\n", "utf-8")
    assert "1 texts seem to be in other languages" in absa("evaluate", "b.csv").stderr


def test_the_report_shows_no_markup(absa):
    absa("analyze", "--text", "The screen isn&#39;t bright.<br />", "-o", "a.jsonl")
    absa("report", "a.jsonl")
    assert not re.search("&amp;#39|&lt;br", Path("report.html").read_text("utf-8"))


@pytest.mark.parametrize(
    "text",
    [
        "The screen isn&#39;t bright.",
        "The waiters WEREN&#x27;T polite &amp; the soup was cold",
        "Great&nbsp;soup<br />Slow service<BR><br/>&quot;Fresh&quot; bread, my foot",
        "质量不好&hellip;&hellip;物流很快",
    ],
)
def test_markup_is_read_as_a_browser_shows_it(shipped, text):
    doc, plain = shipped(text), shipped(shown(text))
    assert doc.text == text
    assert verdicts(doc) == verdicts(plain) != []
    assert doc._.sentiment == plain._.sentiment
    assert all(text[o.start_char : o.end_char] == o.text for o in doc._.opinions)


PARTS = ["&#39;", "&amp;", "&nbsp;", "&#32;", "&#x597d;", "&#0;", "&#1;", "&nope;", "<br />", "<b>"]
PARTS += [*"& ;<好很nt", "is", "\n", "&NotEqualTilde;", "&#55357;"]


@given(st.lists(st.sampled_from(PARTS), max_size=12).map("".join))
def test_markup_changes_no_text_and_cuts_as_what_it_shows(blank, text):
    doc = blank(text)
    assert doc.text == text
    assert "".join(shown(token.text) + token.whitespace_ for token in doc) == shown(text)
    assert [token.is_space for token in doc] == [shown(token.text).isspace() for token in doc]
