"""A team's labels, in each format."""

import json
from pathlib import Path

import pytest
from samples import LABEL_FILES, TEXT, region
from spacy.tokens import DocBin

from spacy_absa.errors import InputError
from spacy_absa.files.sources import Reading
from spacy_absa.gold.labelled import Opinion
from spacy_absa.labels.loading import gold_docs, load_labels

EXPECTED = [(TEXT, [("soup", "positive"), ("staff", "negative")])]


@pytest.fixture
def load(tmp_path):
    def records(content, name="a.csv", polarity_map="", skip_bad=False):
        if content is not None:
            (tmp_path / name).write_text(content, "utf-8")
        return load_labels(tmp_path / name, Reading(), polarity_map, skip_bad, records.told.append)

    records.told = []
    return records


def terms(records):
    return [(r.text, [(r.cut(a[:2]), a.polarity) for a in r.aspects]) for r in records]


@pytest.mark.parametrize("name", LABEL_FILES)
def test_formats(load, name):
    assert terms(load(LABEL_FILES[name], name)) == EXPECTED


def test_label_studio_reads_only_finished_annotations(load):
    done = [region(7, 12, "Aspect"), region(7, 12, "Positive", kind="choices"), region(19, 24, "service-NEG"), region(14, 18, "Opinion"), {"type": "relation", "from_id": "14", "to_id": "19"}]  # fmt: skip
    wrong = [{"result": [region(2, 6, "NEG")], "was_cancelled": True}]
    tasks = [
        {"id": 4, "data": {"body": TEXT}, "annotations": [{"result": done}, *wrong], "predictions": wrong},
        {"id": 5, "data": {"body": "Other"}, "annotations": wrong},
    ]  # fmt: skip
    (record,) = load(json.dumps(tasks), "a.json")
    assert terms([record]) == EXPECTED
    assert record.opinions == (Opinion(14, 18, "negative", ((19, 24),), {"category": {"service": 1}}),)  # fmt: skip
    assert record.categories == {"service": "negative"}
    assert load.told == ["Left out, as it has no finished annotation: Task 5."]


def test_pyabsa_in_chinese_and_with_no_label(load):
    found = load("这 个 $T$ 很 好\n屏 幕\nPositive\n$T$ is here\nIt\n-100\n", "a.txt")
    assert terms(found) == [("这个屏幕很好", [("屏幕", "positive")]), ("It is here", [("It", "")])]


def test_every_bad_label_is_named_at_once(load):
    content = "text,aspect,polarity\nGood soup,salad,pos\nsoup and soup,soup,pos\nOk tea,tea,great\nBad tea,tea,neg\nBad tea,TEA,pos\n,tea,pos\nFine rice,rice,\nNice bread,bread,pos\n"  # fmt: skip
    with pytest.raises(InputError) as error:
        load(content)
    causes = ["2: 'salad' is not in", "3: 'soup' occurs 2 times", "4: the polarity 'great' is unknown", "6: 'tea' is positive here, but negative in row 5", "7: it has a label but no text", "8: no polarity"]  # fmt: skip
    lines = str(error.value).splitlines()[1:-1]
    assert all(line.startswith(f"  Row {cause}") for line, cause in zip(lines, causes, strict=True))
    assert terms(load(content, skip_bad=True)) == [("Nice bread", [("bread", "positive")])]
    assert "Row 2" in load.told[0]


@pytest.mark.parametrize("numbers", ["01", "012", "15", "1"])
def test_numbers_that_could_mean_two_things_need_a_map(load, numbers):
    content = "text,aspect,polarity\n" + "".join(f"tea {n},tea,{n}\n" for n in numbers)
    with pytest.raises(InputError, match="--polarity-map"):
        load(content)
    found = load(content, polarity_map="0=neg, 1=negative,2=POS,5=正面")
    assert [r.aspects[0].polarity for r in found] == ["negative" if n < "2" else "positive" for n in numbers]  # fmt: skip


