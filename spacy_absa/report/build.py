"""Everything that a report says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..files.cells import Cells
from ..files.word_tables import Groups
from ..pipeline.phrases import PhraseVectors
from ..records import Record
from . import breakdowns, findings
from .grouping import group_phrases
from .tally import Tally
from .values import DateOrder, parse_dates, parse_ratings


@dataclass(frozen=True)
class Questions:
    rating_column: str | None = None
    date_column: str | None = None
    date_order: DateOrder = "auto"
    group_by: str | None = None
    ignored_texts: Sequence[str] = ()
    rating_scale: int | None = None


class Report:
    def __init__(
        self, records: Iterable[Record], vectors: PhraseVectors, asked: Questions, given: Groups
    ) -> None:
        columns = [
            name for name in (asked.rating_column, asked.date_column, asked.group_by) if name
        ]
        self.tally = tally = Tally(records, columns, asked.ignored_texts)
        self.ratings = self.dates = None
        if name := asked.rating_column:
            parsed = parse_ratings(tally.cells[name], asked.rating_scale)
            self.ratings = breakdowns.read_column(name, tally.cells[name], parsed, "ratings")
        if name := asked.date_column:
            parsed = parse_dates({*tally.cells[name]}, asked.date_order)
            self.dates = breakdowns.read_column(name, tally.cells[name], parsed, "dates")

        self._counts = findings.phrase_counts(tally)
        self._groups, self._given = group_phrases(vectors, self._counts, given), given
        self.complaints = findings.rank_phrases(tally, self._groups, "negative")
        self.praise = findings.rank_phrases(tally, self._groups, "positive")
        self.complaining = findings.any_of(self.complaints, tally.size)
        self.praising = findings.any_of(self.praise, tally.size)
        self.categories = findings.rank_categories(tally)
        self.emotions = findings.rank_emotions(tally)
        self.repeated = [(text, n) for text, n in tally.texts.most_common(10) if n > 1]

        self.costs = self.ratings and breakdowns.star_costs(self.ratings, self.complaints)
        self.trends = self.dates and breakdowns.trends(self.dates, self.complaints)
        self.comparison = None
        if name := asked.group_by:
            self.comparison = breakdowns.compare_groups(
                name, tally.cells[name], self.complaints, self.complaining, self.ratings
            )

    def group_rows(self) -> list[Cells]:
        """Under GROUP_COLUMNS, the largest group first. Every given row is kept."""
        groups = self._given | self._groups
        sizes = dict.fromkeys(groups.values(), 0)
        for key, group in groups.items():
            sizes[group] += self._counts[key]
        rows = [
            [term, group, kind, self._counts[kind, term]] for (kind, term), group in groups.items()
        ]
        return sorted(rows, key=lambda row: (-sizes[row[1]], row[1], -row[3], row[0]))
