"""What the report counts, and what it says of it."""

import csv
import json
import zipfile
from collections import Counter
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import srsly
from made_up import a_year, ranked, review, write_results

from spacy_absa.report.rises import find_rise
from spacy_absa.report.shares import Share


def test_lines_are_themes_and_a_review_counts_once(report):
    mixed = {"size": {"polarity": "mixed"}}
    records = [
        review("-slow delivery|late", "-slow delivery|took ages", "+tasty food"),
        review("-bad overall|never again", "0average taste") | {"categories": mixed},
        review("-cold food", "-slow delivery", "?dark mode"),
        review() | {"text": " "},
        review() | {"error": "No"},
        review() | {"language": "other"},
        review("-cold food|No  COMMENT"),
    ]
    found = report(records, "--ignore-text", "no comment")
    assert [*ranked(found).items()] == [("slow delivery", [2, 4]), ("cold food", [4])]
    assert ranked(found, "requests") == {"dark mode": [4]}
    assert ranked(found, "praise") == {"tasty food": [2]}
    assert found["reviews_with"] == {"complaint": 3, "request": 1, "praise": 1}
    assert found["left_out"] == {"textless": 1, "errors": 1, "foreign": 1, "ignored": 1}
    chinese = report(records, "--lang", "zh")
    assert [*ranked(chinese)] == ["配送慢", "饭菜凉了"]
    both = chinese["criticised_categories"], chinese["praised_categories"]
    assert both == ([{"name": "大小", "reviews": 1}],) * 2


def test_a_year_of_reviews(report):
    records = a_year()
    found = report(records)
    assert "the ratings are in 'stars'; the dates are in 'date'; the products are" in found["told"]
    first, rising, worst, asked, _ = found["summary"]
    assert first.startswith("The commonest complaint is “battery drains fast”, in 19% of")
    assert "slow delivery" in rising
    assert "Sep 2026" in rising
    assert "crashes" not in rising
    assert worst.startswith("Watch does worst: ")
    assert "dark mode" in asked
    products = [(product["product"], product["uncertain"]) for product in found["products"]]
    assert (products[:2], len(products)) == ([("Watch", False), ("Lamp", True)], 4)
    line = found["complaints"][1]
    own = [r["fields"] for r in records if "slow delivery" in r["text"]]
    rest = [r["fields"]["stars"] for r in records if "slow delivery" not in r["text"]]
    assert line["by_period"] == [
        sum(f["date"][5:7] == f"{m:02}" for f in own) for m in range(1, 13)
    ]
    assert line["by_product"] == Counter(f["product"] for f in own)
    assert line["stars"]["with"] == pytest.approx(np.mean([f["stars"] for f in own]))
    assert line["stars"]["cost"] == pytest.approx(np.mean(rest) - found["mean_rating"])
    assert line["rise"]["since"] == "2026-09-01"


@pytest.mark.parametrize(
    ("counts", "totals", "start"),
    [
        ([25, 24, 27, 60, 58, 62], [500] * 6, 3),
        ([25, 24, 27, 26, 22, 70], [500] * 6, 5),
        ([25, 24, 70, 75, 72, 26], [500] * 6, None),
        ([25, 24, 70, 75, 72, 0], [500] * 5 + [6], 2),
        ([25, 0, 0, 70, 75, 0], [500, 0, 0, 500, 500, 0], 3),
        ([0, 0, 0, 20, 20, 20], [20] * 6, 3),
        ([25, 31, 22, 28, 33, 35], [500] * 6, None),
        ([70, 75, 72, 25, 24, 26], [500] * 6, None),
        ([50_000, 55_000], [500_000] * 2, None),
    ],
)
def test_a_rise_has_a_start_and_is_not_over(counts, totals, start):
    rise = find_rise(counts, totals, tested=20)
    assert (rise and rise.period) == start


def test_a_short_span_goes_by_calendar_weeks(report):
    records = [review("-cold food", date=day) for day in ("2026-01-04", "2026-01-05", "2026-01-25")]
    periods = {period["start"]: period["reviews"] for period in report(records)["periods"]}
    assert periods == {"2025-12-29": 1, "2026-01-05": 1, "2026-01-12": 0, "2026-01-19": 1}
    assert report(records, "--period=month")["periods"] == [{"start": "2026-01-01", "reviews": 3}]


def test_intervals():
    assert Share(1, 10).interval == pytest.approx((0.0179, 0.4042), abs=1e-4)
    assert Share(56, 70).is_above(Share(48, 80))
    assert not Share(7, 10).is_above(Share(5, 10))


@pytest.mark.parametrize(
    ("fields", "used", "told"),
    [
        ({"评分": 4, "评论时间": "2026-01-25", "商品名称": "A"}, 3, "the dates are in '评论时间'"),
        ({"stars": 4, "rating": 5}, 0, "If the ratings are in 'stars', 'rating', add --rating-column"),
        ({"score": 4, "order date": "2026-01-25"}, 0, "If the dates are in 'order date'"),
        ({"date": "01/02/2026"}, 0, "Not using 'date' as the dates. 01/02/2026 could start"),
        ({"rating": "PG"}, 0, "Not using 'rating' as the ratings"),
    ],
)  # fmt: skip
def test_columns_are_used_unasked_only_beyond_doubt(report, fields, used, told):
    found = report([review("-cold food", **fields)])
    assert len(found["columns"]) == used
    assert told in found["told"]
    assert not report([review("-cold food", **fields)], "--no-guess")["columns"]


