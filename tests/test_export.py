"""What `absa export` reads, and what a spreadsheet makes of what it writes."""

import csv
import datetime
import json
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import result
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa.files import results
from spacy_absa.files.cells import guard, unguard
from spacy_absa.files.parquet import RECORD
from spacy_absa.files.results import read_results

BAD_FAN = result("Bad fan", "-fan")


def export(absa, name, *records):
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))
    absa("export", "in.jsonl", "-o", name)


def write_part(name, **columns):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), name)


def test_sparks_folder_is_exported_and_reported_with_its_columns_and_partitions(absa):
    found, day = pa.array([BAD_FAN], RECORD), datetime.date(2026, 1, 25)
    write_part("out/shop=007%2Fa/part-0.parquet", text=["x"], on=[day], mine=found)
    write_part("out/shop=007%2Fa/part-1.parquet", mine=found[:0])
    write_part("out/shop=__HIVE_DEFAULT_PARTITION__/part-0.parquet", text=["y"], mine=found)
    write_part("out/.part-0.parquet", mine=found)
    absa("export", "out", "-o", "out.jsonl")
    assert [*read_results(Path("out.jsonl"))] == [
        BAD_FAN | {"row": 1, "fields": {"text": "x", "on": "2026-01-25", "shop": "007/a"}},
        BAD_FAN | {"row": 2, "fields": {"text": "y", "shop": None}},
    ]
    assert "on 2 reviews" in absa("report", "out", "--group-by", "shop").stderr
    assert "inside the input" in absa("export", "out", "-o", "out/a.parquet", code=1).stderr
    Path("out/_temporary").mkdir()
    assert "not finished" in absa("export", "out", "-o", "a.csv", code=1).stderr


def test_columns_beside_an_unnested_record_are_kept(absa):
    table = pa.Table.from_struct_array(pa.array([BAD_FAN], RECORD))
    pq.write_table(table.append_column("stars", [[2]]), "a.parquet")
    assert [*read_results(Path("a.parquet"))] == [BAD_FAN | {"row": 1, "fields": {"stars": 2}}]


@pytest.mark.parametrize("command", ["export -o a.csv", "export -o a.jsonl"])
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("reviews.parquet", "holds no results. Its columns are: 'review'"),
        ("none.parquet", "holds no results"),
        ("none.jsonl", "holds no results"),
        ("two.parquet", "each of 'a', 'b'"),
        ("folder", "no .parquet file"),
    ],
)
def test_what_holds_no_results_is_refused(absa, command, name, message):
    found = pa.array([BAD_FAN], RECORD)
    write_part("reviews.parquet", review=["Bad fan"])
    write_part("none.parquet", absa=found[:0])
    write_part("two.parquet", a=found, b=found)
    Path("none.jsonl").touch()
    Path("folder").mkdir()
    assert message in absa(*command.split(), name, code=1).stderr
    assert len([*Path().iterdir()]) == 5


def test_results_that_change_during_an_export_stop_it(absa, monkeypatch):
    def write(*_, **__):
        Path("in.jsonl").write_text("")

    monkeypatch.setattr(results, "write_sheet", write)
    Path("in.jsonl").write_text(json.dumps(BAD_FAN))
    assert "changed while" in absa("export", "in.jsonl", "-o", "a.csv", code=1).stderr


def test_iso_timestamps_become_times_that_show_their_zone(absa):
    moment = datetime.datetime(2026, 1, 25, 23, 30)
    expected = {
        "2026-01-25T23:30": (moment, "yyyy-mm-dd hh:mm:ss"),
        "2026-01-25T23:30:00.000Z": (moment, 'yyyy-mm-dd hh:mm:ss"Z"'),
        "2026-01-25 23:30:00.25+08:00": (moment.replace(microsecond=250_000), 'yyyy-mm-dd hh:mm:ss.000"+08:00"'),
        "2026-01-25T25:30:00": ("2026-01-25T25:30:00", "General"),
        "2026-01-25 10:00-11:20": ("2026-01-25 10:00-11:20", "General"),
        "2026-01-25 10:00-11:00": ("2026-01-25 10:00-11:00", "General"),
    }  # fmt: skip
    export(absa, "a.xlsx", *(BAD_FAN | {"fields": {"on": text}} for text in expected))
    _, *rows = openpyxl.load_workbook("a.xlsx").active
    assert [(row[-1].value, row[-1].number_format) for row in rows] == [*expected.values()]


def test_a_nul_stays_in_a_csv(absa):
    export(absa, "a.csv", result("Bad\0 \\fan"))
    assert b"\n2,Bad\0 \\fan," in Path("a.csv").read_bytes()


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
@pytest.mark.parametrize("separator", ";\t")
def test_no_cell_is_a_formula_where_excel_splits_at_another_separator(absa, name, separator):
    texts = ["food is bad;=1+1;", 'a; "@b', "a\t+1+1", "a,\n=1+1", "a;-1+1"]
    export(absa, name, *(result(text) | {"fields": {"x;=1": text}} for text in texts))
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip(' "').startswith((*"=+-@",))] == []
    assert any("'=1+1" in cell for cell in cells)


@given(st.text("'\";=-1a \t\r\n\0", max_size=8))
def test_a_guarded_text_is_read_back_as_it_was(text):
    assert unguard(guard(text)) == text
