"""The report in a browser."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import result
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
HOSTILE = '</q><script>document.title="run"</script><img/src=x>{{7*7}}'

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def visit(browser, path, width):
    page, fetched = browser.new_page(viewport={"width": width, "height": 900}, offline=True), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(path.resolve().as_uri())
    assert fetched == [path.resolve().as_uri()]
    return page


def test_the_demo_by_keyboard_on_a_phone_and_in_print(browser, root, tmp_path):
    absa = f"ABSA={sys.executable} -m spacy_absa.cli.main"
    make = ["make", "-C", root, "demo", absa, f"DEMO={tmp_path}", "-o", ".venv/.installed"]
    subprocess.run(make, check=True)
    page = visit(browser, tmp_path / "report.html", 360)
    first = page.locator("#complaints details").first
    assert first.locator(".name").inner_text() == "battery"
    assert not first.locator("mark").first.is_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert first.locator("mark").first.is_visible()
    assert " Row " in first.locator("li").first.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.pdf().startswith(b"%PDF")


@pytest.mark.parametrize(("lang", "title"), [("en", "What customers say"), ("zh", "顾客怎么说")])
def test_review_text_stays_text(browser, absa, lang, title):
    record = result(f"😀 {HOSTILE}", f"-{HOSTILE}") | {"fields": {HOSTILE: HOSTILE}}
    Path("in.jsonl").write_text("\n".join([json.dumps(record)] * 2))
    absa("report", "in.jsonl", "--lang", lang, "--group-by", HOSTILE)
    page = visit(browser, Path("report.html"), 1200)
    assert page.title().startswith(title)
    assert page.locator("script, img").count() == 0
    page.click("#complaints summary")
    assert page.locator("#complaints mark").inner_text() == HOSTILE
