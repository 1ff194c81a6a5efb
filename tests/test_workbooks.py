"""Workbooks: .xlsx, .xls and .ods."""

import datetime
import io
import re
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt
from readers import reader, texts

from spacy_absa.errors import InputError
from spacy_absa.files import workbook

DAY = datetime.datetime(2026, 1, 25)
MERGED = [
    (2, "Great screen", None, {"product": "Phone", "on": "2026-01-25", "code": "007"}),
    (3, "电池太差了 👎", None, {"product": "Phone", "on": 4.5, "code": True}),
    (5, "Loud", None, {"product": None, "on": 5, "code": None}),
]


@pytest.fixture
def read(tmp_path):
    return reader(tmp_path)


def xlsx(merged=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def formatted(value, code, **options):
    """With its texts shared among the sheets, as Excel saves them."""
    with xlsxwriter.Workbook(file := io.BytesIO(), options) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["review", "Good"])
        sheet.write_column(0, 1, ["cell", value], book.add_format({"num_format": code}))
    return file.getvalue()


def edited(content, *changes):
    with zipfile.ZipFile(io.BytesIO(content)) as source:
        parts = {name: source.read(name).decode() for name in source.namelist()}
    for pattern, replacement in changes:
        before, parts = parts, {n: re.sub(pattern, replacement, text) for n, text in parts.items()}
        assert parts != before
    return packed(parts)


def packed(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def ods(*rows):
    def cell(text):
        plain = f"<table:table-cell><text:p>{text}</text:p></table:table-cell>"
        return text if text.startswith("<table:") else plain

    cells = ("".join(map(cell, row)) if isinstance(row, list) else row for row in rows)
    body = "".join(c if "table-row" in c else f"<table:table-row>{c}</table:table-row>" for c in cells)  # fmt: skip
    hidden = f"<table:table-row>{cell('review')}</table:table-row>"
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "style"))
    content = f"""<office:document-content {spaces}>
        <style:style style:name="h"><style:table-properties table:display="false"/></style:style>
        <table:table table:name="Old" table:style-name="h">{hidden}</table:table>
        <table:table table:name="New">{body}</table:table></office:document-content>"""
    return packed({"content.xml": content})


def test_a_title_empty_rows_and_other_sheets(read):
    rows = [["Export"], [], [None, "id", "Review", "on"], [], [None, "007", "a_x000D_\nb", DAY]]
    content = xlsx(
        Totals=[["Month"], ["May"]],
        Data=rows,
        ReadMe=[["Made on Monday."]],
        Empty=[],
        Hidden=[["text"], ["a"]],
    )
    assert read(content, "a.xlsx") == [(5, "a\r\nb", None, {"id": "007", "on": "2026-01-25"})]
    assert texts(read(content, "a.xlsx", sheet="hidden")) == [(2, "a")]


@pytest.mark.parametrize(
    "other",
    [
        [["买家评价"], *[["物流很快"]] * 300],
        [["买家评价"], ["好"]],
        [["text"], ["b"]],
        [["said"], ["Cold soup"]],
        [["The soup was cold."]],
    ],
    ids=range(5),
)
def test_no_sheet_that_may_hold_reviews_is_passed_over(read, other):
    content = xlsx(May=[["review"], *[["Good"]] * 250], June=other)
    with pytest.raises(InputError, match="'May', 'June'. Name one with --sheet"):
        read(content, "a.xlsx")
    assert len(read(content, "a.xlsx", sheet="may")) == 250


def test_a_merged_cell_is_in_each_of_its_rows(read):
    rows = [["Reviews"], ["product", "review"], ["Fan", "Loud"], [None, "Weak"], ["Mug", "Nice"], [], [None, "Big"]]  # fmt: skip
    found = read(xlsx(["A1:B1", "A3:A4", "A5:A6", "B5:B6"], A=rows), "a.xlsx")
    assert [(r.row, r.text, r.fields["product"]) for r in found] == [
        (3, "Loud", "Fan"),
        (4, "Weak", "Fan"),
        (5, "Nice", "Mug"),
        (7, "Big", None),
    ]


def test_a_header_merged_over_two_rows(read):
    rows = [["id", "scores", None, "review"], [None, "taste", "price"], [1, 4, 5, "Good"]]
    found = read(xlsx(["A1:A2", "B1:C1", "D1:D2"], A=rows), "a.xlsx")
    assert found == [(3, "Good", None, {"id": 1, "scores": 4, "price": 5})]


@pytest.mark.parametrize("from_1904", [False, True])
@pytest.mark.parametrize("code", [14, 22, 27, 31, 36, 50, 57, 58, 'yyyy"年"m"月"', "[$-804]d/m;@"])
def test_dates(read, code, from_1904):
    (review,) = read(formatted(DAY, code, date_1904=from_1904), "a.xlsx")
    assert review.fields == {"cell": "2026-01-25"}


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (7, "000", "007"),
        (4.5, '0.0 "stars"', 4.5),
        (-4, "[Red]0.00E+00", -4),
        (0.5, "h:mm", "12:00:00"),
        (1.5, "[h]:mm", "1 day, 12:00:00"),
        (46047.4375, 22, "2026-01-25 10:30:00"),
        (20260125, 14, 20260125),
        (True, 0, True),
    ],
)
def test_other_formats(read, value, code, shown):
    assert read(formatted(value, code), "a.xlsx")[0].fields == {"cell": shown}


