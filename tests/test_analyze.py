"""`absa analyze` and `absa export`."""

import csv
import datetime
import io
import json
from pathlib import Path

import openpyxl
import pytest
from openpyxl.utils.escape import unescape
from rich.console import Console

from spacy_absa.cli.terminal import show
from spacy_absa.files import sheets
from spacy_absa.files.results import read_results
from spacy_absa.jobs import workers

BLANK = ("--model", "blank:absa")
TABLE = """order,review,category,stars,on
007,The pizza was tasty but the waiter was rude.,=1+1,4,2026-01-05
123456789012345678,偏小,@cmd,-1,2026-01-06 10:30:00

9,,http://a.b,4.5,2026-13-45
9,"=HYPERLINK(""x"")",<r>a</r>,1.10,
"""


def records(path="out.jsonl"):
    return list(read_results(Path(path)))


def sheet_rows(path="out.xlsx"):
    return [[*sheet.values] for sheet in openpyxl.load_workbook(path)]


@pytest.fixture
def analysed(absa):
    Path("in.csv").write_text(TABLE, "utf-8")
    assert "'review'" in absa("analyze", "in.csv", "-o", "out.jsonl").stderr
    return absa


def test_a_record_for_each_row_in_json_lines_and_parquet(analysed):
    found = records()
    assert [record["row"] for record in found] == [2, 3, 5, 6]
    assert found[0]["fields"] == {
        "order": "007",
        "category": "=1+1",
        "stars": "4",
        "on": "2026-01-05",
    }
    assert [aspect["polarity"] for aspect in found[0]["aspects"]] == ["positive", "negative"]
    analysed("analyze", "in.csv", "-o", "out.parquet")
    analysed("export", "out.parquet", "-o", "back.jsonl")
    assert records("back.jsonl") == found
    assert {*map(str, Path().iterdir())} == {"in.csv", "out.jsonl", "out.parquet", "back.jsonl"}


def test_csv_is_flat_and_safe(analysed):
    analysed("export", "out.jsonl", "-o", "out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    lines = list(csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8-sig"))))
    said = [(line["row"], line["aspect"], line["opinion"], line["polarity"]) for line in lines]
    assert said[:4] == [
        ("2", "pizza", "tasty", "positive"),
        ("2", "waiter", "rude", "negative"),
        ("3", "", "偏小", "negative"),
        ("5", "", "", ""),
    ]
    assert [line["input_category"] for line in lines[1:3]] == ["'=1+1", "'@cmd"]
    assert (lines[2]["stars"], lines[-1]["text"]) == ("-1", '\'=HYPERLINK("x")')


def test_xlsx_keeps_codes_and_has_no_formula_or_link(analysed):
    analysed("export", "out.jsonl", "-o", "out.xlsx")
    (rows,) = sheet_rows()
    assert {row[0]: row[-4:] for row in rows[1:]} == {
        2: ("007", "=1+1", 4, datetime.datetime(2026, 1, 5)),
        3: ("123456789012345678", "@cmd", -1, datetime.datetime(2026, 1, 6, 10, 30)),
        5: (9, "http://a.b", 4.5, "2026-13-45"),
        6: (9, "<r>a</r>", 1.1, None),
    }
    cells = [cell for row in openpyxl.load_workbook("out.xlsx").active for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)


def test_full_sheets_and_cells_go_on(absa, monkeypatch):
    monkeypatch.setattr(sheets, "SHEET_ROWS", 3)
    texts = ["a", "😀 " * 12_000, "b\x01_x0041_", "d", "e"]
    absa("analyze", *(f"--text={text}" for text in texts), "-o", "out.xlsx", *BLANK)
    found = sheet_rows()
    assert [[row[0] for row in rows] for rows in found] == [
        ["row", 1, 2],
        ["row", 3, 4],
        ["row", 5],
    ]
    assert found[0][0][-1] == "text (part 2)"
    assert found[0][2][1] + found[0][2][-1] == texts[1]
    assert unescape(found[1][1][1]) == texts[2]