def test_named_columns(report, absa):
    records = [review("-cold food", Score=n, Shop=s) for n, s in [(1, "A"), (2, "a"), (99, None)]]
    found = report(records, "--rating-column=score", "--rating-scale=5", "--group-by=shop")
    assert "count as empty, such as '99'" in found["told"]
    assert found["mean_rating"] == 1.5
    assert found["complaints"][0]["by_product"] == {"A": 2, "": 1}
    for option, message in [
        ("--rating-column=shop", "Expected ratings in the column 'Shop'"),
        ("--date-column=day", "The columns are: 'Score', 'Shop'"),
        ("--group-by=a --group-by=b", "--group-by takes one column, but got 'a', 'b'"),
    ]:
        assert message in absa("report", "in.jsonl", *option.split(), code=1).stderr


def test_each_row_keeps_its_file_and_a_copy_counts_once(report):
    for name in ("feb.jsonl", "copy.jsonl"):
        write_results(name, [review(Stars=5), review("-cold food", Stars=3)])
    found = report([review("-cold food", stars=1)], "feb.jsonl", "copy.jsonl", "in.jsonl")
    assert "copy.jsonl is the same as feb.jsonl, and counts once" in found["told"]
    assert (found["files"], found["mean_rating"]) == (["in.jsonl", "feb.jsonl"], 3)
    assert [found["complaints"][0][key] for key in ("rows", "files")] == [[2, 3], [0, 1]]


def test_a_surveys_answers_are_apart_and_its_rows_count_once(absa, names):
    Path("in.csv").write_text("id,liked,disliked\n1,Soup,Rude staff\n2,,Cold\n3,,\n", "utf-8")
    columns = "--text-column=liked", "--text-column=disliked", "--model=blank:absa"
    absa("analyze", "in.csv", *columns, "--apart", "-o", "out.jsonl")
    texts = [(r["row"], r["fields"]["text_column"], r["text"]) for r in srsly.read_jsonl("out.jsonl")]  # fmt: skip
    assert texts[:3] == [(2, "liked", "Soup"), (2, "disliked", "Rude staff"), (3, "disliked", "Cold")]  # fmt: skip
    absa("report", "in.csv", *columns, "-o", "r.json", "-o", "r.html")
    found = srsly.read_json("r.json")
    assert (found["reviews"], found["left_out"]) == (2, {"textless": 1})
    assert '"questions":["liked","disliked"]' in Path("r.html").read_text("utf-8")


def test_analysed_reviews_are_kept_until_the_report_is_written(absa):
    Path("in.csv").write_text("review,on\nGood,01/02/2026\n", "utf-8")
    command = "report", "in.csv", "--model=blank:absa", "--date-column=on"
    assert "kept in report.html.unfinished" in absa(*command, code=1).stderr
    assert "Analysing" not in absa(*command, "--date-order=dmy").stderr
    assert {path.name for path in Path().iterdir()} == {"in.csv", "report.html"}


def test_what_would_be_miscounted_is_refused(absa):
    write_results("in.jsonl", [record := review("-cold food")])
    absa("export", "in.jsonl", "-o", "flat.csv")
    assert "is the flat table" in absa("report", "flat.csv", code=1).stderr
    record["opinions"][0]["vector"] = "AAAA"
    write_results("in.jsonl", [record])
    assert "Row 2 of in.jsonl has a damaged vector" in absa("report", "in.jsonl", code=1).stderr


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_excel_agrees_with_json(report, lang):
    twice = [review("-slow delivery", text_column=q) | {"row": 9000} for q in ("Why?", "More?")]
    found = report([*a_year(400), *twice], "-o", "r.xlsx", "--lang", lang)
    summary, themes, months, products, points = (
        [*sheet.values] for sheet in openpyxl.load_workbook("r.xlsx")
    )
    assert {*found["summary"]} <= {row[0] for row in summary}
    assert sum("charts/chart" in name for name in zipfile.ZipFile("r.xlsx").namelist()) == 4
    lines = [*found["complaints"], *found["requests"], *found["praise"]]
    assert [row[1:3] for row in themes[1:]] == [(x["theme"], len(x["rows"])) for x in lines]
    assert [[*row[2:]] for row in months[2:]] == [line["by_period"] for line in lines]
    for i, line in enumerate(lines, start=6):
        assert [row[4] for row in points if row[1] == line["theme"] and row[2]] == line["rows"]
        by_product = {row[0].strip("(empty)（空白）") and row[0]: row[i] for row in products[1:]}
        assert {name: n for name, n in by_product.items() if n} == line["by_product"]


def test_users_text_is_no_formula_in_a_workbook(report):
    said = '=HYPERLINK("x")'
    records = [review(f"-|{said}|x", product=said) for _ in range(3)]
    records[0]["text"] += "长" * 40_000
    report(records, "-o", "r.xlsx", "--save-groups", "g.csv")
    book = openpyxl.load_workbook("r.xlsx")
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    assert "".join([*book["Points"].values][1][10:]) == records[0]["text"]
    assert [*csv.reader(Path("g.csv").read_text("utf-8").splitlines())][1][0] == f"“{said}”"
    assert json.loads(Path("r.json").read_bytes())["products"][0]["product"] == said