def test_a_term_corrected_without_its_offsets(load):
    content = "text,aspect,polarity,start_char,end_char\nold fan or new fan,new fan,pos,0,3\nfan or a big fan,fan,neg,9,16\n"  # fmt: skip
    assert [record.aspects for record in load(content)] == [((11, 18, "positive"),), ((13, 16, "negative"),)]  # fmt: skip
    assert load.told == ["The offsets did not fit, so the aspect was found by its words: Row 2, Row 3."]  # fmt: skip


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_flat_table_gives_back_the_pipelines_answers(absa, load, shipped, root, suffix):
    texts = [*(root / "tests/reviews.txt").read_text("utf-8").splitlines(), "=很好，很好，偏小"]
    absa("analyze", *(f"--text={text}" for text in texts), "-o", f"flat.{suffix}")
    for record, doc in zip(load(None, f"flat.{suffix}"), shipped.pipe(texts), strict=True):
        assert record.text == doc.text
        assert [*record.aspects] == [(*a.offsets, a.polarity) for a in doc._.aspect_sentiments]
        assert [o[:2] for o in record.opinions] == [o.offsets for o in doc._.opinions]


@pytest.mark.parametrize("complete", [True, False])
def test_a_converted_docbin_reads_back_the_same(absa, load, blank, complete):
    records = load(f"text,aspect,opinion,polarity,category\n{TEXT},soup,Good,pos,food\n{TEXT},,slow,neg,\nNothing,,,,\n")  # fmt: skip
    absa("convert", "a.csv", "-o", "a.spacy", *["--complete"] * complete)
    assert load(None, "a.spacy") == records
    doc, _ = DocBin().from_disk(Path("a.spacy")).get_docs(blank.vocab)
    assert bool(doc.spans["aspects"].attrs["complete"]) == complete
    assert doc.cats == next(iter(gold_docs(blank, records, complete))).cats


@pytest.mark.parametrize("name", ["a.xml", "a.json", "a.spacy", "a.csv", "a.txt"])
@pytest.mark.parametrize("content", ["", "[1]", "<a", "$T$\n"])
def test_other_files_get_a_message(load, name, content):
    with pytest.raises(InputError):
        load(content, name)


def test_rows_are_compared_across_stray_spaces_and_missing_opinions(load):
    with pytest.raises(InputError, match="Row 3: 'tea' is negative here, but positive in row 2"):
        load("text,aspect,opinion,polarity\nGood tea,tea,Good,pos\n Good tea ,tea,,neg\n")


def test_a_copied_row_does_not_teach_the_first_terms_opinion(load):
    header = "text,aspect,opinion,polarity,category,start_char,end_char\n"
    (record,) = load(f"{header}{TEXT},soup,Good,pos,food,7,11\n{TEXT},staff,Good,neg,food,7,11\n")
    assert record.opinions == (Opinion(2, 6, "positive", ((7, 11),), {"category": {"food": 1}}),)
    assert record.categories == {"food": "positive"}


def test_complete_covers_opinions_only_where_every_aspect_has_one(load, blank):
    rows = "Good tea,tea,Good,pos\nBad tea,tea,Bad,neg\nNice rice,rice,,pos\n"
    docs = gold_docs(blank, load(f"text,aspect,opinion,polarity\n{rows}"), complete=True)
    assert [doc.spans["opinions"].attrs["complete"] for doc in docs] == [True, True, None]


def test_two_polarities_on_one_region_are_named(load):
    task = {"data": {"text": TEXT}, "annotations": [{"result": [region(7, 11, "POS", "NEG")]}]}
    with pytest.raises(InputError, match="'soup' is negative here"):
        load(json.dumps([task]), "a.json")


def json_lines(*tasks):
    return "".join(json.dumps(task) + "\n" for task in tasks)


@pytest.mark.parametrize(
    ("text", "span", "counting"),
    [
        ("👍🏽👍🏽 That lid leaks", [14, 17], "UTF-16 units"),
        ("👍🏽👍🏽 That lid leaks", [10, 13], "code points"),
        ("👍🏽👍🏽 That lid leaks", [8, 11], "graphemes"),
        ("Hm\r\nThe lid leaks", [7, 10], "graphemes"),
        ("😀这个电池很差", [4, 6], "UTF-16 units"),
        ("😀这个电池很差", [3, 5], "code points"),
    ],
)
def test_doccanos_offsets_after_an_emoji(load, text, span, counting):
    found = load(json_lines({"text": text, "label": [[*span, "neg"]]}), "a.jsonl")
    assert terms(found) == [(text, [("lid" if "lid" in text else "电池", "negative")])]
    assert load.told == [f"The offsets were taken to count {counting}: Line 1."]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.txt"])
