"""A report as JSON."""

from pathlib import Path
from typing import Any

import numpy as np
import orjson

from .build import Report
from .figures import Figure, Product

SECTIONS = {
    "complaint": "complaints",
    "request": "requests",
    "praise": "praise",
    "criticised": "criticised_categories",
    "praised": "praised_categories",
    "emotion": "emotions",
}
_THEMES = ("complaint", "request", "praise")


def write_json(report: Report, path: Path) -> None:
    figures, periods = report.figures, report.periods
    document = {
        "summary": [text for _, text in report.summary],
        "files": report.tally.files,
        "columns": {role: column.name for role, column in report.columns.items()},
        "reviews": figures.size,
        "left_out": +report.tally.left_out,
        "reviews_with": {kind: figures.totals[kind].share.part for kind in _THEMES},
        "mean_rating": figures.mean_rating,
        "period": periods.grain if periods else None,
        "periods": [
            {"start": start, "reviews": total}
            for start, total in zip(
                periods.starts if periods else (), figures.by_period, strict=True
            )
        ],
        "products": [*map(_product, figures.products)],
    }
    for section, key in SECTIONS.items():
        document[key] = [
            _theme(report, f)
            if section in _THEMES
            else {"name": f.line.name, "reviews": f.share.part}
            for f in figures.ranked(section)
        ]
    path.write_bytes(
        orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)
    )


def _product(product: Product) -> dict[str, Any]:
    return {
        "product": product.name,
        "reviews": product.complaining.total,
        "with_complaint": product.complaining.part,
        "mean_rating": product.stars,
        "uncertain": product.is_uncertain,
        "top_complaint": product.worst[0].name if product.worst else None,
    }


def _theme(report: Report, figure: Figure) -> dict[str, Any]:
    tally, line = report.tally, figure.line
    found = {
        "theme": line.name,
        "reviews": figure.share.part,
        "share": figure.share.value,
        "includes": line.includes,
        "quotes": [words for _, words in line.quotes],
        "stars": None,
        "rise": None,
        "by_period": figure.by_period,
        "by_product": {},
        "rows": np.asarray(tally.rows)[figure.reviews],
    }
    if len(tally.files) > 1:
        found["files"] = np.asarray(tally.file_of)[figure.reviews]
    if figure.stars:
        found["stars"] = dict(zip(("with", "without", "cost"), figure.stars, strict=True))
    if figure.rise and report.periods:
        start, before, after = figure.rise
        since = report.periods.starts[start]
        found["rise"] = {"since": since, "before": before.value, "after": after.value}
    if products := report.columns.get("products"):
        counts = report.figures.by_product(figure.reviews)
        found["by_product"] = {products.labels[i]: int(counts[i]) for i in np.flatnonzero(counts)}
    return found
