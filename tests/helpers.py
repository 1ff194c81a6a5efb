import re
import subprocess
import sys

import pytest
from hypothesis import strategies as st

from spacy_absa.extensions import DOC_GETTERS
from spacy_absa.records import KIND_OF
from spacy_absa.results import plain

FRAGMENTS = [
    *"服务员很好螢幕𠮷aZ9.,'’-!:/@ \n\t\xa0\u200d\ufe0f\u0301\x00👍🏽。，の",
    "n't",
    "http://",
    "  ",
]
texts = st.one_of(st.text(), st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))


def results(doc):
    return [aspect.to_dict() for aspect in doc._.aspect_sentiments]


def everything(doc):
    """What the heads answered. A Doc has a language without them."""
    return {name: plain(get(doc)) for name, get in DOC_GETTERS.items() if name != "language"}


def verdicts(doc):
    return [(aspect.text, aspect.polarity) for aspect in doc._.aspect_sentiments]


def python(*args, check=True, **kwargs):
    done = subprocess.run(
        [sys.executable, *map(str, args)],
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **kwargs,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def result(text, *judged, categories=None):
    """A record. Each of `judged` is +, - or 0, then ! for an opinion with no term, then its text."""
    record = {"row": 2, "text": text, "aspects": [], "opinions": [], "categories": categories}
    for each in judged:
        said, is_opinion = each[1:].removeprefix("!"), each[1] == "!"
        polarity = {"+": "positive", "-": "negative", "0": "neutral"}[each[0]]
        point = {"kind": KIND_OF[polarity], "theme": None, "vector": None}
        place = {"start_char": text.index(said), "end_char": text.index(said) + len(said)}
        record["opinions" if is_opinion else "aspects"].append(
            {"text": said, **place, "polarity": polarity, "confidence": 0.9}
            | {"scores": {polarity: 0.9}, "category": None}
            | ({"aspects": [], **point} if is_opinion else {"opinions": []})
        )
    rest = dict.fromkeys(["sentiment", "emotions", "topics", "language"]) | {"model": ""}
    return record | rest | {"format_version": 2, "fields": {}}


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)


def nearly(value, within=1e-4):
    """Equal to plain results whose numbers differ only by rounding."""
    if isinstance(value, dict):
        return {key: nearly(item, within) for key, item in value.items()}
    if isinstance(value, list):
        return [nearly(item, within) for item in value]
    return pytest.approx(value, abs=within) if isinstance(value, float) else value