def test_doccanos_older_layouts_and_texts_with_no_span(load, name):
    tasks = json_lines(
        {"text": "Hello", "label": []},
        {"data": "Bad tea", "label": [[4, 7, "NEG"]]},
        {"text": "Good tea ", "labels": [[4, 9, "POS"]]},
    )
    assert terms(load(tasks, name)) == [
        ("Hello", []),
        ("Bad tea", [("tea", "negative")]),
        ("Good tea", [("tea", "positive")]),
    ]
    assert load.told == ["Taken to have no aspect, though no one may have opened it: Line 1."]


def test_prodigy_reads_only_accepted_tasks(load):
    def span(start, end, label):
        return {"start": start, "end": end, "label": label}

    tea, hot, weak = span(0, 3, "ASPECT"), span(5, 8, "OPINION"), span(13, 17, "OPINION")
    relations = [{"head_span": hot, "child_span": tea, "label": "POS"}, {"head_span": tea, "child_span": weak, "label": "NEG"}]  # fmt: skip
    mixed, chosen, empty = load(
        json_lines(
            {"text": "Tea: hot but weak", "spans": [tea, hot, weak], "relations": relations},
            {"text": "Tea is ok", "spans": [tea], "accept": ["neutral"], "answer": "accept"},
            {"text": "Hello", "answer": "accept"},
            {"text": "Tea is bad", "spans": [span(0, 3, "POS")], "answer": "reject"},
            {"text": "Tea?", "answer": "ignore"},
        ),
        "a.jsonl",
    )
    assert mixed.opinions == (
        Opinion(5, 8, "positive", ((0, 3),)),
        Opinion(13, 17, "negative", ((0, 3),)),
    )
    assert (chosen.aspects, empty.aspects) == (((0, 3, "neutral"),), ())
    assert "Left out, as it was not accepted: Line 4, Line 5." in load.told


def test_setfits_ordinal_picks_the_occurrence(load):
    rows = ["tea or tea,tea,neg,1", "Tea steak tea tea,tea,pos,1", "steak and tea,tea,neu,0"]
    found = load("\n".join(["text,span,label,ordinal", *rows]))
    assert [record.aspects[0][:2] for record in found] == [(7, 10), (10, 13), (10, 13)]


def test_aste_in_chinese_and_with_no_term(load):
    content = "这 个 屏 幕 很 好####[([2, 3], [4, 5], 'Positive')]\n\nToo small####[([-1], [0, 1], 'NEG')]####Home\n"  # fmt: skip
    screen, small = load(content, "a.txt")
    assert (screen.text, screen.opinions) == (
        "这个屏幕很好",
        (Opinion(4, 6, "positive", ((2, 4),)),),
    )
    assert (small.aspects, small.opinions) == ((), (Opinion(0, 9, "negative", ()),))


def test_label_studios_csv_with_a_control_named_aspect_leaves_out_unopened_tasks(load):
    found = load(LABEL_FILES["control.csv"] + "2,2,,Hello\n,,,Bad tea\n")
    assert terms(found) == [*EXPECTED, ("Hello", [])]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '\n{"text": "Bad tea", "label": [[4, 9, "NEG"]]}', "Line 2: the offsets"),
        ("a.jsonl", '{"text": "Bad tea", "label": [[-3, 7, "NEG"]]}', "Line 1: the offsets"),
        ("a.jsonl", '{"text": "Bad tea", "label": [[4, 7, "PER"]]}', "'PER' is unknown"),
        ("a.jsonl", '{"text": "Bad tea", "label": [[4, 7, "NEG"]]}\n{"text": ', "line 2"),
        ("a.csv", "text,span,label,ordinal\nBad tea,tea,neg,1", "Row 2: .* at most 0, not 1"),
        ("a.txt", "Bad tea####[([2], [0], 'NEG')]", "Line 1: .* count its words from 0"),
        ("a.txt", "Bad tea####[([1], [0], 'NEG')]\nTea", "Line 2: expected a text"),
        ("a.jsonl", '{"text": "Bad teas", "label": [[4, 7, "NEG"]]}', "cut a word, and give 'tea'"),
        ("a.jsonl", '{"text": null, "spans": [{"start": 0, "end": 1, "label": "NEG"}]}', "Line 1: it is malformed"),
        ("a.zip", "", "Unpack it"),
    ],
)  # fmt: skip
def test_a_tools_bad_labels_are_named(load, name, content, cause):
    with pytest.raises(InputError, match=cause):
        load(content, name)


