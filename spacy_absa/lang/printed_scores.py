"""Our scores under the few names that `spacy evaluate` prints."""

from typing import Any

# For each of spaCy's two tables: the scores that get a row, and those with a row for each label.
_SPAN_ROWS = ("term_f", "opinion_f", "aspect_f", "triplet_f", "termless_f")
_CAT_ROWS = (
    *("sentiment_acc", "sentiment_macro_f", "matrix_macro_f", "matrix_acc"),
    *("emotion_macro_f", "emotion_f_of_means", "polarity_acc", "polarity_macro_f"),
)
_BY_LABEL = ("sentiment", "matrix", "emotion", "polarity")


def printed_scores(scores: dict[str, Any]) -> dict[str, Any]:
    """The names of a `spancat` or a `textcat` are left to it, if the pipeline has one."""
    spans, cats = (
        {name: _row(scores, name) for name in names if scores.get(name) is not None}
        for names in (_SPAN_ROWS, _CAT_ROWS)
    )
    printed: dict[str, Any] = {}
    if spans and "spans_sc_f" not in scores:
        printed |= {f"spans_sc_{part}": scores.get(f"term_{part}") for part in "prf"}
        printed["spans_sc_per_type"] = spans
    if cats and "cats_score" not in scores:
        first = next(iter(cats))
        for name in _BY_LABEL:
            cats |= {f"{name}: {k}": v for k, v in (scores.get(f"{name}_per_type") or {}).items()}
        printed |= {"cats_score": scores[first], "cats_score_desc": first, "cats_f_per_type": cats}
    return printed


def _row(scores: dict[str, Any], name: str) -> dict[str, Any]:
    stem = name.removesuffix("_f")
    return {"p": scores.get(f"{stem}_p", "-"), "r": scores.get(f"{stem}_r", "-"), "f": scores[name]}
