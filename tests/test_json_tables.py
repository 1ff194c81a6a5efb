"""JSON as it is really saved, and objects inside objects."""

import io
import json

import pandas
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from readers import reader, texts

from spacy_absa.errors import InputError
from spacy_absa.files import json_tables

ROWS = [{"review": "Great battery", "rating": 5}, {"review": "电池太差了", "rating": 1}]
TEXTS = [(1, "Great battery"), (2, "电池太差了")]
FRAME = pandas.DataFrame(ROWS)
LAYOUTS = [
    json.dumps(ROWS),
    json.dumps(ROWS, indent=1),
    json.dumps([ROWS[:1], ROWS[1:]]),
    "\n".join(json.dumps(row, indent=1) for row in ROWS),
    json.dumps({"reviews": ROWS, "count": 2}, indent=1),
    json.dumps({"code": 0, "message": "success", "data": {"list": ROWS}}),
    json.dumps({"data": {"message": "All is well", "list": ROWS, "links": [{"rel": "next"}]}}),
    json.dumps({"data": {"reviews": {"x1": ROWS[0], "x2": ROWS[1]}}}),
    json.dumps(FRAME.to_dict("list")),
    json.dumps({"code": 0, "data": FRAME.to_dict()}),
    FRAME.set_axis(["x", "y"]).to_json(),
    FRAME.to_json(orient="table", index=False),
    *(FRAME.to_json(orient=orient) for orient in ("columns", "index", "split")),
]


@pytest.fixture
def read(tmp_path):
    return reader(tmp_path)


def lines(*objects):
    return "\n".join(map(json.dumps, objects))


@pytest.mark.parametrize("name", ["a.json", "standard input"])
@pytest.mark.parametrize("content", LAYOUTS, ids=range(len(LAYOUTS)))
def test_layouts(read, content, name):
    expected = [(*pair, None, {"rating": n}) for pair, n in zip(TEXTS, (5, 1), strict=True)]
    assert read(content, name) == expected
    assert read(content, name, ["Review"]) == expected


@pytest.mark.parametrize(
    "content",
    [
        FRAME.to_json(orient="values"),
        FRAME["review"].to_json(),
        json.dumps([*FRAME["review"]]),
        json.dumps({"reviews": [*FRAME["review"]], "count": 2}),
        json.dumps({"feed": {"link": [{"href": "a"}], "entry": [{"title": {"label": "Meh"}, "content": {"label": t}} for _, t in TEXTS]}}),
        lines(*({"review": {"title": "Hmm", "text": t}} for _, t in TEXTS)),
        lines(*({"name": "Golden Dragon", "text": {"text": t, "languageCode": "en"}} for _, t in TEXTS)),
        lines(*({"text": t, "replies": [{"text": "Thank you so much"}]} for _, t in TEXTS)),
        lines(*({"text": [t, " "]} for _, t in TEXTS)),
        lines(*({"message": "success", "data": {"list": [row]}} for row in ROWS)),
    ],
    ids=range(10),
)  # fmt: skip
def test_the_reviews_are_found(read, content):
    assert texts(read(content, "standard input")) == TEXTS


def test_one_object_is_one_row(read):
    content = json.dumps({"text": "Great battery", "photos": [{"url": "a"}, {"url": "b"}]})
    assert texts(read(f"\n{content}", "a.jsonl")) == [(2, "Great battery")]


def test_nested_keys_are_columns(read):
    rows = [{"review": {"body": "Good", "by": {"id": 7}}}, {"review": None}]
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), file)
    for content, name in [(lines(*rows), "a.jsonl"), (file.getvalue(), "a.parquet")]:
        first, second = read(content, name, ["review.body"])
        assert (first, second.text) == ((1, "Good", None, {"review.by.id": 7}), "")
        assert texts(read(content, name)) == [(1, "Good"), (2, "")]
        with pytest.raises(InputError, match="columns are: 'review.body', 'review.by.id'"):
            read(content, name, ["review"])


def test_a_key_with_a_dot_hides_no_other(read):
    (review,) = read(lines({"text": "a", "n.b": 1, "n": {"b": 2}}), "a.jsonl")
    assert review.fields == {"n.b": 1, "n.b (2)": 2}


def test_each_review_in_a_list_keeps_its_product(read):
    content = json.dumps([{"product": "Fan", "reviews": ROWS}, {"product": "Mug", "reviews": []}])
    found = read(content, "a.json")
    assert texts(found) == TEXTS
    assert found[1].fields == {"product": "Fan", "reviews.rating": 1}


def test_a_path_chooses_among_lists(read):
    content = json.dumps({"top": ROWS[:1], "all": ROWS})
    with pytest.raises(InputError, match="'top.review'.*'all.review'.*--text-column"):
        read(content, "a.json")
    assert texts(read(content, "a.json", ["all.review"])) == TEXTS
    with pytest.raises(InputError, match="different lists"):
        read(content, "a.json", ["top.review", "all.review"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"code": 0, "message": "success", "data": {"list": []}}', "has no reviews"),
        ('{"code": 1, "message": "Please sign in", "data": null}', "--text-column"),
        (json.dumps({"content": "A page about fans", "items": ROWS}), "'items.review'"),
        (lines(*[{"text": "Good"}] * 2001, {"text": {"en": "Good"}}), "Row 2002 has an object"),
        (lines(*[{"text": {"text": "Good"}}] * 2001, {"text": "Good"}), "Row 2002 has an object"),
        (lines(*[{"text": "Good"}] * 2001, {"text": [{"en": "Good"}]}), "Row 2002 has an object"),
        (json.dumps(ROWS, indent=1)[:-9], "not valid JSON .*line 8"),
        (f"callback({json.dumps({'reviews': ROWS})});", "not valid JSON"),
        (repr(ROWS), "not valid JSON"),
        ('{"a":' * 200 + "1" + "}" * 200, "more than 100 levels"),
        ('[{"text": "a"}, 5]', "Item 2 is 5"),
        ("[]", "has no reviews"),
    ],
    ids=range(12),
)  # fmt: skip
def test_nothing_else_passes_for_a_review(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "standard input")


def test_only_a_document_has_a_limit(read, monkeypatch):
    monkeypatch.setattr(json_tables, "MAX_DOCUMENT_BYTES", 10)
    assert texts(read(lines(*ROWS), "a.json")) == TEXTS
    with pytest.raises(InputError, match="the limit is.*JSON Lines"):
        read(json.dumps(ROWS), "a.json")
