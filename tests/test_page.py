"""The report in a browser."""

import csv
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from made_up import a_year, ranked, review
from playwright.sync_api import expect, sync_playwright

from spacy_absa.files.cells import guard
from spacy_absa.report import page_data

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
HOSTILE = '</script><script>document.title="run"</script><img/src=x>{{7*7}}{name}'
YEAR = a_year()
# Labels that stick out of the page or of their chart, or that overlap in one.
CUT = """() => {
  const out = (a, b) => a.width && (a.left < b.left - 1 || a.right > b.right + 1);
  const box = (element) => element.getBoundingClientRect();
  const touch = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 3 && b.top < a.bottom - 3;
  const texts = [...document.querySelectorAll("svg text")];
  return [
    ...[...document.querySelectorAll("main *")].filter((e) => out(box(e), box(document.body))),
    ...texts.filter((e) => out(box(e), box(e.ownerSVGElement))),
    ...texts.filter((e) => texts.some((other) => other !== e && touch(box(e), box(other)))),
  ].map((e) => e.outerHTML.slice(0, 200));
}"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """No page may fetch anything, break its security policy or raise an error."""
    faults, pages = [], []

    def open_page(path="r.html", width=1200, script=True):
        size, address = {"width": width, "height": 900}, Path(path).resolve().as_uri()
        pages.append(page := browser.new_page(viewport=size, offline=True, java_script_enabled=script))  # fmt: skip
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address)
        if script:
            page.wait_for_selector("#filters")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def assert_agrees(page, found):
    sentences = (re.sub("[“”]", "[“”]?", re.escape(text)) for text in found["summary"])
    expect(page.locator("#summary dd")).to_have_text([re.compile(f"^{s}$") for s in sentences])
    for section, key in ("complaint", "complaints"), ("request", "requests"), ("praise", "praise"):
        counts = [int(re.sub(r"\D", "", text)) for text in texts(page, f"#{section} .count")]
        shown = [*zip(texts(page, f"#{section} .name"), counts, strict=True)]
        assert shown == [(name, len(rows)) for name, rows in ranked(found, key).items()]
    assert texts(page, "#products .name") == [product["product"] for product in found["products"]]


def downloaded(page):
    with page.expect_download() as started:
        page.click("#download")
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        return [*csv.reader(file)][1:]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("script", [True, False])
def test_the_page_agrees_with_json_with_script_and_without(report, visit, lang, script):
    found = report(YEAR, "-o", "r.html", "--lang", lang)
    assert_agrees(visit(script=script), found)


@pytest.mark.parametrize(
    ("field", "value", "keeps"),
    [
        ("product", "Watch", lambda r: r["fields"]["product"] == "Watch"),
        ("to", "Apr 2026", lambda r: r["fields"]["date"] < "2026-05"),
        ("rating", "3 ★ or less", lambda r: r["fields"]["stars"] <= 3),
        ("search", 'VALUE "easy to"', lambda r: "value" in r["text"] and "easy to" in r["text"]),
    ],
)
def test_a_view_is_counted_as_a_file_of_its_reviews_would_be(report, visit, field, value, keeps):
    everything = report(YEAR, "-o", "r.html")
    page = visit()
    (page.fill if field == "search" else page.select_option)(f"#{field}", value)
    assert_agrees(page, report([*filter(keeps, YEAR)], "--period=month"))
    page.click("#clear")
    assert_agrees(page, everything)


def test_a_line_leads_to_all_its_reviews_by_keyboard(report, visit):
    rows = ranked(report(YEAR, "-o", "r.html"))["battery drains fast"]
    page = visit()
    while page.evaluate("!document.activeElement.matches('.row')"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("dialog h2")).to_have_text("battery drains fast")
    while page.is_visible("dialog .more"):
        page.press("dialog .more", "Enter")
    assert texts(page, "dialog mark") == ["battery drains fast"] * len(rows)
    about = "{stars} ★ · {date} · {product} · Row {}"
    assert {*texts(page, "dialog .about")} == {
        about.format(n, **YEAR[n - 2]["fields"]) for n in rows
    }
    assert [(int(c[0]), c[6]) for c in downloaded(page)] == [(n, YEAR[n - 2]["text"]) for n in rows]
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.matches('.row')")


def test_two_products_or_periods_side_by_side(report, visit):
    lines = {line["theme"]: line for line in report(YEAR, "-o", "r.html")["complaints"]}
    page = visit()

    def counts(name):
        return [
            int(text.split()[0]) for text in texts(page, f"#compare li:has-text('{name}') .count")
        ]

    page.select_option("#second", "Laptop")
    by_product = lines["battery drains fast"]["by_product"]
    assert counts("battery") == [by_product["Watch"], by_product["Laptop"]]
    page.select_option("#first", "Apr 2026")
    page.select_option("#second", "Q4 2026")
    by_period = lines["app crashes"]["by_period"]
    assert counts("app crashes") == [by_period[3], sum(by_period[9:])]
    page.click("#compare li:has-text('app crashes') button")
    expect(page.locator("#reviews-about b")).to_have_text(f"{by_period[3]} reviews")


def test_a_survey_is_filtered_by_question(report, visit):
    answers = [(2, "Why?", "-cold food"), (2, "More?", "-cold food"), (3, "More?", "-pests")]
    report([review(said, text_column=q) | {"row": n} for n, q, said in answers], "-o", "r.html")
    page = visit()
    assert texts(page, "#complaint .figure") == ["50% 1 review"] * 2
    page.select_option("#question", "Why?")
    expect(page.locator("#complaint .figure")).to_have_text(["100% 1 review"])


def test_past_its_size_a_page_keeps_a_sample_and_exact_counts(report, visit, monkeypatch):
    monkeypatch.setattr(page_data, "MOST_TEXTS", 100)
    found = report([*YEAR, review("-pests", product="Lamp")], "-o", "r.html")
    first = Path("r.html").read_bytes()
    report([*YEAR, review("-pests", product="Lamp")], "-o", "r.html")
    assert Path("r.html").read_bytes() == first
    assert_agrees(page := visit(), found)
    assert "holds only 100 of the 1,501 texts" in page.inner_text("footer")
    page.fill("#search", "pests")
    expect(page.locator("#view")).to_contain_text(re.compile("Counting 1 of .* only the sample"))
    page.click("#clear")
    page.click("#complaint .row:has-text('battery')")
    expect(page.locator("#reviews-about")).to_contain_text("holds a sample")
    assert [int(cells[0]) for cells in downloaded(page)] == ranked(found)["battery drains fast"]


def test_review_text_stays_text(report, visit):
    formula = '=1+1;@x\n-"y"'
    records = [review("+good value|😀 isn&#39;t<br />", f"-|{HOSTILE}|x", product=HOSTILE)] * 2
    report([*records, review(f"-|{formula}|x", product="+a")], "-o", "r.html")
    page = visit()
    page.click("#complaint .row")
    expect(page.locator("dialog mark")).to_have_text([HOSTILE, HOSTILE, formula])
    assert texts(page, "dialog li p:last-child")[0].startswith("😀 isn't\n")
    assert page.title().startswith("What customers say")
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    assert downloaded(page)[2][3:7:3] == [guard("+a"), guard(formula)]


@pytest.mark.parametrize("options", [[], ["--lang=zh"], ["--period=week"]])
def test_no_label_is_cut_on_a_phone_or_on_paper(report, visit, options):
    long = review("-|" + "Loooong" * 12, date="2025-12-31", product="很长的名字" * 30)
    report([*YEAR, *[long] * 40], "-o", "r.html", *options)
    page = visit(width=340)
    page.click("#unfold")
    assert page.evaluate(CUT) == []
    page.set_viewport_size({"width": 688, "height": 900})
    page.emulate_media(media="print")
    assert page.evaluate(CUT) == []


def test_the_demo_shows_a_trend(visit, root, tmp_path):
    absa = f"ABSA={sys.executable} -m spacy_absa.cli.main"
    make = ["make", "-C", root, "demo", absa, f"DEMO={tmp_path}", "-o", ".venv/.installed"]
    subprocess.run(make, check=True)
    page = visit(tmp_path / "report.html")
    assert "▲ since Sep 2026" in texts(page, "#trends .badge")
    assert texts(page, "#products .name")[0] == "Smartwatch"
