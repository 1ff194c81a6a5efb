"""How fast each paper's config trains and predicts, after its workflow's data and pretraining.

python benchmarks/paper_speed.py
"""

from functools import partial
from itertools import islice

import spacy
import typer
from spacy.cli._util import parse_config_overrides
from spacy.schemas import ConfigSchemaTraining
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches
from spacy.util import registry, resolve_dot_names
from speed import seconds
from texts import KINDS, SHUFFLED, sample

from spacy_absa import make_doc
from spacy_absa.recipe.papers.runs import as_options
from spacy_absa.recipe.papers.study import PAPERS, Study


def training_rate(nlp, steps: int) -> float:
    """Words a second, on the paper's own corpus, after a first step."""
    config = nlp.config.interpolate()
    training = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    (corpus,) = resolve_dot_names(config, [training["train_corpus"]])
    batches = create_train_batches(nlp, corpus, training["batcher"], training["max_epochs"])
    _, first = next(batches)
    update = partial(
        nlp.update,
        drop=training["dropout"],
        sgd=training["optimizer"],
        exclude=training["frozen_components"],
        annotates=training["annotating_components"],
    )
    update(first)
    rest = [batch for _, batch in islice(batches, steps)]
    words = sum(len(example) for batch in rest for example in batch)
    return words / sum(seconds(update, batch) for batch in rest)


def predicting_rate(nlp, texts: list[str]) -> str:
    """Each text's last word stands for an aspect."""
    docs = (make_doc(nlp, text, aspects=text.split()[-1:]) for text in texts)
    try:
        return f"{len(texts) / seconds(list, nlp.pipe(docs)):,.1f}"
    except ValueError:  # BERT reads no more than 512 pieces.
        return "refused"


def main(steps: int = 3, size: int = 20_000) -> None:
    sets = {kind: sample(kind, size) for kind in (*KINDS, SHUFFLED)}
    print("| Config | Training, words/s |", *(f"{kind}/s |" for kind in sets))
    for study in map(Study.load, PAPERS):
        dataset = next(name for name in study.datasets if name in study.corpora)
        options = [f"--paths.{split}={study.file(dataset, split)}" for split in ("train", "dev")]
        options += as_options(study.datasets[dataset].get("overrides", ""))
        nlp = init_nlp(spacy.util.load_config(study.config, parse_config_overrides(options)))
        training = training_rate(nlp, steps)
        rates = (f"{predicting_rate(nlp, texts)} |" for texts in sets.values())
        print(f"| `{study.name}` | {training:,.0f} |", *rates, flush=True)


if __name__ == "__main__":
    typer.run(main)
