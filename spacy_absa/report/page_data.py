"""What the page's script counts from, packed. script/types.d.ts describes it."""

import base64
import datetime
import gzip
from bisect import bisect_left
from itertools import groupby
from typing import Any

import numpy as np
import orjson

from ..lang.markup import shown, source_offsets
from . import figures, rises, summary
from .build import Report
from .lines import HIDDEN
from .points import NONE, groups

# What a page holds: at most so many texts, in so many bytes once they are packed.
MOST_TEXTS, TEXT_BYTES = 60_000, 9_000_000
# A sample starts with this many texts of each line, so that a small line has some to read.
_OF_EACH_LINE = 5
_TRIAL_TEXTS = 2000
_EPOCH = datetime.date(1970, 1, 1).toordinal()


def _pack(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()


def _numbers(values: Any) -> str:
    """Whole numbers of 32 bits: all their first bytes, then their second, which packs better."""
    return _pack(np.asarray(values).astype("<i4").view(np.uint8).reshape(-1, 4).T.tobytes())


def _steps(values: Any) -> str:
    return _numbers(np.diff(values, prepend=0))


def readable_texts(report: Report) -> Any:
    """The numbers of all the texts, or of a seeded sample."""
    texts = report.tally.texts
    ranks = np.random.default_rng(0).permutation(len(texts))
    urgency = ranks.copy()
    for line in report.sorting.lines:
        urgency[line.texts[np.argsort(ranks[line.texts])[:_OF_EACH_LINE]]] = -1
    order = np.lexsort((ranks, urgency))[:MOST_TEXTS]
    trial = "".join(texts[i][:5000] for i in np.flatnonzero(ranks < _TRIAL_TEXTS).tolist()).encode()
    sizes = np.diff(texts.bounds)[order] * len(_pack(trial)) / len(trial)
    return np.sort(order[np.cumsum(sizes) <= TEXT_BYTES])


def page_data(report: Report, kept: Any) -> dict[str, Any]:
    tally, columns = report.tally, report.columns
    lines = [
        {"section": line.section, "name": line.name, "size": len(line.texts)}
        | {"includes": line.includes, "quotes": line.quotes}
        for line in report.lines
    ]
    rows = np.asarray(tally.rows)
    arrays = {
        "reviewOf": _steps(report.review_of),
        "questionOf": _numbers(tally.question_of),
        "lineTexts": _steps(np.concatenate([line.texts for line in report.lines])),
        "fileOf": _numbers(tally.file_of),
        "rowLow": _steps(rows % 2**31),
        "rowHigh": _numbers(rows // 2**31),
    }
    ratings: Any = np.empty(0)
    if column := columns.get("ratings"):
        ratings = np.unique(column.values[column.known])
        arrays["ratingOf"] = _numbers(
            np.where(column.known, ratings.searchsorted(column.values), NONE)
        )
    if report.periods:
        arrays["periodOf"] = _numbers(report.periods.of_review)
        arrays["dayOf"] = _numbers(np.nan_to_num(columns["dates"].values - _EPOCH, nan=NONE))
    if products := columns.get("products"):
        arrays["productOf"] = _numbers(products.values)
    return {
        "words": report.say.phrases,
        "settings": _SETTINGS,
        "lines": lines,
        "files": tally.files,
        "questions": [*tally.questions],
        "ratings": ratings.tolist(),
        "products": products.labels if products else [],
        "categories": [*map(report.category, report.points.categories)],
        **_calendar(report),
        "arrays": arrays,
        "reading": _reading(report, kept),
        "isSample": len(kept) < len(tally.texts),
    }


_SETTINGS = {
    "falseAlarms": rises.FALSE_ALARMS,
    "leastGrowth": rises.LEAST_GROWTH,
    "leastReviews": rises.LEAST_REVIEWS,
    "ended": rises.ENDED,
    "leastRatings": figures.LEAST_RATINGS,
    "sureReviews": figures.SURE_REVIEWS,
    "usualReviews": figures.USUAL_REVIEWS,
    "named": summary.NAMED,
}


def _calendar(report: Report) -> dict[str, Any]:
    """The periods, and the quarters and years that months make up."""
    grain, starts, _ = report.periods or ("", [], None)
    say, spans = report.say, []
    for form in ("quarter", "year") if grain == "month" else ():
        runs = groupby(range(len(starts)), lambda i, form=form: say.date(form, starts[i]))  # type: ignore[misc]
        found = [(name, [*places]) for name, places in runs]
        spans += [{"name": n, "from": p[0], "to": p[-1]} for n, p in found if len(found) > 1]
    periods = [
        {"name": name, "tick": say.date(f"{grain}_tick", start), "year": start.year}
        for name, start in zip(report.period_names, starts, strict=True)
    ]
    return {"periods": periods, "spans": spans}


def _reading(report: Report, kept: Any) -> dict[str, str]:
    """The texts that the page holds, as a browser would show them, and their points."""
    points, line_of = report.points, report.sorting.line_of
    some = np.flatnonzero(np.isin(points["text"], kept) & (line_of != HIDDEN))
    table, places = points.table[some], {line: i for i, line in enumerate(report.lines)}
    offsets = np.stack([table[part] for part in ("start", "end", "term_start", "term_end")])
    own, texts = dict(groups(table["text"], np.arange(len(some)))), []
    for number in kept.tolist():
        texts.append(shown(text := report.tally.texts[number]))
        if texts[-1] != text and number in own:
            sources = source_offsets(text)
            for each in offsets:
                each[own[number]] = [bisect_left(sources, at) for at in each[own[number]]]
    start, end, term_start, term_end = offsets
    lines = np.array([*(places[line] for line in report.sorting.lines), NONE])
    return {
        "texts": _pack(orjson.dumps(texts)),
        "kept": _steps(kept),
        "text": _steps(table["text"]),
        "kind": _numbers(table["kind"]),
        "line": _numbers(lines[line_of[some]]),
        "category": _numbers(table["category"]),
        "start": _numbers(start),
        "length": _numbers(end - start),
        "termOffset": _numbers(term_start - start),
        "termLength": _numbers(np.where(term_start == start, 0, term_end - term_start)),
    }
