"""The score tables of the model card."""

from .evaluate import Scores
from .markdown import markdown_table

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
        rows = []
        for corpus, values in scores.items():
            if columns.keys() <= values.keys():
                cells = (values[key] for key in columns)
                rows.append([corpus, *("–" if v is None else f"{100 * v:.1f}" for v in cells)])
        tables.append(markdown_table(["Corpus", *columns.values()], rows, align="---:"))
    return "\n\n".join(tables)
