"""Whether the report's complaint lines hold the same reviews as the labelled themes.

python benchmarks/report_themes.py FEEDBACK_FOLDER dev|test [PIPELINE]
"""

import random
import sys
from collections import defaultdict
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import srsly

from spacy_absa.cli.main import app
from spacy_absa.files.theme_table import SEPARATOR, OwnTheme, write_theme_table
from spacy_absa.recipe.corpora.feedback import scored_sets
from spacy_absa.recipe.evaluation.markdown import markdown_table
from spacy_absa.recipe.evaluation.point_scores import theme_f
from spacy_absa.report.points import quote

DRAWS = 5


def absa(*arguments: object) -> None:
    with redirect_stderr(StringIO()) as told:
        if app([*map(str, arguments), "--overwrite"], standalone_mode=False):
            sys.exit(told.getvalue())


def gold_lines(texts: list[dict]) -> dict[str, dict[int, str]]:
    """The largest theme first, with the words of each of its texts."""
    lines = defaultdict(dict)
    for i, text in enumerate(texts):
        for point in text["points"]:
            theme = point["kind"] == "complaint" and point["theme"]
            if theme and not theme.endswith(" overall"):
                words = quote(text["text"], *point["opinion"], *(point["term"] or point["opinion"]))
                lines[theme].setdefault(i, SEPARATOR.sub(",", words))
    return dict(sorted(lines.items(), key=lambda line: -len(line[1])))


def scores(texts: list[dict], lines: list[set[int]]) -> tuple[float, float]:
    """Theme F1, and the share of the first five lines' texts that have their commonest theme."""
    found = [
        {"points": [{"kind": "complaint", "theme": str(-n)} for n, s in enumerate(lines) if i in s]}
        for i in range(len(texts))
    ]
    gold = gold_lines(texts).values()
    right = sum(max(len(line & own.keys()) for own in gold) for line in lines[:5])
    return 100 * theme_f(texts, found), 100 * right / sum(map(len, lines[:5]))


def own_themes(texts: list[dict], half: int, seed: int) -> list[OwnTheme]:
    """The ten largest, each with three examples from the first half."""
    rng, themes = random.Random(seed), []
    for name, said in [*gold_lines(texts).items()][:10]:
        known = [words for i, words in said.items() if i < half]
        themes.append(
            OwnTheme(name, "complaint", examples=(*rng.sample(known, min(3, len(known))),))
        )
    return themes


def score_set(texts: list[dict], model: str, folder: Path) -> list[float]:
    reviews, results, table = (folder / name for name in ("in.jsonl", "out.jsonl", "themes.csv"))
    srsly.write_jsonl(reviews, ({"text": text["text"]} for text in texts))
    absa("analyze", reviews, "-o", results, "--model", model)
    records, half = [*srsly.read_jsonl(results)], len(texts) // 2

    def report(start: int, *options: object) -> tuple[float, float]:
        srsly.write_jsonl(results, records[start:])
        absa("report", results, "-o", folder / "report.json", "--model", model, *options)
        lines = srsly.read_json(folder / "report.json")["complaints"]
        return scores(texts[start:], [{row - 1 - start for row in line["rows"]} for line in lines])

    def with_examples(seed: int) -> float:
        write_theme_table(table, ((theme, 0) for theme in own_themes(texts, half, seed)))
        return report(half, "--groups", table)[0]

    return [*report(0), report(half)[0], fmean(map(with_examples, range(DRAWS)))]


if __name__ == "__main__":
    mirror, split, model, *_ = *sys.argv[1:], "absa_zh_en"
    with TemporaryDirectory() as scratch:
        sets = scored_sets(Path(mirror), split)
        rows = {name: score_set(texts, model, Path(scratch)) for name, texts in sets.items()}
    rows["Mean"] = [*map(fmean, zip(*rows.values(), strict=True))]
    titles = ["Feedback", "Theme F1", "First five", "Second half", "With examples"]
    cells = ([name, *(f"{value:.1f}" for value in row)] for name, row in rows.items())
    print(markdown_table(titles, cells, align="---:"))
