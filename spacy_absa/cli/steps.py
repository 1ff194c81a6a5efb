"""What the project's two sets of commands share."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import spacy
import typer

from ..recipe.corpora import assets
from ..recipe.corpora.prepare import Corpus, Splits, prepare
from ..recipe.corpora.scheme import Scheme


def unquoted(value: str) -> str:
    """On Windows, `spacy project` passes a variable's quotes on."""
    return value[1:-1] if value[:1] == value[-1:] == '"' else value


def optional_path(value: str) -> Path | None:
    return Path(unquoted(value)) if unquoted(value) else None


def fetch_files(listing: Mapping[str, Corpus], mirror: str, others: Iterable[str] = ()) -> None:
    names = {*others, *(name for corpus in listing.values() for name in corpus.file_names)}
    assets.fetch_assets(Path(), optional_path(mirror), names)


def prepare_corpora(
    listing: Mapping[str, Corpus],
    output: Path,
    scheme: Scheme | None = None,
    ready: Mapping[str, Splits] | None = None,
) -> dict[str, Splits]:
    corpora = prepare(spacy.blank("absa"), listing, assets.FOLDER, output, scheme, ready)
    for name, splits in corpora.items():
        typer.echo(f"{name}: " + ", ".join(f"{len(r)} {split}" for split, r in splits.items()))
    return corpora
