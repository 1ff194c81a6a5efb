"""Analysing a file of reviews as a job, for `absa analyze` and `absa report`."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..files.reviews import Reviews, open_reviews
from ..files.sources import Reading
from ..files.watch import InputChanged, Watch
from ..jobs.job import Chunks, Counts, Job
from ..jobs.workers import Model, analyze_chunks
from ..records import chunked
from .common import progress, tell


@dataclass(frozen=True)
class Source:
    """Reviews, all of which are from the file as it was when the command began."""

    reviews: Reviews
    watch: Watch
    reading: Reading

    @classmethod
    def open(
        cls,
        path: Path,
        reading: Reading,
        columns: Sequence[str],
        *,
        aspects: str | None = None,
        apart: bool = False,
        advice: str = "",
    ) -> "Source":
        with Watch([path], advice, content=True) as watch:
            reviews = replace(open_reviews(path, reading, columns, aspects), apart=apart)
        if reviews.table.guesses:
            tell(f"Taking it that {'; '.join(reviews.table.guesses)}.")
        return cls(reviews, watch, reading)

    def count(self) -> int:
        with self.watch:
            return self.reviews.count()

    def chunks(self) -> Chunks:
        return self.watch.each(chunked(self.reviews, lambda review: len(review.text)))

    def origin(self, model: Model) -> dict[str, Any]:
        """What its results depend on."""
        reviews = self.reviews
        options = {"gpu": model.gpu, "any_language": model.any_language, "apart": reviews.apart}
        return {
            "the input": self.watch.digest or ascii([review.text for review in reviews]),
            "the model": model.digest(),
            "the categories": [[name, [*words]] for name, words in model.categories],
            "the columns": [reviews.text_columns, reviews.aspects_column],
            "the options": asdict(self.reading) | options,
            "the release of absa": version("absa-zh-en"),
        }


def run_job(job: Job, source: Source, model: Model, workers: int, restart: bool = False) -> Counts:
    with job.holding():
        if job.begin(source.origin(model), restart):
            try:
                _continue(job, source, model, workers)
            except BaseException as error:
                if job.has_progress and not isinstance(error, InputChanged):
                    tell(f"The work so far is in {job.folder}. The same command goes on from it.")
                raise
    return job.counts


def _continue(job: Job, source: Source, model: Model, workers: int) -> None:
    total = source.count()
    chunks = job.skip_done(source.chunks())
    if job.counts.rows:
        tell(f"Going on after {job.counts.rows:,} rows.")
    with (
        progress("Analysing", total=total, initial=job.counts.rows) as bar,
        closing(analyze_chunks(model, chunks, workers)) as results,
    ):
        for lines, counts in results:
            job.add(lines, counts)
            bar.update(counts.rows)
        bar.total = job.counts.rows
    job.finish(partial(progress, "Writing", total=job.counts.rows, delay=1))
