"""Tables as people save them."""

import csv
import datetime
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from readers import reader, texts

from spacy_absa.errors import InputError
from spacy_absa.files.word_tables import read_categories


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    return reader(tmp_path_factory.mktemp("评论"))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *((name, "房间很干净 😀") for name in ("utf-8", "utf-8-sig", "utf-16", "gb18030")),
        ("cp950", "房間裏很乾淨，服務態度也很好"),
        ("cp1252", "The café isn’t worth €5"),
    ],
)
def test_encodings(read, encoding, text):
    content = "id,review\n" + "1,fine\n" * 40_000 + f"2,{text}\n"
    assert read(content.encode(encoding))[-1].text == text


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('id;Review\r\n1;"Good; very\nnice"\r\n\r\n;\r\n2;Bad, sadly\r\n', [(2, "Good; very\nnice"), (5, "Bad, sadly")]),
        ("Reviews\n\nid,text,stars\n1,Good,5\n2,,1\n", [(4, "Good"), (5, "")]),
        ("Exported,2026-01-05\nid,text\n1,Good\n", [(3, "Good")]),
        ("sep=|\nid|text\n1|a, b; c\n", [(2, "a, b; c")]),
        ('review\nGood, but slow\nBad, very\n"Fine, I guess"\n', [(2, "Good, but slow"), (3, "Bad, very"), (4, "Fine, I guess")]),
        ('id, text, stars\n1, "Good, very", 5\n', [(2, "Good, very")]),
        ('id,text\n1,A 5" screen\n2,"Great" fan\n3,"Unclosed\n4,"Fine, ok"\n', [(2, 'A 5" screen'), (3, '"Great" fan'), (4, '"Unclosed'), (5, "Fine, ok")]),
        ("Report:,Reviews\nid,name,review\n1,Al,Good\n", [(3, "Good")]),
        ("id,text,stars\n1,Good,5,\n2,Bad,1,\n3,Fine\n", [(2, "Good"), (3, "Bad"), (4, "Fine")]),
        ("id\t评论\r1\t好\r2\t差\r", [(2, "好"), (3, "差")]),
    ],
)  # fmt: skip
def test_layouts(read, content, expected):
    assert texts(read(content)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\nGood soup here,Nice staff there\n", "'a', 'b'. Name one with --text-column"),
        ("1,The soup was cold.\n2,Nice staff.\n", "--no-header"),
        ("id,text\n1,Good\n2,Fine\n3,Good, but slow\n", "Row 4 has 3 cells"),
        ('id,text\n1,Good\n2,"Good, but\n3,Slow\n', "Row 3 has a double quote"),
        ('id,text\n1,"Good\n2,Slow\n3,It is 5"\n', "row 2 joins 3 lines.*--quotes text"),
        ("订单号,评价,详情\n1,好评,房间很干净位置也方便\n", "Name one with --text-column"),
        ("review,product\n,A big red kettle\n", "Name one with --text-column"),
        ("id,text,stars\n1,Nice screen\nbut slow,2\n2,Good,5\n3,Bad,1\n", "Row 3 looks like the rest"),
        ("id,text,reply\n1,Good,\n2,Nice, but slow,\n", "Row 3 has 4 cells"),
        ('who\ttext\nAl\t"Best\n\nBo\tOnly 5"\n', "row 2 joins 3 lines"),
        (("text\n" + "房间很干净\n" * 9).encode("gb18030") + "屏幕很好\n".encode(), "line 11 is in UTF-8"),
        ("id,text\n", "has no reviews"),
        (("text\n" + "很好\n" * 2000).encode() + b"\xe5\xa5\n", "Line 2002 .* not valid utf-8"),
        (("text\n" + "房间很干净\n" * 20).encode() + b"\xe5\xa5\n", "utf-8|--encoding"),
        (b"\xd0\xcf\x11\xe0 old", "can't be read as an .xlsx, .xls or .ods workbook"),
        (b"PAR1 cut short", "can't be read as Parquet"),
    ],
    ids=range(16),
)  # fmt: skip
def test_what_is_unclear_is_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_options_settle_it(read):
    assert texts(read("1,The soup was cold.\n", header=False)) == [(1, "The soup was cold.")]
    assert len(read('id,text\n1,"Good\n2,It is 5"\n', quotes="text")) == 2
    assert len(read('id,text\n1,"Good\n2,It is 5"\n', quotes="csv")) == 1
    assert texts(read("text\n裏\n".encode("cp950"), encoding="Big5")) == [(2, "裏")]
    assert texts(read("text,a\n", format="lines")) == [(1, "text,a")]
    with pytest.raises(InputError, match="no encoding"):
        read("text\na\n", encoding="klingon")


