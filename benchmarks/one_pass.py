"""Time aspect_matrix's one pass for every category against a pass for each, in alternating runs.

python benchmarks/one_pass.py training/papers/aspect_matrix/sample/paper/seed0/model-best \
    corpus/papers/aspect_matrix/test/sample.spacy
"""

import copy
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

import spacy
import torch
import typer
from spacy.tokens import Doc

from spacy_absa.gold.docs import read_docs
from spacy_absa.models.encoder import get_shim
from spacy_absa.pipeline import AspectMatrix


def for_one_category(whole: AspectMatrix, number: int) -> AspectMatrix:
    """The same weights, with one query."""
    single = copy.copy(whole)
    single.model = whole.model.copy()
    size = len(whole.classes)
    single.cfg = whole.cfg | {"labels": whole.labels[number * size : (number + 1) * size]}
    queries = get_shim(single.model).module.get_parameter("queries")
    queries.data = queries.data[number : number + 1]
    return single


def seconds(components: Sequence[AspectMatrix], docs: list[Doc]) -> float:
    start = time.perf_counter()
    for component in components:
        list(component.pipe(docs, batch_size=256))
    return time.perf_counter() - start


def main(pipeline: Path, corpus: Path, runs: int = 3, threads: int = 2) -> None:
    torch.set_num_threads(threads)
    nlp = spacy.load(pipeline)
    docs = [nlp.make_doc(doc.text) for doc in read_docs(nlp, corpus)]
    whole = nlp.get_pipe("aspect_matrix")
    singles = [for_one_category(whole, i) for i in range(len(whole.categories))]
    seconds([whole, *singles], docs[:8])
    timings = [(seconds([whole], docs), seconds(singles, docs)) for _ in range(runs)]
    one, many = (len(docs) / statistics.median(column) for column in zip(*timings, strict=True))
    print(f"{threads} threads, {len(docs)} tokenized reviews")
    print(f"One pass: {one:.0f}; {len(singles)} passes: {many:.1f} reviews/s: {one / many:.1f}×")


if __name__ == "__main__":
    typer.run(main)
