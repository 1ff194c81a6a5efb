"""Scores on feedback."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from statistics import fmean

from spacy.language import Language
from spacy.scorer import PRFScore

from ...analysis import analyze
from ...gold.points import best_pairs, matched_points
from ..corpora.feedback import Feedback
from ..corpora.points import points_of
from .markdown import markdown_table

GOLD_LINES, REPORT_LINES = 10, 15
TITLES = (
    "Complaints: precision",
    "Recall",
    "F1",
    "Praise",
    "Requests",
    "Category",
    "Themes",
    "Emotions",
)


def _lines(texts: Sequence[Feedback]) -> list[set[int]]:
    """The texts under each complaint that can be acted on, the commonest first."""
    lines = defaultdict(set)
    for number, text in enumerate(texts):
        for point in text["points"]:
            if point["kind"] == "complaint" and point["theme"]:
                lines[point["theme"]].add(number)
    useful = (some for theme, some in lines.items() if not theme.endswith(" overall"))
    return sorted(useful, key=len, reverse=True)


def theme_f(gold: Sequence[Feedback], found: Sequence[Feedback]) -> float:
    """Whether a report's first lines hold the texts of the largest themes, whatever their names."""
    wanted, lines = _lines(gold)[:GOLD_LINES], _lines(found)[:REPORT_LINES]
    pairs = product(enumerate(wanted), enumerate(lines))
    scored = ((2 * len(a & b) / (len(a) + len(b)), i, j) for (i, a), (j, b) in pairs)
    total = sum(score * len(wanted[i]) for score, i, _ in best_pairs(scored))
    return total / max(1, sum(map(len, wanted)))


def score_points(gold: Sequence[Feedback], found: Sequence[Feedback]) -> dict[str, float]:
    kinds: dict[str, PRFScore] = defaultdict(PRFScore)
    emotions, right_category = PRFScore(), 0
    for wanted, said in zip(gold, found, strict=True):
        emotions.score_set({*said["emotions"]}, {*wanted["emotions"]})
        for point in wanted["points"]:
            kinds[point["kind"]].fn += 1
        for point in said["points"]:
            kinds[point["kind"]].fp += 1
        for one, other in matched_points(wanted["points"], said["points"]):
            kinds[one["kind"]] += PRFScore(tp=1, fp=-1, fn=-1)
            right_category += one["kind"] == "complaint" and one["category"] == other["category"]
    complaints = kinds["complaint"]
    return {
        "complaint_p": complaints.precision,
        "complaint_r": complaints.recall,
        "complaint_f": complaints.fscore,
        "praise_f": kinds["praise"].fscore,
        "request_f": kinds["request"].fscore,
        "category_acc": right_category / max(1, complaints.tp),
        "theme_f": theme_f(gold, found),
        "emotion_f": emotions.fscore,
    }


def points_table(sets: Mapping[str, tuple[Sequence[Feedback], Sequence[Feedback]]]) -> str:
    """Each set's gold and found labels as a row of scores, and then their means."""
    rows = {name: [*score_points(*pair).values()] for name, pair in sets.items()}
    rows["Mean"] = [*map(fmean, zip(*rows.values(), strict=True))]
    cells = ([name, *(f"{100 * value:.1f}" for value in row)] for name, row in rows.items())
    return markdown_table(["Feedback", *TITLES], cells, align="---:")


def score_feedback(nlp: Language, sets: Mapping[str, Sequence[Feedback]]) -> str:
    def found(gold: Sequence[Feedback]) -> list[Feedback]:
        return [*map(points_of, analyze(nlp, [text["text"] for text in gold]))]

    pairs = {name: (gold, found(gold)) for name, gold in sets.items()}
    return points_table(pairs) if pairs else ""
