"""The score tables of the model card."""

from .evaluate import Scores
from .markdown import markdown_table

_TABLES = {
    "Polarity of given terms": {
        "polarity_acc": "Accuracy",
        "polarity_macro_f": "Macro-F1",
        "negative_f": "Negative F1",
        "calibration_error": "Calibration error",
        "robustness": "Robustness",
    },
    "From raw text, F1": {
        "term_f": "Term",
        "aspect_f": "Term + polarity",
        "triplet_f": "Term + opinion + polarity",
        "termless_f": "Complaint with no term",
        "switch_loss": "Lost to swapped terms",
        "category_f": "Category + polarity",
    },
    "Categories that training never named, mean F1 of mentions": {
        "named_f": "Model",
        "literal_f": "Matching their words",
    },
    "Whole texts": {
        "sentiment_acc": "Positive or negative",
        "sentiment_macro_f": "Macro-F1",
        "emotion_macro_f": "Emotions, mean F1",
        "plain": "Neutral, no emotion",
    },
    "Parser": {"uas": "UAS", "las": "LAS", "sentence_f": "Sentence F1"},
}


def card_scores(scores: dict[str, Scores]) -> dict[str, dict[str, float]]:
    """What the tables show, as shares of 1, for meta.json."""
    keys = [key for columns in _TABLES.values() for key in columns]
    return {
        corpus: {
            k: round(round(100 * v, 1) / 100, 3) for k in keys if (v := values.get(k)) is not None
        }
        for corpus, values in scores.items()
    }


def score_tables(scores: dict[str, Scores]) -> str:
    tables = []
    for title, columns in _TABLES.items():
        rows = []
        for corpus, values in scores.items():
            cells = [values.get(key) for key in columns]
            if any(cell is not None for cell in cells):
                rows.append([corpus, *("" if v is None else f"{100 * v:.1f}" for v in cells)])
        if rows:
            tables.append(markdown_table([title, *columns.values()], rows, align="---:"))
    return "\n\n".join(tables)
