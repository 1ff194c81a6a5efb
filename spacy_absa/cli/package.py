"""`absa package`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..files.outputs import Output
from ..files.word_tables import read_categories
from ..jobs.workers import Model, set_up
from .common import Overwrite, tell
from .finetune import UserDictionary


def package(
    pipeline: Annotated[str, typer.Argument(help="A pipeline's folder or name.")],
    name: Annotated[str, typer.Option(help='With cars, it loads as spacy.load("absa_cars").')],
    version: str = "1.0.0",
    output: Annotated[Path, typer.Option("--output", "-o", help="The wheel's folder.")] = Path(
        "dist"
    ),
    categories: Annotated[
        Path | None, typer.Option(help="A table of categories to use: name, words.")
    ] = None,
    user_dictionary: UserDictionary = None,
    overwrite: Overwrite = False,
) -> None:
    """Build a wheel of a pipeline, with its categories and its user dictionary."""
    from ..finetune.wheel import build_wheel, wheel_name
    from ..lang.word_lists import read_word_list

    name, file_name = wheel_name(name, version)
    target = Output(output / file_name, overwrite)
    target.check_free()
    nlp = set_up(Model.with_categories(pipeline, read_categories(categories) if categories else {}))
    if user_dictionary:
        tokenizer: Any = nlp.tokenizer
        tokenizer.add_words(read_word_list(user_dictionary))
    output.mkdir(parents=True, exist_ok=True)
    with target.writing() as path:
        build_wheel(nlp, name, version, path.parent).rename(path)
    tell(f'Wrote {target.path}. Install it beside absa-zh-en, then: spacy.load("absa_{name}")')
