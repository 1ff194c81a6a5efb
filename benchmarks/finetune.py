"""`absa finetune` on the first half of each dev set of a feedback folder.

python benchmarks/finetune.py FEEDBACK --seeds 3
python benchmarks/finetune.py FEEDBACK --corrections 100
"""

import argparse
import csv
import io
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import spacy

from spacy_absa import analyze
from spacy_absa.cli.main import app
from spacy_absa.gold.labelled import PARTS
from spacy_absa.gold.points import matched_points
from spacy_absa.recipe.corpora.feedback import scored_sets
from spacy_absa.recipe.corpora.points import points_of
from spacy_absa.recipe.evaluation.markdown import markdown_table
from spacy_absa.recipe.evaluation.point_scores import score_points

MEASURES = {
    "complaint_f": "Complaints",
    "praise_f": "Praise",
    "category_acc": "Category",
    "theme_f": "Themes",
}


def write_table(path: Path, texts: list) -> None:
    """As an analyst's corrected export has them."""
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["text", "aspect", "start_char", "end_char", "opinion", *PARTS])
        for each in texts:
            text = each["text"]
            for point in each["points"]:
                term = [text[slice(*point["term"])], *point["term"]] if point["term"] else [""] * 3
                labels = (point[part] for part in PARTS)
                table.writerow([text, *term, text[slice(*point["opinion"])], *labels])
            if not each["points"]:
                table.writerow([text])


def tune(texts: list, *options: str) -> tuple:
    """The pipeline as it was saved, and the seconds of processor time that it took."""
    with (
        TemporaryDirectory() as scratch,
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
    ):
        labels, output = Path(scratch, "labels.csv"), Path(scratch, "tuned")
        write_table(labels, texts)
        start = time.process_time()
        command = ["finetune", str(labels), "-o", str(output), "--skip-bad", *options]
        app(command, standalone_mode=False)
        seconds = time.process_time() - start
        return spacy.load(output), seconds


def answers(nlp, texts: list) -> list:
    with nlp.select_pipes(disable=["topic_sentiment", "codeswitch_emotion"]):
        return [*map(points_of, analyze(nlp, [each["text"] for each in texts]))]


def scores(nlp, texts: list) -> dict:
    return {name: 100 * value for name, value in score_points(texts, answers(nlp, texts)).items()}


def halves(texts: list, swap: bool) -> tuple:
    both = texts[: len(texts) // 2], texts[len(texts) // 2 :]
    return both[::-1] if swap else both


def gains(model: str, sets: dict, seeds: int, swap: bool) -> str:
    base, rows = spacy.load(model), []
    whole = {name: scores(base, texts) for name, texts in sets.items()}
    for name, texts in sets.items():
        train, test = halves(texts, swap)
        before, changes, elsewhere, times = scores(base, test), [], [], []
        for seed in range(seeds):
            tuned, seconds = tune(train, "--complete", "--model", model, "--seed", str(seed))
            after = scores(tuned, test)
            changes.append([after[key] - before[key] for key in MEASURES])
            elsewhere += [
                scores(tuned, sets[other])["complaint_f"] - whole[other]["complaint_f"]
                for other in sets.keys() - {name}
            ]
            times.append(seconds)
        means = map(fmean, zip(*changes, strict=True))
        rows.append([name, before["complaint_f"], *means, min(elsewhere), fmean(times)])
    _, *columns, worst, times = zip(*rows, strict=True)
    rows.append(["All", *map(fmean, columns), min(worst), fmean(times)])
    header = ["Tuned on", "Complaint F1 before", *MEASURES.values(), "Worst elsewhere", "Seconds"]
    cells = (
        [name, f"{before:.1f}", *(f"{change:+.1f}" for change in changes), f"{seconds:.0f}"]
        for name, before, *changes, seconds in rows
    )
    return markdown_table(header, cells, align="---:")


def unmatched(points: list, others: list) -> list:
    paired = [point for point, _ in matched_points(points, others)]
    return [point for point in points if point["kind"] == "complaint" and point not in paired]


def false_complaints(nlp, texts: list) -> int:
    pairs = zip(answers(nlp, texts), texts, strict=True)
    return sum(len(unmatched(found["points"], gold["points"])) for found, gold in pairs)


def corrections(model: str, sets: dict, size: int, swap: bool) -> str:
    """Tune on nothing but complaints that were missed, in each set that has enough of them."""
    base, rows = spacy.load(model), []
    for name, texts in sets.items():
        (train, test), missed, left = halves(texts, swap), [], size
        for gold, found in zip(train, answers(base, train), strict=True):
            if points := unmatched(gold["points"], found["points"])[:left]:
                missed.append(gold | {"points": points})
                left -= len(points)
        if left:
            continue
        alike = (sets[other] for other in sets.keys() - {name} if other[:2] == name[:2])
        happy = [
            each for some in (test, *alike) for each in some if each["sentiment"] == "positive"
        ]
        both = base, tune(missed, "--model", model)[0]
        measures = [[scores(nlp, test)[f"complaint_{m}"] for nlp in both] for m in "rf"]
        wrong = [false_complaints(nlp, happy) for nlp in both]
        cells = ["{:.1f} to {:.1f}".format(*pair) for pair in measures]
        rows.append([name, *cells, str(len(happy)), "{} to {}".format(*wrong)])
    header = ["Tuned on", "Complaint recall", "F1", "Positive reviews", "False complaints in them"]
    return markdown_table(header, rows, align="---:")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("feedback", type=Path, help="It has dev/SET/labelled.jsonl.xz.")
    parser.add_argument("--model", default="absa_zh_en")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--corrections", type=int, help="Tune on this many missed complaints.")
    parser.add_argument("--swap", action="store_true", help="Tune on the second halves.")
    given = parser.parse_args()
    measure = corrections if given.corrections else gains
    dev = scored_sets(given.feedback, "dev")
    print(measure(given.model, dev, given.corrections or given.seeds, given.swap))