@pytest.mark.parametrize("columns", [["TITLE", "body"], ["title,Body"]])
def test_columns_are_joined_and_the_rest_kept(read, columns):
    content = "Title,Body,id,id,,terms\nHi,There,007,1,x,lens；strap\n,Only,8,2,,\n"
    first, second = read(content, columns=columns, aspects="Terms")
    assert first[:3] == (2, "Hi\nThere", ["lens", "strap"])
    assert first.fields == {"id": "007", "id (2)": "1", "E": "x", "terms": "lens；strap"}
    assert second[:3] == (3, "Only", [])


@given(
    st.lists(st.text("ab 好,;\t\"'\n\r\u2028=", max_size=12), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_well_formed_csv_is_read_exactly(read, cells, separator, encoding):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("id", "text"), *enumerate(cells)])
    found = read(file.getvalue().encode(encoding), quotes="csv" if separator == "\t" else "auto")
    assert texts(found) == [*enumerate(cells, start=2)]


@given(st.binary(max_size=30) | st.text('a1,;"\n\0{', max_size=30), st.sampled_from(["txt", "csv", "jsonl", "xlsx"]))  # fmt: skip
def test_any_file_is_read_or_refused_clearly(read, content, suffix):
    try:
        rows = [review.row for review in read(content, f"any.{suffix}")]
    except InputError as error:
        rows = [str(error)]
    assert rows == sorted({*rows}) != []


def test_lines_and_json_lines(read):
    assert texts(read("Good, really\n\nBad\u2028fan\r\n", "a.txt")) == [(1, "Good, really"), (3, "Bad\u2028fan")]  # fmt: skip
    assert texts(read("id\tsaid\n1\tGood soup\n".encode("utf-16"), "a.txt", ["said"])) == [
        (2, "Good soup")
    ]
    assert texts(read("Export\nid,review\n1,Good\n", "a.txt")) == [(3, "Good")]
    assert texts(read("id,customer_review\n1,Good soup\n", "a.txt")) == [(2, "Good soup")]
    with pytest.raises(InputError, match="web page"):
        read("<table><tr><td>review", "a.xls")
    objects = [{"text": "a\u2028b", "n": 10**20}, {"Text": "c", "tags": [float("nan")]}, {"n": 1}]
    found = read("\n".join(json.dumps(o, ensure_ascii=False) for o in objects), "a.jsonl")
    assert [(r.text, r.fields) for r in found] == [
        ("a\u2028b", {"n": str(10**20)}),
        ("c", {"tags": [None]}),
        ("", {"n": 1}),
    ]
    with pytest.raises(InputError, match="Line 2 is not a JSON object"):
        read('{"text": "a"}\n{"text": ', "a.jsonl")


def test_parquet(read):
    file = io.BytesIO()
    pq.write_table(pa.table({"Text": ["好", None], "on": [datetime.date(2026, 1, 5), None]}), file)
    assert read(file.getvalue(), "a.parquet") == [
        (1, "好", None, {"on": "2026-01-05"}),
        (2, "", None, {"on": None}),
    ]


@pytest.mark.parametrize("wrap", [lambda cells: cells, lambda cells: pa.LargeListArray.from_arrays([0, 1, 2, 3], cells)])  # fmt: skip
def test_nanoseconds_need_no_pandas(read, wrap):
    file, day = io.BytesIO(), 1_769_299_200 * 10**9
    on = wrap(pa.array([day + 123_456_789, day, None], pa.timestamp("ns")))
    at, took = (pa.array([1, 1000, None], kind("ns")) for kind in (pa.time64, pa.duration))
    pq.write_table(pa.table({"text": ["Good"] * 3, "on": on, "at": at, "took": took}), file)
    fields = [review.fields for review in read(file.getvalue(), "a.parquet")]
    expected = ["2026-01-25 00:00:00.123456789", "2026-01-25", None]
    assert [cells["on"] for cells in fields] in (expected, [[cell] for cell in expected])
    assert [cells["at"] for cells in fields] == ["00:00:00.000000001", "00:00:00.000001", None]
    assert [cells["took"] for cells in fields] == ["1 ns", "0:00:00.000001", None]


def test_a_column_of_notes_gives_a_category_no_words(tmp_path):
    (path := tmp_path / "a.csv").write_text("name,words,words,notes\nfit,size,tight,checked\n")
    with pytest.raises(InputError, match="words under 'notes'"):
        read_categories(path)
    path.write_text("name,english,french\nfit,size,taille\n")
    assert read_categories(path) == {"fit": ["size", "taille"]}


def test_tables_of_categories(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(
        'Name,Words\nbattery,"battery, 电池"\nbattery,续航 耗电,power\nnoise,\n', "utf-8"
    )
    assert read_categories(path) == {
        "battery": ["battery", "电池", "续航", "耗电", "power"],
        "noise": [],
    }
    path.write_text("Term;Group\nfan;noise\n", "utf-8")
    with pytest.raises(InputError, match="needs the header 'name, words'"):
        read_categories(path)
