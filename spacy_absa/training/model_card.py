"""The score tables of the model card."""

from pathlib import Path

from .evaluate import Scores

START, END = "<!-- scores -->", "<!-- end of scores -->"
_TABLES = (
    {
        "polarity_acc": "Accuracy",
        "polarity_macro_f": "Macro-F1",
        "negative_f": "Negative F1",
        "term_f": "Term F1",
        "aspect_f": "Term + polarity F1",
    },
    {"uas": "UAS", "las": "LAS", "sentence_f": "Sentence F1"},
)


def score_tables(scores: dict[str, Scores]) -> str:
    tables = []
    for columns in _TABLES:
        rows = [["Corpus", *columns.values()], ["---", *["---:"] * len(columns)]]
        for corpus, values in scores.items():
            if columns.keys() <= values.keys():
                cells = (values[key] for key in columns)
                rows.append([corpus, *("–" if v is None else f"{100 * v:.1f}" for v in cells)])
        tables.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    return "\n\n".join(tables)


def write_scores(card: Path, scores: dict[str, Scores]) -> None:
    before, _, rest = card.read_text(encoding="utf-8").partition(START)
    _, found, after = rest.partition(END)
    if not found:
        raise ValueError(f"{card} needs the lines {START} and {END} to mark where scores go.")
    card.write_text(f"{before}{START}\n{score_tables(scores)}\n{END}{after}", encoding="utf-8")
