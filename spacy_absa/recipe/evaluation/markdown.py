"""Writing tables of scores into the docs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

START, END = "<!-- scores -->", "<!-- end of scores -->"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]], align: str = "---") -> str:
    """`align` is for every column but the first."""
    lines = [header, ["---", *[align] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def write_scores(page: Path, tables: str) -> None:
    before, _, rest = page.read_text(encoding="utf-8").partition(START)
    _, found, after = rest.partition(END)
    if not found:
        raise ValueError(f"{page} needs the lines {START} and {END} to mark where scores go.")
    page.write_text(f"{before}{START}\n{tables}\n{END}{after}", encoding="utf-8")
