"""Result files: reading JSON Lines and Parquet, and writing every format."""

import codecs
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, TypedDict, get_type_hints

import msgspec
import orjson

from ..errors import InputError
from ..records import ANSWERS, FORMAT_VERSION, KIND_OF, Record
from .cells import Cells, cell_text
from .flat import COLUMNS, field_headers, flat_lines
from .sheets import write_csv, write_xlsx

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
SUFFIXES = (".jsonl", ".parquet", *SHEET_SUFFIXES)


def json_line(record: Record) -> bytes:
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def holds_results(path: Path) -> bool:
    """As opposed to reviews that are yet to be analysed."""
    if path.is_dir():
        return True
    with path.open("rb") as file:
        if (start := file.peek(4)[:4]) != b"PAR1":
            first = next((line for line in file if line.strip(codecs.BOM_UTF8 + b" \r\n")), start)
            return first.lstrip(codecs.BOM_UTF8 + b" ")[:1] == b"{" and b'"format_version"' in first
    from .parquet import read_schema

    return "format_version" in read_schema(path).to_string(show_schema_metadata=False)


def read_results(path: Path, answers: Collection[str] = ANSWERS) -> Iterator[Record]:
    """Each record, with `row` and `fields`. Of its answers, only the named ones are read.

    A mapping also gives the type to read each as.
    """
    hints = get_type_hints(Record, include_extras=True)
    hints |= answers if isinstance(answers, Mapping) else {}
    hints = {key: hint for key, hint in hints.items() if key in answers or key not in ANSWERS}
    schema: Any = TypedDict("schema", hints, total=False)  # type: ignore[misc]
    record: Any
    needed, decode = (
        {"text", "format_version", *answers} - {"language"},
        msgspec.json.Decoder(schema).decode,
    )

    def read(saved: Any) -> Any:
        if isinstance(saved, bytes):
            with suppress(msgspec.ValidationError):
                if (record := decode(saved)).get("format_version") != 1:
                    return record
            saved = msgspec.json.decode(saved)
        return msgspec.convert(_upgraded(saved), schema)

    number = 0
    for number, saved in _saved_records(path, ["row", *(key for key in hints if key != "row")]):
        try:
            record = read(saved)
        except (ValueError, RecursionError) as error:
            _check_kind(_untyped(saved), needed, number, path)
            raise InputError(
                f"Record {number} of {path.name} is damaged ({error}). Remove that record, or "
                "analyse the reviews again."
            ) from None
        _check_kind(record, needed, number, path)
        if record.get("error") is None:
            record.pop("error", None)
        record.setdefault("language", None)
        record.setdefault("row", number)
        record.setdefault("fields", {})
        yield record
    if not number:
        raise InputError(f"{path.name} holds no results.")


def result_files(path: Path) -> list[Path]:
    """The file itself, or the Parquet files in a folder that Spark wrote."""
    if not path.is_dir():
        return [path]
    # Their files are a part of the results, or those of several versions.
    for name, kind in ("_temporary", "is not finished"), ("_delta_log", "is a Delta table"):
        if (path / name).exists():
            raise InputError(f"{path.name} {kind}. Expected what `write.parquet` has finished.")
    hidden = (".", "_")
    files = [
        file
        for file in sorted(path.rglob("*.parquet"))
        if file.is_file()
        and not any(n.startswith(hidden) and "=" not in n for n in file.relative_to(path).parts)
    ]
    if not files:
        raise InputError(f"{path} is a folder with no .parquet file. Name a file of results.")
    return files


def _saved_records(path: Path, columns: list[str]) -> Iterator[tuple[int, Any]]:
    """Parquet's rows, or the lines of any other file."""
    if not path.is_dir():
        with path.open("rb") as file:
            if file.peek(4)[:4] != b"PAR1":
                lines = (line.removeprefix(codecs.BOM_UTF8) for line in file)
                yield from (pair for pair in enumerate(lines, start=1) if not pair[1].isspace())
                return
    from .parquet_results import read_rows

    parts = (read_rows(p, columns, p.relative_to(path).parent.parts) for p in result_files(path))
    yield from enumerate(chain.from_iterable(parts), start=1)


def _upgraded(record: Any) -> Any:
    """Format 1 has no language, and its opinions have no kind, theme or vector."""
    if not isinstance(record, dict) or record.get("format_version") != 1:
        return record
    with suppress(AttributeError, KeyError, TypeError):  # The schema names any damage.
        for opinion in record.get("opinions") or ():
            opinion.update(kind=KIND_OF.get(opinion["polarity"]), theme=None, vector=None)
    return record | {"language": None, "format_version": FORMAT_VERSION}


def _untyped(saved: Any) -> Any:
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(saved) if isinstance(saved, bytes) else saved


def _check_kind(record: Any, needed: set[str], number: int, path: Path) -> None:
    if not isinstance(record, dict) or not needed <= record.keys():
        raise InputError(
            f"Line {number} of {path.name} is not a result. Expected the .jsonl or .parquet "
            "file that `absa analyze` wrote with -o."
        )
    if record["format_version"] not in (1, FORMAT_VERSION):
        raise InputError(
            f"{path.name} has format version {record['format_version']!r}, and this release "
            f"reads up to version {FORMAT_VERSION}. Upgrade absa-zh-en."
        )


def convert_results(source: Path, path: Path, watch: Callable[[Any], Any]) -> None:
    """Write results in the format that `path` names. `watch` may show the records' progress."""
    records = watch(read_results(source))
    if path.suffix.lower() == ".jsonl":
        with path.open("wb") as file:
            file.writelines(map(json_line, records))
        return
    survey = _Survey(read_results(source, answers=()))
    if path.suffix.lower() == ".parquet":
        from .parquet import write_parquet

        write_parquet(path, records, survey.types())
        return
    names = [*survey.kinds]
    lines = (
        cells + [record["fields"].get(name) for name in names]
        for record in records
        for cells in flat_lines(record)
    )
    longest = {len(COLUMNS) + i: survey.longest[name] for i, name in enumerate(names)}
    longest[[*COLUMNS].index("text")] = survey.longest_text
    header = [*COLUMNS, *field_headers(names)]
    write_sheet(path, header, lines, longest=longest, typed_from=len(COLUMNS))


def write_sheet(path: Path, header: Sequence[str], lines: Iterator[Cells], **xlsx: Any) -> None:
    if path.suffix.lower() == ".xlsx":
        write_xlsx(path, header, lines, **xlsx)
    else:
        write_csv(path, header, lines, "\t" if path.suffix.lower() == ".tsv" else ",")


class _Survey:
    """What a writer must know of the user's columns before its first row."""

    def __init__(self, records: Iterator[Record]) -> None:
        self.kinds: dict[str, set[type]] = {}
        self.longest: dict[str, int] = {}
        self.longest_text = 0
        for record in records:
            self.longest_text = max(self.longest_text, len(record["text"] or ""))
            for name, cell in record["fields"].items():
                self.kinds.setdefault(name, set()).add(type(cell))
                self.longest[name] = max(self.longest.get(name, 0), len(cell_text(cell)))

    def types(self) -> dict[str, type]:
        """A column whose cells differ in type is text, unless they are all short numbers."""
        types: dict[str, type] = {}
        for name, kinds in self.kinds.items():
            used = kinds - {type(None)}
            numbers = used == {int, float} and self.longest[name] <= 15
            alike = len(used) == 1 and used <= {bool, int, float}
            types[name] = float if numbers else used.pop() if alike else str
        return types
