"""The steps of project.yml that reproduce the papers."""

import shutil
import subprocess
from pathlib import Path

import spacy
import srsly
import typer
from spacy.cli._util import import_code, setup_gpu
from spacy.language import Language

from ..gold.docs import corpus_files
from ..gold.jsonl import read_records
from ..lang import MixedTokenizer
from ..lang.scripts import fold
from ..recipe.evaluation.markdown import write_scores
from ..recipe.papers.elmo import Settings, pretrain_elmo
from ..recipe.papers.runs import Options, plan
from ..recipe.papers.study import PAPERS, Study
from ..recipe.papers.table import collect, pick_metrics, results_table, summarise
from ..recipe.papers.word2vec import train_word2vec
from .common import friendly
from .steps import fetch_files, optional_path, prepare_corpora, unquoted

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
@friendly
def data(paper: str, mirror: str = "") -> None:
    """Fetch and split a paper's corpora."""
    study = Study.load(paper)
    fetch_files(study.corpora, mirror, study.other_files)
    shutil.rmtree(study.folder, ignore_errors=True)  # Pretraining reads every file there.
    prepare_corpora(study.corpora, study.folder)


@app.command()
def word2vec(
    texts: Path, output: Path, width: int = 50, epochs: int = 10, dictionary: Path | None = None
) -> None:
    """Train word vectors on the JSON Lines at a path, and save them as a pipeline."""
    nlp = spacy.blank("absa")
    assert isinstance(nlp.tokenizer, MixedTokenizer)
    nlp.tokenizer.initialize(user_dictionary=dictionary)
    vectors = train_word2vec(_read_words(nlp, texts), width=width, epochs=epochs)
    holder = spacy.blank("absa")
    holder.vocab.vectors = vectors
    output.parent.mkdir(parents=True, exist_ok=True)
    holder.to_disk(output)


@app.command()
def elmo(config: Path, texts: Path, output: Path, gpu: int = -1) -> None:
    """Pretrain ELMo on the JSON Lines at a path, and report its held-out perplexity."""
    setup_gpu(gpu)
    settings = spacy.util.load_config(config, interpolate=True)
    words = _read_words(spacy.blank("absa"), texts)
    training = Settings(**settings["training"])
    weights, report = pretrain_elmo(words, settings["model"], training, typer.echo)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(weights)
    srsly.write_json(output.with_suffix(".json"), report)
    typer.echo(", ".join(f"{name}: {value:,.0f}" for name, value in report.items()))


@app.command()
def run(
    paper: str,
    output: Path,
    seeds: str = "0 1 2",
    only: str = "",
    split: str = "test",
    overrides: str = "",
    code: str = "",
    gpu: int = -1,
) -> None:
    """Train and score a paper's models, and save their predictions. Finished runs are reused."""
    if split not in ("dev", "test"):
        raise SystemExit(f"The split is dev or test, but got {split!r}.")
    study, file = Study.load(paper), optional_path(code)
    setup_gpu(gpu, silent=True)
    import_code(file)
    options = Options(output, split, unquoted(overrides), file, gpu)
    numbers, names = (unquoted(value).replace(",", " ").split() for value in (seeds, only))
    lines = []
    try:
        for runs in plan(study, options, [int(number) for number in numbers], names):
            results = [pick_metrics(study, run.result()) for run in runs]
            lines.append(f"{runs[0].folder.parent} on {split}: {summarise(study, results)}")
            typer.echo(lines[-1])
    except subprocess.CalledProcessError as error:
        raise SystemExit(f"Training failed in {runs[0].folder.parent}.") from error
    except ValueError as error:
        raise SystemExit(str(error)) from error
    typer.echo("\n".join(["", *lines]))


@app.command()
def table(output: Path, record: Path, page: Path) -> None:
    """Add the finished test runs to a record of scores, and write its table into a page."""
    studies = [Study.load(paper) for paper in PAPERS]
    scores = (srsly.read_json(record) if record.is_file() else {}) | collect(studies, output)
    srsly.write_json(record, dict(sorted(scores.items())))
    write_scores(page, results_table(studies, scores))


def _read_words(nlp: Language, path: Path) -> list[list[str]]:
    records = (record for file in corpus_files(path) for record in read_records(file))
    return [[fold(token.text) for token in nlp.make_doc(record.text)] for record in records]


if __name__ == "__main__":
    app()
