"""The files that `absa report` is given, as results. Reviews are analysed first."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import orjson

from ..errors import InputError
from ..files.cells import find_name, name_key
from ..files.flat import COLUMNS
from ..files.outputs import FOLDER_MODE, Output
from ..files.results import holds_results, result_files
from ..files.sources import Reading
from ..files.table import Table
from ..files.watch import digest
from ..jobs.job import Job
from ..jobs.workers import Model
from .analysing import Source, run_job
from .common import tell


def distinct_files(paths: Sequence[Path]) -> dict[str, Path]:
    """By their names, with their folders where two are alike. A copy counts once."""
    contents: dict[str, Path] = {}
    for path in paths:
        if path.is_fifo() or path.is_char_device():
            raise InputError(f"{path} is a pipe. Save it as a file, or give it to `absa analyze`.")
        content = digest(result_files(path)) if paths[1:] else ""
        if content in contents:
            tell(f"{path} is the same as {contents[content]}, and counts once.")
        contents.setdefault(content, path)
    names = [path.name for path in contents.values()]
    return {p.name if p.name and names.count(p.name) == 1 else str(p): p for p in contents.values()}


def _check_columns(tables: Sequence[Table], wanted: Sequence[str]) -> None:
    """A column may be empty in all the first rows."""
    names = {name_key(name): name for table in tables for name in table.columns}
    if not names.keys() >= {*map(name_key, wanted)}:
        later = {name: None for table in tables for _, cells in table.rows() for name in cells}
        for column in wanted:
            find_name(column, [*(names | {name_key(name): name for name in later}).values()])


@dataclass(frozen=True)
class Analysis:
    """How to analyse the files that hold reviews."""

    model: Model
    reading: Reading
    text_columns: Sequence[str]
    workers: int

    def open(self, files: dict[str, Path], columns: Sequence[str]) -> dict[str, Source]:
        """Those of reviews. A mistake in any, or in `columns`, is found before the long work."""
        sources = {}
        for name, path in files.items():
            if not holds_results(path):
                sources[name] = self._open(path)
        if not sources and (self.text_columns or self.model.categories):
            raise InputError(
                "--text-column and --categories are for reviews, and these are results. Give "
                "them to `absa analyze`, or report on the file of reviews."
            )
        if len(sources) == len(files):
            _check_columns([source.reviews.table for source in sources.values()], columns)
        return sources

    def _open(self, path: Path) -> Source:
        source = Source.open(path, self.reading, self.text_columns, apart=True)
        if {*source.reviews.table.columns} >= {*[*COLUMNS][:5]} - {"aspect", "opinion"}:
            raise InputError(
                f"{path.name} is the flat table, which repeats each review. Report on the reviews "
                "themselves, or on .jsonl or .parquet results."
            )
        return source

    @contextmanager
    def results(self, sources: dict[str, Source], output: Path) -> Iterator[dict[str, Path]]:
        """They stay in a folder beside the output until the report is written."""
        folder, found = output.with_name(f"{output.name}.unfinished"), dict[str, Path]()
        try:
            for name, source in sources.items():
                origin = hashlib.sha256(orjson.dumps(source.origin(self.model))).hexdigest()
                if not (path := folder / f"{origin[:16]}.jsonl").exists():
                    folder.mkdir(FOLDER_MODE, exist_ok=True)
                    run_job(Job(Output(path, overwrite=False)), source, self.model, self.workers)
                found[name] = path
            yield found
        except BaseException:
            if found:
                tell(f"The analysed reviews are kept in {folder}, for the next try.")
            raise
        else:
            for path in found.values():
                path.unlink()
        finally:
            with suppress(OSError):
                folder.rmdir()