@pytest.mark.parametrize(
    ("saved", "shown"),
    [
        ("<t>Good _xD83D__xDC4D_</t>", "Good 👍"),
        ("<t>Cut _xD83D_</t>", "Cut \ufffd"),
        ("<t>shirt_x005F_x1024_crop.jpg</t>", "shirt_x1024_crop.jpg"),
        ("<r><t>Very </t></r>\n<r><rPr><b/></rPr><t>好</t></r><rPh><t>hao</t></rPh>", "Very 好"),
    ],
)
def test_texts_are_as_excel_shows_them(read, saved, shown):
    for content in formatted(1, 0), xlsx(A=[["review"], ["Good"]]):
        assert texts(read(edited(content, ("<t>Good</t>", saved)), "a.xlsx")) == [(2, shown)]


STRICT = [
    ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
    ("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument"),
    ("><v>46047", ' t="d"><v>2026-01-25T00:00:00'),
]
PREFIXED = [("<worksheet xmlns=", '<worksheet xmlns:x="urn:x" xmlns='), (r"<(/?)(row|c|v)\b", r"<\1x:\2")]  # fmt: skip


@pytest.mark.parametrize(
    "changes",
    [
        STRICT,
        PREFIXED,
        [(r' r="\w+"', "")],
        [('ref="A1:B2"', 'ref="A1:A1"')],
        [('Target="worksheets', 'Target="/xl/Worksheets')],
    ],
    ids=["strict", "prefixed", "no places", "too few rows declared", "absolute"],
)
def test_other_programs_write_the_same_sheet(read, changes):
    found = read(edited(formatted(DAY, 14), *changes), "a.xlsx")
    assert found == [(2, "Good", None, {"cell": "2026-01-25"})]


def test_gaps_cost_nothing(read):
    content = xlsx(A=[["review"], ["Good"], ["Bad"]])
    far = edited(content, ('r="(A?)3"', r'r="\g<1>2000000000"'))
    assert texts(read(far, "a.xlsx")) == [(2, "Good"), (2_000_000_000, "Bad")]
    with pytest.raises(InputError, match="more than the 16,384 columns"):
        read(edited(content, ("</sheetData>", f"<row>{'<c/>' * 20_000}</row></sheetData>")), "a.xlsx")  # fmt: skip


def test_a_workbook_past_the_limit_is_not_unpacked(read, monkeypatch):
    content = xlsx(A=[["text"], ["a"]])
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 100)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(InputError, match="the limit is"):
        read(content, "a.xlsx")


@pytest.mark.parametrize("from_1904", [False, True])
def test_xls(read, capsys, from_1904):
    book, file = xlwt.Workbook(), io.BytesIO()
    book.dates_1904 = from_1904
    sheet = book.add_sheet("评论")
    for row, cells in [(0, ["review", "on", "code"]), (2, ["电池太差了 👎", 4.5, True]), (4, ["Loud", 5])]:  # fmt: skip
        for column, cell in enumerate(cells, start=1):
            sheet.write(row, column, cell)
    sheet.write(0, 0, "product")
    sheet.write_merge(1, 2, 0, 0, "Phone")
    sheet.write(1, 1, "Great screen")
    sheet.write(1, 2, DAY, xlwt.easyxf(num_format_str='yyyy"年"m"月"d"日"'))
    sheet.write(1, 3, 7, xlwt.easyxf(num_format_str="000"))
    book.save(file)
    assert read(file.getvalue() + b"\0", "a.xls") == MERGED
    assert capsys.readouterr().out == ""


def test_ods(read):
    def typed(kind, key, value, shown=""):
        return f'<table:table-cell office:value-type="{kind}" office:{key}="{value}"><text:p>{shown}</text:p></table:table-cell>'

    content = ods(
        ["product", "review", "on", "code", '<table:table-cell table:number-columns-repeated="16380"/>'],
        ['<table:table-cell table:number-rows-spanned="2"><text:p>Phone</text:p></table:table-cell>', "Great<text:s/><text:span>screen</text:span>", typed("date", "date-value", "2026-01-25", "25/1"), typed("float", "value", 7, "007")],
        ["<table:covered-table-cell/>", "<table:table-cell><office:annotation><text:p>Note</text:p></office:annotation><text:p>电池太差了 👎</text:p></table:table-cell>", typed("float", "value", 4.5, "4,5"), typed("boolean", "boolean-value", "true")],
        ["<table:table-cell/>"],
        ["<table:table-cell/>", "Loud", typed("float", "value", 5, 5)],
        '<table:table-row table:number-rows-repeated="1048570"><table:table-cell/></table:table-row>',
    )  # fmt: skip
    assert read(content, "a.ods") == MERGED


def test_rows_that_ods_repeats(read):
    row = '<table:table-row table:number-rows-repeated="{}"><table:table-cell><text:p>a</text:p><text:p>b</text:p></table:table-cell></table:table-row>'
    assert texts(read(ods(["review"], row.format(2)), "a.ods")) == [(2, "a\nb"), (3, "a\nb")]
    with pytest.raises(InputError, match="repeated more than"):
        read(ods(["review"], row.format(2_000_000_000)), "a.ods")
