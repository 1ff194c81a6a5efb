"""Analyse the bundled reviews."""

import sys
from pathlib import Path

import spacy

sys.stdout.reconfigure(encoding="utf-8")
reviews = Path(__file__).parent.parent / "assets" / "demo_reviews.txt"
nlp = spacy.load("absa_zh_en")
for doc in nlp.pipe(reviews.read_text(encoding="utf-8").splitlines()):
    print(doc.text)
    for aspect in doc._.aspect_sentiments:
        said = ", ".join(opinion.text for opinion in aspect.opinions)
        print(f"    {aspect.polarity:8}  {aspect.confidence:.2f}  {aspect.text}: {said}")
    for opinion in doc._.opinions:
        if not opinion.aspects:
            print(f"    {opinion.polarity:8}  {opinion.confidence:.2f}  {opinion.text}")
