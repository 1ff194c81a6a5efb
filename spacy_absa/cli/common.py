"""What the `absa` commands share: exit codes, messages and progress."""

import re
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from tqdm import tqdm

from ..errors import InputError
from ..files.cells import listing

NOT_FINISHED, ROW_ERRORS, INTERRUPTED = 1, 3, 130

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]
Results = Annotated[
    Path,
    typer.Argument(
        metavar="RESULTS", help="The .jsonl or .parquet from `absa analyze`, or Spark's folder."
    ),
]

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text must not steer the terminal."""
    return _CONTROL.sub(lambda found: " " if found[0] == "\r" else "\ufffd", text)


def tell(message: str) -> None:
    typer.echo(printable(message), err=True)


def only_one(option: str, columns: list[str] | None) -> str | None:
    """--text-column may be repeated, so people repeat the others, of which the last would win."""
    if columns and len({*columns}) > 1:
        raise InputError(f"{option} takes one column, but got {listing(columns)}. Give only one.")
    return columns[0] if columns else None


def progress(what: str, items: Iterable[Any] | None = None, **options: Any) -> Any:
    """A bar on standard error. A log gets a line now and then."""
    seconds = 0.2 if sys.stderr.isatty() else 30
    return tqdm(items, what, unit=" rows", mininterval=seconds, maxinterval=60, **options)


def friendly(command: Callable[..., None]) -> Callable[..., None]:
    """End with a message, not a traceback, on what the user or the disk did."""

    @wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except KeyboardInterrupt:
            tell("Stopped.")
            raise typer.Exit(INTERRUPTED) from None
        except BrokenPipeError:
            raise  # The command line library ends quietly.
        except (InputError, OSError) as error:
            named = isinstance(error, OSError) and error.filename
            tell(f"Error: {named}: {error.strerror}." if named else f"Error: {error}")  # type: ignore[union-attr]
            raise typer.Exit(NOT_FINISHED) from None

    return run
