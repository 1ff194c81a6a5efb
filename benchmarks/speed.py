"""Time the pipeline beside the reference, in alternating runs. docs/benchmarks.md has the method.

python benchmarks/speed.py assets/corpora/semeval2014/Restaurants_Test_Gold.xml
"""

import platform
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import spacy
import torch
import typer
from spacy.util import minibatch

from spacy_absa.corpora.readers import read_semeval
from spacy_absa.corpora.record import Record
from spacy_absa.extras import import_extra
from spacy_absa.layers.int8 import cpu_kernel

REFERENCE = "google-bert/bert-base-uncased"
WHOLE_TEXT = ["aspect_matrix", "topic_sentiment", "codeswitch_emotion"]
WARM_UP = ["Warm-up: lovely view, awful chairs."] * 32


def reference_timer(records: list[Record]) -> Callable[[], float]:
    """BERT-base in fp32: a pass for each sentence, and a sentence-pair pass for each aspect."""
    transformers = import_extra("transformers", extra="benchmark")
    transformers.logging.set_verbosity_error()
    tokenizer = transformers.AutoTokenizer.from_pretrained(REFERENCE)
    model = transformers.AutoModel.from_pretrained(REFERENCE, dtype=torch.float32).eval()
    sentences = [record.text for record in records]
    pairs = [(r.text, r.text[start:end]) for r in records for start, end, _ in r.aspects or ()]

    @torch.inference_mode()
    def run(inputs: list) -> None:
        encoded = tokenizer(inputs)
        rows = [dict(zip(encoded, row, strict=True)) for row in zip(*encoded.values(), strict=True)]
        for batch in minibatch(sorted(rows, key=lambda row: len(row["input_ids"])), 32):
            model(**tokenizer.pad(batch, return_tensors="pt"))

    def timed() -> float:
        run(WARM_UP)
        start = time.perf_counter()
        run(sentences)
        run(pairs)
        return time.perf_counter() - start

    return timed


def time_product(pipeline: str, texts: list[str], exclude: list[str]) -> float:
    """From strings to dicts. Each run loads the pipeline anew, so that it has seen no word."""
    nlp = spacy.load(pipeline, exclude=exclude)
    list(nlp.pipe(WARM_UP))
    start = time.perf_counter()
    for doc in nlp.pipe(texts):
        results = [*doc._.aspect_sentiments, *doc._.opinions]
        if not exclude:
            results += [
                *doc._.aspect_matrix.values(),
                *doc._.topics,
                doc._.sentiment,
                doc._.emotions,
            ]
        for result in results:
            result.to_dict()
    return time.perf_counter() - start


def processor() -> str:
    capabilities = getattr(torch.cpu, "get_capabilities", dict)()
    return capabilities.get("cpu_name") or platform.processor()


def main(corpus: Path, pipeline: str = "absa_zh_en", runs: int = 3, threads: int = 2) -> None:
    torch.set_num_threads(threads)
    records = [record for record in read_semeval(corpus) if record.aspects]
    time_reference = reference_timer(records)
    texts = [record.text for record in records]
    print(f"{processor()}, {threads} threads, {cpu_kernel().value} kernel, {len(texts)} sentences")
    timers = {
        "every component": lambda: time_product(pipeline, texts, []),
        "aspects and opinions": lambda: time_product(pipeline, texts, WHOLE_TEXT),
        "reference": time_reference,
    }
    speeds: dict[str, list[float]] = {name: [] for name in timers}
    for _ in range(runs):
        for name, timer in timers.items():
            speeds[name].append(len(texts) / timer())
    for name, values in speeds.items():
        median, each = statistics.median(values), ", ".join(f"{value:.2f}" for value in values)
        ratio = median / statistics.median(speeds["reference"])
        print(f"{name}: {median:.2f} sentences/s ({each}), {ratio:.1f}×")


if __name__ == "__main__":
    typer.run(main)
