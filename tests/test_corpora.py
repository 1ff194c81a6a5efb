from itertools import pairwise

import pytest
from helpers import texts
from hypothesis import given
from hypothesis import strategies as st
from samples import EMOTION_CORPORA, TERM_CORPORA

from spacy_absa.gold.docs import to_doc
from spacy_absa.gold.jsonl import read_records, write_records
from spacy_absa.gold.labelled import Aspect, Labelled, Mention, Opinion, Word
from spacy_absa.gold.locate import Label, from_strings, from_tokens
from spacy_absa.recipe.corpora.detokenize import detokenize
from spacy_absa.recipe.corpora.prepare import Corpus, remove_leaks, translated_terms
from spacy_absa.recipe.corpora.readers import read_files


def terms(record):
    return [(record.text[start:end], polarity) for start, end, polarity in record.aspects]


@pytest.mark.parametrize(("format", "files", "expected"), TERM_CORPORA)
def test_readers(format, files, expected, tmp_path):
    paths = [tmp_path / str(i) for i in range(len(files))]
    for path, content in zip(paths, files, strict=True):
        path.write_bytes(content.encode())
    assert terms(list(read_files(format, paths))[-1]) == expected


def test_repeated_term_is_placed_by_its_opinion():
    assert from_strings("湯先上，湯太鹹", [("湯", "太鹹", "negative", "")]).aspects == (
        Aspect(4, 5, "negative"),
    )


def test_lost_term_makes_a_record_incomplete():
    assert not from_strings("Bad soup", [("salad", "Bad", "negative", "")]).complete


def test_disagreeing_opinions_give_no_polarity():
    assert terms(
        from_tokens(["soup"], [Label((0, 1), None, p) for p in ("positive", "negative")])
    ) == [("soup", "")]


def test_detokenize():
    tokens = [
        "I",
        "ca",
        "n",
        "'",
        "t",
        "use",
        "Bob",
        "'",
        "s",
        "3",
        ".",
        "5",
        "jack",
        "-LRB-",
        "ever",
        "-RRB-",
        ",",
        "电",
        "池",
        "差",
        "!",
    ]
    record = detokenize(
        from_tokens(tokens, [Label(s, None, "negative") for s in ((6, 13), (17, 19))])
    )
    assert record.text == "I can't use Bob's 3.5 jack (ever),电池差!"
    assert terms(record) == [("Bob's 3.5 jack", "negative"), ("电池", "negative")]


def test_acos_opinions_get_their_negations(tmp_path):
    (tmp_path / "f").write_text("it is not very good\t-1,-1 LAPTOP#GENERAL 0 4,5\n")
    (record,) = read_files("acos", [tmp_path / "f"])
    assert record.opinions == (Opinion(6, 19, "negative"),)
    assert record.mentions == (Mention("LAPTOP#GENERAL", "negative", ((6, 19),)),)


def test_opinions_come_from_a_tokenised_copy(tmp_path):
    (tmp_path / "a").write_text(
        '<s><sentence><text>Soup(hot) isn\'t good.</text><a term="Soup" polarity="negative" from="0" to="4"/></sentence></s>'
    )
    (tmp_path / "b").write_text("Soup ( hot ) is n't good .####[([0], [5, 6], 'NEG')]\n")
    (record,) = Corpus("semeval", {"train": ["a"]}, opinions_from=["b"]).read(tmp_path)["train"]
    assert [(record.cut(o), o.aspects) for o in record.opinions] == [("n't good", ((0, 4),))]


@pytest.mark.parametrize(("format", "files", "present"), EMOTION_CORPORA)
def test_emotion_readers(format, files, present, tmp_path):
    paths = [tmp_path / str(i) for i in range(len(files))]
    for path, content in zip(paths, files, strict=True):
        path.write_bytes(content.encode())
    (record,) = read_files(format, paths)
    assert {name for name, value in record.cats.items() if value} == present
    assert record.cats["fear"] == 0


@given(
    st.text("服务员很好吃a9", min_size=1, max_size=12),
    st.randoms(use_true_random=False),
    st.booleans(),
)
def test_trees_stay_trees_on_any_tokens(blank, text, rng, gold_tokens):
    cuts = sorted({0, len(text), *rng.choices(range(len(text)), k=5)})
    order = rng.sample(range(len(cuts) - 1), len(cuts) - 1)
    heads = {word: rng.choice(order[: max(i, 1)]) for i, word in enumerate(order)}
    words = [
        Word(*span, heads[i], "ROOT" if heads[i] == i else "obj")
        for i, span in enumerate(pairwise(cuts))
    ]
    record = Labelled(text, words=tuple(words))
    doc = to_doc(blank, record.followed_by("\n", record), gold_tokens=gold_tokens)
    roots = [token for token in doc if token.head == token]
    assert [root.dep_ for root in roots] == ["ROOT", "ROOT"]
    assert sum(len(list(root.subtree)) for root in roots) == len(doc)
    if gold_tokens:
        assert [token.head.i for token in doc[: len(words)]] == [word.head for word in words]


def test_leaks_are_removed_across_corpora_scripts_and_translations():
    soup = Labelled("Nice soup", (Aspect(5, 9, "positive"),))
    translation = Labelled("汤不错", (Aspect(0, 1, "positive"),), original=soup)
    leaks = [
        Labelled("GREAT  food!"),
        Labelled("电池很差"),
        Labelled("好吃", original=Labelled("great food")),
    ]
    corpora = {
        "a": {
            "train": [*leaks, translation, Labelled("汤，不错")],
            "dev": [Labelled("電池很差。")],
        },
        "b": {"train": [Labelled("Great, food")], "test": [Labelled("Great food")]},
    }
    remove_leaks(corpora)
    assert [splits["train"] for splits in corpora.values()] == [[translation], []]
    assert translated_terms(corpora) == [("soup", "汤")]


def test_held_out_records_are_seeded_and_leave_training(tmp_path):
    (tmp_path / "f").write_text("".join(f"text {i}####[]\n" for i in range(50)))
    corpus = Corpus("oats", {"train": ["f"]}, hold_out={"dev": 0.1})
    splits = corpus.read(tmp_path)
    assert splits == corpus.read(tmp_path)
    assert (len(splits["dev"]), len({*splits["train"]} - {*splits["dev"]})) == (5, 45)


@given(texts)
def test_records_round_trip(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "records.jsonl"
    records = [
        Labelled(f"{text}.", (Aspect(0, 1, ""),), False),
        Labelled(f"{text}.", words=(Word(0, 1, 0, "ROOT"),)),
        Labelled(text, (), cats={"positive": 1.0}),
        Labelled(
            f"{text}.",
            (Aspect(0, 1, ""),),
            opinions=(Opinion(0, 1, "negative", ((0, 1),)),),
            all_opinions=False,
            mentions=(Mention("food", "negative", ((0, 1),)),),
            absent=frozenset({"price"}),
        ),
    ]
    write_records(path, records)
    assert read_records(path) == records


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "汤"}'.encode("gbk"), "UTF-8"),
        (b'{"text": null}', "Expected `str`.*text"),
        (b'{"text": "a", "cats": {"negative": "1"}}', "Expected `float`.*cats"),
        (b'{"text": "a b", "opinions": [[0, 1, "", [[2, 3]]]]}', "not among the aspects"),
    ],
)
def test_a_bad_record_is_named(line, cause, tmp_path):
    (tmp_path / "f").write_bytes(b'\xef\xbb\xbf{"text": "fine"}\r\n' + line)
    with pytest.raises(ValueError, match=f"Record 2 of .*{cause}"):
        read_records(tmp_path / "f")
