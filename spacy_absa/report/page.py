"""A report as one HTML page, with no script and nothing to fetch."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

import jinja2
import srsly

from ..lang.markup import shown
from ..records import Mark, segments
from .build import Report
from .shares import Share
from .tally import Quote

Lang = Literal["en", "zh"]

_FOLDER = Path(__file__).parent / "templates"
_BEFORE, _QUOTE_LENGTH = 70, 240


def excerpt(quote: Quote) -> Iterator[tuple[str, Mark | None]]:
    """A quote around its first mark, with an ellipsis wherever the review goes on."""
    first = min((mark.start for mark in quote.marks), default=0)
    start = max(0, min(first - _BEFORE, len(quote.text) - _QUOTE_LENGTH))
    end = min(len(quote.text), start + _QUOTE_LENGTH)
    yield "…" * (start > 0), None
    yield from ((shown(part), mark) for part, mark in segments(quote.text, quote.marks, start, end))
    yield "…" * (end < len(quote.text)), None


def percent(value: float) -> str:
    """With no more digits than matter, and never rounded to none or all."""
    if 0 < value < 0.001:
        return "<0.1%"
    return f"{min(value, 0.999):.1%}" if 0 < value < 0.095 or 0.99 < value < 1 else f"{value:.0%}"


def is_uncertain(share: Share) -> bool:
    """Whether the interval is wide enough, beside the share, to be worth printing."""
    low, high = share.interval
    return high - low > min(0.04, 0.4 * share.value)


def render(report: Report, source: str, lang: Lang, category_names: Mapping[str, str]) -> str:
    phrases = {key: said[lang] for key, said in srsly.read_yaml(_FOLDER / "words.yml").items()}

    def say(key: str, **values: Any) -> str:
        return phrases[key].format(**values)

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"excerpt": excerpt, "percent": percent}
    environment.tests["uncertain"] = is_uncertain
    environment.globals |= {"say": say, "phrases": phrases}
    names = category_names if lang == "zh" else {}
    page = environment.get_template("report.html")
    return page.render(report=report, source=source, lang=lang, category_names=names)
