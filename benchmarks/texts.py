"""The kinds of text that the benchmarks time. All come from test files."""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random

from spacy_absa.gold.labelled import Labelled
from spacy_absa.recipe.corpora import readers, text_readers

CORPORA = Path("assets/corpora")
KINDS = ("English sentences", "Chinese reviews", "mixed posts", "news articles")
SHORT_CHINESE, SHUFFLED = "Chinese sentences", "all shuffled"


def restaurants() -> list[Labelled]:
    return [*readers.read_semeval(CORPORA / "semeval2014/Restaurants_Test_Gold.xml")]


def _records(kind: str) -> Iterable[Labelled]:
    if kind == "English sentences":
        return [
            *readers.read_semeval(CORPORA / "semeval2014/Laptops_Test_Gold.xml"),
            *restaurants(),
        ]
    if kind == SHORT_CHINESE:
        name = "zho_restaurant_test_task3_polarity.jsonl"
        return readers.read_dimabsa(CORPORA / "semeval2026-dimabsa-zh" / name)
    if kind == "Chinese reviews":
        return text_readers.read_ai_challenger(CORPORA / "ai-challenger-2018/dev2.tsv")
    if kind == "mixed posts":
        return text_readers.read_nlpcc(CORPORA / "nlpcc2018-codeswitch/test.txt")
    names = (f"{name}-test-byarticle-20181207.xml" for name in ("articles", "ground-truth"))
    return text_readers.read_hyperpartisan(*(CORPORA / "hyperpartisan" / name for name in names))


@cache
def _texts(kind: str) -> list[str]:
    texts = sorted({record.text for record in _records(kind)})
    return Random(0).sample(texts, len(texts))


def sample(kind: str, size: int) -> list[str]:
    """Distinct texts of about this many UTF-8 bytes, which is about equal work in any language."""
    if kind == SHUFFLED:
        return shuffled(*(sample(each, size // len(KINDS)) for each in KINDS))
    texts = _texts(kind)
    before = accumulate((len(text.encode()) for text in texts), initial=0)
    return [text for text, done in zip(texts, before, strict=False) if done < size]


def shuffled(*groups: list[str]) -> list[str]:
    texts = [text for group in groups for text in group]
    return Random(0).sample(texts, len(texts))