def test_an_opinion_settles_which_of_two_terms_is_meant(tmp_path):
    def load(opinion):
        row = f'"The soup was cold, but the second soup was superb",soup,positive,{opinion}'
        (tmp_path / "a.csv").write_text(f"text,aspect,polarity,opinion\n{row}\n")
        return load_labels(tmp_path / "a.csv", Reading(), "", False, [].append)

    assert load("superb")[0].aspects == ((34, 38, "positive"),)
    for unclear in ("", "was"):
        with pytest.raises(InputError, match="occurs 2 times"):
            load(unclear)


POINTS = "text,aspect,opinion,polarity,kind,theme\n"


def points(record):
    return [(record.cut(o[:2]), o.polarity, *(name for part in ("kind", "theme") for name in (o.point or {}).get(part, ()))) for o in record.opinions]  # fmt: skip


def test_kinds_and_themes_are_read_and_survive_converting(absa, load):
    text = "Soup hot and tasty but tiny. Add bread"
    rows = ["Soup,hot; tasty,positive,Praise,tasty food", "Soup,tiny,,投诉,", ",Add bread,positive,request,more bread"]  # fmt: skip
    (record,) = load(POINTS + "".join(f"{text},{row}\n" for row in rows))
    assert points(record) == [
        ("hot", "positive", "praise", "tasty food"),
        ("tasty", "positive", "praise", "tasty food"),
        ("tiny", "negative", "complaint"),
        ("Add bread", "neutral", "request", "more bread"),
    ]
    absa("convert", "a.csv", "-o", "a.spacy")
    assert load(None, "a.spacy") == [record]


def test_a_kind_stands_in_for_the_polarity_and_must_be_known(load):
    assert terms(load("text,aspect,kind\nBad tea,tea,complaint\n")) == [("Bad tea", [("tea", "negative")])]  # fmt: skip
    with pytest.raises(InputError, match="Row 2: the kind 'moan' is unknown. Use one of 'compl"):
        load(f"{POINTS}Bad tea,tea,Bad,neg,moan,\n")


def test_a_column_of_other_kinds_is_left_out(load):
    assert terms(load("text,aspect,polarity,kind\nBad tea,tea,neg,drink\n")) == [("Bad tea", [("tea", "negative")])]  # fmt: skip
    assert load.told == ["Left out, as it holds no kind of opinion: 'kind'."]


def test_cells_that_disagree_or_teach_nothing_are_named(load):
    rows = "Bad tea,tea,Bad,pos,complaint,bad taste\nGreat,,Great,neg,praise,good overall\nOld tea,tea,,neg,,stale\n"  # fmt: skip
    tea, great, old = load(POINTS + rows)
    assert (tea.aspects[0].polarity, points(tea)) == ("positive", [("Bad", "negative", "complaint", "bad taste")])  # fmt: skip
    assert (points(great), points(old)) == ([("Great", "negative")], [])
    assert [told[-6:] for told in load.told] == ["Row 2.", "Row 3.", "Row 4."]


def test_a_copied_row_keeps_a_corrected_opinion_which_settles_its_term(load):
    text = "Good tea. The soup came. Then more soup arrived cold"
    header = "text,aspect,opinion,polarity,start_char,end_char\n"
    (record,) = load(f"{header}{text},tea,Good,pos,5,8\n{text},soup,arrived cold,neg,5,8\n")
    assert record.opinions[1] == Opinion(40, 52, "negative", ((35, 39),))
