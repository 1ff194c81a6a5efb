"""How many pairs of phrases the report's grouping joins: python benchmarks/grouping.py dev|test"""

import sys
from pathlib import Path

import numpy as np
import spacy

from spacy_absa.pipeline.phrases import PhraseVectors
from spacy_absa.report.grouping import margins
from spacy_absa.report.tally import spelling_key

vectors = PhraseVectors(spacy.load("absa_zh_en"))
for path in sorted((Path(__file__).parent.parent / "assets/term_pairs").glob(f"{sys.argv[1]}*")):
    pairs = [line.split("\t") for line in path.read_text("utf-8").splitlines()]
    phrases = [spelling_key(phrase) for _, *two in pairs for phrase in two]
    margin = margins(vectors, phrases, "complaint" if "opinions" in path.name else "term")
    firsts = np.arange(0, len(phrases), 2)
    joined = margin(firsts, firsts + 1).diagonal() >= 0
    for relation in ("same", "near"):
        found = [(pair, j) for pair, j in zip(pairs, joined, strict=True) if pair[0] == relation]
        wrong = ["/".join(pair[1:]) for pair, j in found if j != (relation == "same")]
        print(f"{path.stem}, {relation}: joins {sum(j for _, j in found)} of {len(found)}")
        print("    wrong:", ", ".join(wrong))