def test_fields_of_mixed_types_reach_parquet(absa):
    rows = [{"text": "a", "n": 1, "x": 1, "y": [1]}, {"text": "b", "n": 2.5, "x": "k", "z": True}]
    absa("analyze", "-o", "out.parquet", *BLANK, input="\n".join(map(json.dumps, rows)))
    assert [record["fields"] for record in records("out.parquet")] == [
        {"n": 1.0, "x": "1", "y": "[1]", "z": None},
        {"n": 2.5, "x": "k", "y": None, "z": True},
    ]


def test_a_pipe_gets_json_lines_and_row_errors_have_their_own_code(absa):
    given = '{"text": "a"}\n{"text": "cut \\ud83d", "note": "\\ud83d"}\n{"text": "c"}\n'
    result = absa("analyze", "-", *BLANK, input=given, code=3)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(r["row"], "error" in r) for r in found] == [(1, False), (2, True), (3, False)]
    assert "1 of 3 rows" in result.stderr


def test_named_aspects_and_categories(absa):
    Path("in.csv").write_text("text,terms\nThe lens is sharp but the battery is weak,LENS\n")
    Path("mine.csv").write_text("name,words\npower,battery\n")
    absa("analyze", "in.csv", "-o", "out.jsonl", "--aspects-column=terms", "--categories=mine.csv")
    (record,) = records()
    assert [aspect["text"] for aspect in record["aspects"]] == ["lens"]
    assert [*record["categories"]] == ["power"]


def test_a_terminal_gets_colours_and_none_of_the_texts_own_codes(analysed):
    console = Console(file=io.StringIO(), force_terminal=True, color_system="256")
    show(console, records()[0] | {"text": records()[0]["text"] + " [red]\x1b]0;x\x07"})
    shown = console.file.getvalue()
    assert "\x1b[1;38;5;208mwaiter" in shown
    assert "[red]\ufffd]0;x" in shown


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("analyze missing.csv", "missing.csv: No such file"),
        ("analyze in.csv --text-column body", "The columns are: 'order', 'review'"),
        ("analyze in.csv --text a", "only one"),
        ("analyze in.csv --sheet A", "not a workbook"),
        ("analyze in.csv --model nothing -o new.csv", "'nothing' can't be set up"),
        ("analyze in.csv -o out.jsonl", "--overwrite"),
        ("analyze in.csv -o ./in.csv --overwrite", "also an input"),
        ("analyze in.csv -o new.docx", "must end in .jsonl"),
        ("analyze in.csv -o no/new.csv", "no folder"),
        ("export in.csv -o new.xlsx", "Line 1 of in.csv is not a result"),
        ("export out.jsonl -o in.csv", "--overwrite"),
        ("export future.jsonl -o new.csv", "format version 3"),
        ("report in.csv --group-by shop", "no column called 'shop'"),
        ("report out.jsonl --text-column review", "these are results"),
        ("report out.jsonl -o a.xlsx --save-groups a.xlsx", "another output"),
    ],
)
def test_mistakes_get_a_message_and_change_no_file(absa, command, message):
    Path("in.csv").write_text(TABLE, "utf-8")
    absa("analyze", "in.csv", "-o", "out.jsonl", *BLANK)
    Path("future.jsonl").write_text(json.dumps(records()[0] | {"format_version": 3}))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in absa(*command.split(), code=1).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_long_job_stops_keeping_words_and_gives_the_same_records(analysed, monkeypatch):
    workers.load.cache_clear()
    monkeypatch.setattr(workers, "_KEPT_WORDS", -1)
    for _ in range(2):
        analysed("analyze", "in.csv", "-o", "again.jsonl", "--overwrite")
        assert records("again.jsonl") == records()
    assert "waiter" not in workers.load(workers.Model()).vocab.strings
