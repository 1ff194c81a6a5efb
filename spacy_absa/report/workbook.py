"""A report as an Excel workbook."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from ..files.cells import Cells
from ..files.sheets import add_table, open_workbook, write_text
from ..lang.markup import shown
from ..records import KINDS
from .build import Report
from .document import SECTIONS
from .figures import Figure
from .lines import HIDDEN, RANKED_KINDS
from .periods import Periods, find_periods
from .points import NONE, quote

_COLOURS = {"complaint": "#d9692a", "request": "#7a5cc2", "praise": "#2f7fc7"}
_SERIES = ("#d9692a", "#2f7fc7", "#1c2127", "#7a5cc2", "#8a949e")
_TOP, _CHART_ROWS, _MOST_COLUMNS = 10, 16, 10_000
_SHARE, _MEAN = "0.0%", "0.00"


def write_workbook(report: Report, path: Path) -> None:
    with open_workbook(path) as book:
        _Summary(book, report).write()
        _add_themes(book, report)
        if (periods := report.periods) and (dates := report.columns.get("dates")):
            _add_periods(book, report, find_periods(dates.values, "month"))
            if periods.grain == "week":
                _add_periods(book, report, periods)
        if report.figures.products:
            _add_products(book, report)
        _add_points(book, report)


def _themes(report: Report) -> list[Figure]:
    return [figure for kind in RANKED_KINDS for figure in report.figures.ranked(kind)]


def _add_themes(book: Any, report: Report) -> None:
    say = report.say
    keys = "kind theme reviews share with without cost since includes quote".split()  # noqa: SIM905
    lines = (
        [
            *(say(f"kind_{section}"), f.line.name, f.share.part, f.share.value),
            *(f.stars or [None] * 3),
            report.period_names[f.rise.period] if f.rise else None,
            "; ".join(f.line.includes),
            f.line.quotes[0][1] if f.line.quotes else None,
        ]
        for section in SECTIONS
        for f in report.figures.ranked(section)
    )
    add_table(
        book,
        [say(f"head_{key}") for key in keys],
        lines,
        name=say("sheet_themes"),
        widths={0: 20, 1: 34, 4: 16, 5: 18, 6: 18, 7: 20, 8: 50, 9: 50},
        formats={3: _SHARE, 4: _MEAN, 5: _MEAN, 6: _MEAN},
    )


def _add_periods(book: Any, report: Report, periods: Periods) -> None:
    say = report.say
    header = [say("head_kind"), say("head_theme")]
    header += [say.date(periods.grain, start) for start in periods.starts]
    lines = [[None, say("all_reviews"), *periods.count().tolist()]]
    for f in _themes(report):
        lines.append(
            [say(f"kind_{f.line.section}"), f.line.name, *periods.count(f.reviews).tolist()]
        )
    width = 13 if periods.grain == "month" else 24
    widths = dict.fromkeys(range(len(header)), width) | {0: 13, 1: 34}
    add_table(book, header, lines, name=say(f"sheet_{periods.grain}"), widths=widths)


def _add_products(book: Any, report: Report) -> None:
    """A row for each product, since there may be more of them than Excel has columns."""
    say, figures, themes = report.say, report.figures, _themes(report)[:_MOST_COLUMNS]
    keys = ("reviews", "complaining", "share", "rating", "uncertain")
    header = [report.columns["products"].name, *(say(f"head_{key}") for key in keys)]
    header += [f"{say(f'kind_{f.line.section}')}: {f.line.name}" for f in themes]
    counts = np.array([figures.by_product(f.reviews) for f in themes], np.int32)
    lines = (
        [
            *(p.name or say("blank"), p.complaining.total, p.complaining.part, p.complaining.value),
            *(p.stars, say("yes") if p.is_uncertain else None),
            *(count or None for count in (counts[:, p.place].tolist() if themes else ())),
        ]
        for p in figures.products
    )
    widths = dict.fromkeys(range(6, len(header)), 30) | {0: 30, 2: 20, 4: 15}
    formats = {3: _SHARE, 4: _MEAN}
    add_table(book, header, lines, name=say("sheet_products"), widths=widths, formats=formats)


def _add_points(book: Any, report: Report) -> None:
    keys = "head_kind head_theme head_reviews head_words head_row rating head_date head_product"
    header = [*map(report.say, [*keys.split(), "file", "question", "head_text"])]
    add_table(
        book,
        header,
        _point_lines(report),
        name=report.say("sheet_points"),
        longest={len(header) - 1: report.tally.texts.longest},
        widths={1: 30, 3: 40, 7: 20, 8: 20, 10: 80},
    )


def _point_lines(report: Report) -> Iterator[Cells]:
    """One for each theme of each text, so that a pivot table counts what the page does."""
    points, line_of, tally, say = report.points, report.sorting.line_of, report.tally, report.say
    order = np.lexsort((line_of, points["kind"], points["text"]))
    order = order[line_of[order] != HIDDEN]
    questions, counted = [*tally.questions], dict[tuple[int, int], int]()
    rows = ((points.table[point].tolist(), int(line_of[point])) for point in order)
    for number, of_text in groupby(rows, lambda each: each[0][0]):
        review, text = tally.review_of[number], tally.texts[number]
        rest = [*_about(report, review), questions[tally.question_of[number]], shown(text)]
        for (kind, line), some in groupby(of_text, lambda each: (each[0][1], each[1])):
            name = say("no_theme") if line == NONE else report.sorting.lines[line].name
            words = "; ".join(dict.fromkeys(quote(text, *row[4:]) for row, _ in some))
            is_first, counted[kind, line] = counted.get((kind, line)) != review, review
            yield [say(f"kind_{KINDS[kind]}"), name, int(is_first), _short(words), *rest]


def _short(words: str, most: int = 2000) -> str:
    """The whole text stands beside them."""
    return words if len(words) <= most else f"{words[:most]}…"


def _about(report: Report, review: int) -> Cells:
    """Its row, rating, date, product and file."""
    cells: Cells = [report.tally.rows[review]]
    for role in ("ratings", "dates", "products"):
        column = report.columns.get(role)
        if not column or np.isnan(value := float(column.values[review])):
            cells.append(None)
        elif role == "dates":
            cells.append(datetime.date.fromordinal(int(value)))
        else:
            cells.append(column.labels[int(value)] if column.labels else value)
    return [*cells, report.tally.files[report.tally.file_of[review]]]


class _Summary:
    """The first sheet, written from the top down. Each chart stands beside or under its figures."""

    def __init__(self, book: Any, report: Report) -> None:
        self.book, self.report, self.say, self.row = book, report, report.say, 0
        self.sheet = book.add_worksheet(self.say("sheet_summary"))
        self.sheet.hide_gridlines(2)
        self.sheet.set_column(0, 0, 36)
        self.sheet.set_column(1, 7, 14)
        self.sheet.set_paper(9)
        self.sheet.fit_to_pages(1, 0)
        head = {"bold": True, "bottom": 1, "text_wrap": True}
        self.heads = book.add_format(head), book.add_format(head | {"align": "right"})
        self.share = book.add_format({"num_format": _SHARE})

    def write(self) -> None:
        report, say, figures = self.report, self.say, self.report.figures
        self._paragraph(say("title"), 18, bold=True)
        self._paragraph(report.scope(), font_color="#59636e")
        self.row += 1
        for _, text in report.summary:
            self._paragraph(text, 12)
        self.row += 1
        totals = [[say("all_reviews"), figures.size, 1.0]]
        for kind in RANKED_KINDS:
            share = figures.totals[kind].share
            totals.append([say(f"total_{kind}"), share.part, share.value])
        self._table(["", say("head_reviews"), say("head_share")], totals)
        for kind in RANKED_KINDS:
            if top := figures.ranked(kind)[:_TOP]:
                self._ranking(kind, top)
        if len(figures.by_period) > 1 and figures.ranked("complaint"):
            chosen = {id(f): f for f in [*figures.rising(), *figures.ranked("complaint")]}
            self._trend([*chosen.values()][: len(_SERIES)])
        for note in report.notes():
            self._paragraph(note, 9, font_color="#59636e")

    def _paragraph(self, text: str, size: int = 11, **style: Any) -> None:
        """Excel fits no merged row to its text. A Chinese character is two others wide."""
        look = self.book.add_format({"text_wrap": True, "valign": "top", "font_size": size} | style)
        width = len(text) + sum(char > "⹿" for char in text)
        self.sheet.set_row(self.row, min(409, (width * size // 1400 + 1) * size * 1.35 + 5))
        self.sheet.merge_range(self.row, 0, self.row, 7, "", look)
        write_text(self.sheet, self.row, 0, text, look)
        self.row += 1

    def _table(self, header: Sequence[str], lines: Sequence[Cells]) -> int:
        """Gives the row of its first line. Fractions are shares."""
        for column, name in enumerate(header):
            write_text(self.sheet, self.row, column, name, self.heads[column > 0])
        for row, (name, *numbers) in enumerate(lines, start=self.row + 1):
            write_text(self.sheet, row, 0, name)
            for column, n in enumerate(numbers, start=1):
                self.sheet.write(row, column, n, self.share if isinstance(n, float) else None)
        first, self.row = self.row + 1, self.row + len(lines) + 2
        return first

    def _series(self, first: int, lines: Sequence[Cells], column: int) -> dict[str, Any]:
        """With its values too, for viewers that don't work a chart out."""
        name, last = self.sheet.name, first + len(lines) - 1
        return {
            "categories": [name, first, 0, last, 0],
            "categories_data": [cells[0] for cells in lines],
            "values": [name, first, column, last, column],
            "values_data": [cells[column] for cells in lines],
        }

    def _ranking(self, kind: str, top: Sequence[Figure]) -> None:
        say, lines = self.say, [[f.line.name, f.share.part, f.share.value] for f in top]
        first = self._table([say(f"section_{kind}"), say("head_reviews"), say("head_share")], lines)
        chart = self.book.add_chart({"type": "bar"})
        look = {"fill": {"color": _COLOURS[kind]}, "gap": 45, "data_labels": {"value": True}}
        chart.add_series(self._series(first, lines, 1) | look)
        chart.set_y_axis({"reverse": True, "interval_unit": 1})
        chart.set_x_axis({"visible": False, "major_gridlines": {"visible": False}, "min": 0})
        chart.set_legend({"none": True})
        rows = len(top) + 3
        chart.set_size({"width": 500, "height": 20 * rows - 10})
        self.sheet.insert_chart(first - 1, 3, chart, {"x_offset": 12})
        self.row = first + rows

    def _trend(self, chosen: Sequence[Figure]) -> None:
        report = self.report
        lines = [
            [name, *(f.by_period[i] / total if total else None for f in chosen)]
            for i, (name, total) in enumerate(
                zip(report.period_names, report.figures.by_period, strict=True)
            )
        ]
        top, self.row = self.row, self.row + _CHART_ROWS
        self.sheet.set_row(self.row, 48)
        first = self._table([self.say("trend_shares"), *(f.line.name for f in chosen)], lines)
        chart = self.book.add_chart({"type": "line"})
        for column, figure in enumerate(chosen, start=1):
            name = {"name": [self.sheet.name, first - 1, column], "name_data": [figure.line.name]}
            look = {"line": {"color": _SERIES[column - 1], "width": 2}}
            chart.add_series(self._series(first, lines, column) | name | look)
        grid = {"visible": True, "line": {"color": "#e1e5ea"}}
        chart.set_y_axis({"num_format": "0%", "major_gridlines": grid, "min": 0})
        chart.set_title({"name": self.say("trend_shares"), "name_font": {"size": 12}})
        chart.set_legend({"position": "bottom"})
        chart.set_size({"width": 975, "height": 20 * _CHART_ROWS - 15})
        self.sheet.insert_chart(top, 0, chart)
