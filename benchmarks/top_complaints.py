"""The report's top ten complaints against those that it gives for a corpus's gold labels.

python benchmarks/top_complaints.py corpus/dev/zhijiang.spacy
"""

import sys
from pathlib import Path

import spacy

from spacy_absa import analyze
from spacy_absa.gold.docs import read_docs
from spacy_absa.pipeline.phrases import PhraseVectors
from spacy_absa.report.findings import phrase_counts, rank_phrases
from spacy_absa.report.grouping import group_phrases
from spacy_absa.report.tally import Tally


def gold_record(doc):
    def judged(span):
        place = {"text": span.text, "start_char": span.start_char, "end_char": span.end_char}
        return place | {"polarity": span.label_, "confidence": 1.0, "opinions": [], "aspects": []}

    linked = {link[0] for link in doc.spans["opinions"].attrs["links"]}
    return {
        "text": doc.text,
        "aspects": [judged(span) for span in doc.spans["aspects"]],
        "opinions": [judged(s) for s in doc.spans["opinions"] if s.start_char not in linked],
        "categories": None,
        "emotions": None,
    }


nlp = spacy.load("absa_zh_en")
docs = list(read_docs(nlp, Path(sys.argv[1])))
ours, gold = (
    Tally((record | {"row": 0, "fields": {}} for record in records), [], [])
    for records in (analyze(nlp, [doc.text for doc in docs]), map(gold_record, docs))
)
# One grouping for both, so that a complaint has the same name in each.
groups = group_phrases(PhraseVectors(nlp), phrase_counts(ours) + phrase_counts(gold), {})
tops = [
    {f.name: f.share.part for f in rank_phrases(t, groups, "negative")[:10]} for t in (ours, gold)
]
print(f"Ours: {tops[0]}\nGold: {tops[1]}\n{len(tops[0].keys() & tops[1].keys())} of 10 agree")
