"""How often `other_languages` withholds a text's answers, rightly and wrongly.

python benchmarks/languages.py FEEDBACK_FOLDER test
"""

from pathlib import Path

import typer

from spacy_absa.lang.identify import text_language
from spacy_absa.recipe.corpora.feedback import scored_sets


def withheld(name: str, texts: list[str]) -> None:
    count = sum(text_language(text) == "other" for text in texts)
    print(f"{name}: {count} of {len(texts):,} withheld, {count / len(texts):.2%}")


def main(feedback: Path, split: str) -> None:
    lines = Path("assets/languages/test.tsv").read_text("utf-8").splitlines()
    withheld("Other languages", [line.split("\t")[1] for line in lines])
    sets = scored_sets(feedback, split).values()
    withheld(f"Labelled feedback, {split}", [text["text"] for some in sets for text in some])


if __name__ == "__main__":
    typer.run(main)
