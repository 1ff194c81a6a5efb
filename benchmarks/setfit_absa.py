"""Train SetFitABSA, the fastest peer that runs on a CPU, on SemEval-2014's restaurants.

python benchmarks/setfit_absa.py training/setfit
"""

import tempfile
import time
from pathlib import Path
from typing import Any

import typer

from spacy_absa.errors import import_extra
from spacy_absa.recipe.corpora.readers import read_semeval

TRAINING_FILE = Path("assets/corpora/semeval2014/Restaurants_Train_v2.xml")
BODY, PARSER = "sentence-transformers/all-MiniLM-L6-v2", "en_core_web_sm"


def load(terms: object, polarities: object) -> Any:
    setfit = import_extra("setfit", extra="benchmark")
    return setfit.AbsaModel.from_pretrained(str(terms), str(polarities), spacy_model=PARSER)


def load_trained(folder: Path) -> Any:
    return load(folder / "terms", folder / "polarities")


def main(output: Path, steps: int = 150) -> None:
    setfit, datasets = (import_extra(name, extra="benchmark") for name in ("setfit", "datasets"))
    rows = [
        {"text": text, "span": text[a:b], "label": label, "ordinal": text.count(text[a:b], 0, a)}
        for text, aspects in {r.text: r.aspects for r in read_semeval(TRAINING_FILE)}.items()
        for a, b, label in aspects or ()
        if label
    ]
    model, start = load(BODY, BODY), time.process_time()
    with tempfile.TemporaryDirectory() as scratch:
        settings = setfit.TrainingArguments(
            output_dir=scratch,
            max_steps=steps,
            batch_size=16,
            body_learning_rate=1e-4,
            save_strategy="no",
            report_to="none",
        )
        data = datasets.Dataset.from_list(rows)
        setfit.AbsaTrainer(model, args=settings, train_dataset=data).train()
    model.save_pretrained(output / "terms", output / "polarities")
    print(f"{len(rows)} terms, {(time.process_time() - start) / 60:.0f} minutes of one core")


if __name__ == "__main__":
    typer.run(main)
