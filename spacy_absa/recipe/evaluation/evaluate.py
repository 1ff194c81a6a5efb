"""Scores for each corpus of a split. What a corpus labels decides what is measured on it."""

from collections.abc import Mapping
from pathlib import Path

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from ...gold.examples import from_texts, sample_docs
from ...pipeline.aspect_matrix import category_of
from ...pipeline.span_scorers import score_triplets
from ...results import ASPECTS, OPINIONS
from ..augmentation.edits import Lexicon
from ..corpora.prepare import Corpus
from ..corpora.scheme import Scheme
from .aspect_scores import Scores, score_found, score_given, switch_loss
from .parser_scores import evaluate_parser
from .text_scores import score_categories, score_named, score_texts

_WHOLE_TEXT = ("topic_sentiment", "codeswitch_emotion")


def evaluate_split(
    nlp: Language, listing: Mapping[str, Corpus], split: str, limit: int = 0
) -> dict[str, Scores]:
    paths = nlp.config["paths"]
    files = {name: Path(paths["corpus"], split, f"{name}.spacy") for name in listing}
    if files and not any(file.is_file() for file in files.values()):
        raise ValueError(f"No corpus has a {split!r} file. Run the project's `prepare` command.")
    lexicon = Lexicon(srsly.read_json(Path(paths["corpus"], "lexicon.json"))["translations"])
    unseen = {name: c.words for name, c in Scheme.load(Path(paths["categories"])).unseen.items()}
    scores = {}
    for name, file in files.items():
        if not file.is_file():
            continue
        whole = listing[name].format == "arts"  # A case is scored with all its variants.
        docs = sample_docs(nlp, file, 0 if whole else limit)
        if docs[0].has_annotation("DEP"):
            with nlp.select_pipes(enable=["encoder", "parser"]):
                scores[name] = evaluate_parser(nlp, docs)
        elif ASPECTS in docs[0].spans:
            with nlp.select_pipes(disable=_WHOLE_TEXT):
                scores[name] = _score_aspects(nlp, docs, listing[name], lexicon)
        elif unseen.keys() & map(category_of, docs[0].cats):
            with nlp.select_pipes(disable=_WHOLE_TEXT):
                scores[name] = score_named(nlp, docs, unseen)
        else:
            with nlp.select_pipes(enable=["encoder", *_WHOLE_TEXT, "other_languages"]):
                scores[name] = score_texts(from_texts(nlp, docs))
    return scores


def _score_aspects(nlp: Language, docs: list[Doc], corpus: Corpus, lexicon: Lexicon) -> Scores:
    with nlp.select_pipes(enable=["encoder", "parser", "mwgat_aspect"]):
        scores = score_given(nlp, docs)
    if not any(doc.spans[ASPECTS].attrs["complete"] for doc in docs):
        return scores
    examples = from_texts(nlp, docs)
    how = {"judged_only": all(OPINIONS in doc.spans for doc in docs), "strings": corpus.by_strings}
    scores |= score_found(examples, **how) | score_categories(examples)
    scores |= score_triplets(examples, strings=corpus.by_strings)
    return scores | (switch_loss(nlp, examples, lexicon, **how) if corpus.switched else {})
