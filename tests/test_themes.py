"""Each opinion's kind, theme and vector, and the choice of whole spans."""

import base64

import numpy as np
import pytest
import spacy
from helpers import everything, nearly, result
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import Adam

from spacy_absa import analyze
from spacy_absa.files.flat import COLUMNS, flat_lines
from spacy_absa.gold.docs import to_doc
from spacy_absa.pipeline.span_choice import choose_spans
from spacy_absa.recipe.corpora.points import from_points

THEMES = [("rude staff", "complaint", "service"), ("tasty food", "praise", "food"), ("dark mode", "request", "features")]  # fmt: skip
TEXTS = ["The staff were rude.", "The soup was delicious.", "Would love a dark mode."]


@pytest.fixture(scope="module")
def nlp(tmp_path_factory):
    """The shipped pipeline, with a head that has learned a theme for each text's opinion."""
    spacy.util.fix_random_seed(0)
    table = tmp_path_factory.mktemp("themes") / "themes.tsv"
    table.write_text("".join(f"{n}\t名\t{k}\t{c}\n" for n, k, c in [("theme", "kind", "category"), *THEMES]), "utf-8")  # fmt: skip
    nlp, examples = spacy.load("absa_zh_en", exclude=["release_tensors", "opinion_themes"]), []
    for doc, (theme, kind, category) in zip(nlp.pipe(TEXTS), THEMES, strict=True):
        opinion = doc._.opinions[0]
        term = opinion.aspects[0].offsets if opinion.aspects else None
        point = {"kind": kind, "theme": theme, "category": category, "opinion": opinion.offsets, "term": term}  # fmt: skip
        labels = {"text": doc.text, "sentiment": "neutral", "emotions": [], "points": [point]}
        examples.append(Example(doc, to_doc(nlp, from_points(labels, []))))
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 384, "upstream": "encoder"}
    model = {"@architectures": "spacy_absa.OpinionThemes.v1", "hidden": 16, "tok2vec": listener}
    head = nlp.add_pipe("opinion_themes", after="aspect_matrix", config={"model": model})
    head.initialize(lambda: examples, themes=str(table))
    optimizer = Adam(0.003)
    for _ in range(60):
        head.update(examples, sgd=optimizer)
    return nlp


def test_it_learns_kinds_themes_and_categories(nlp):
    opinions = [doc._.opinions[0] for doc in nlp.pipe(TEXTS)]
    assert [(o.theme, o.kind, o.category) for o in opinions] == THEMES
    assert [o.polarity for o in opinions] == ["negative", "positive", "neutral"]
    assert sum(opinions[2].scores.values()) == pytest.approx(1)
    assert opinions[2].doc.spans["opinions"][0].label_ == "neutral"


def test_vectors_are_small_and_near_for_one_theme(nlp):
    texts = [TEXTS[0], "The waiters were rude.", TEXTS[1]]
    stored = [record["opinions"][0]["vector"] for record in analyze(nlp, texts)]
    assert max(map(len, stored)) < 100
    vectors = np.array([np.frombuffer(base64.b64decode(each), np.int8) for each in stored], float)
    one, alike, other = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert one @ alike > 0.8 > one @ other


def test_answers_survive_saving_and_any_batch(nlp, tmp_path):
    texts = ["", *TEXTS, " ".join(TEXTS)]
    docs = [*nlp.pipe(texts)]
    themes = [[o.theme for o in doc._.opinions] for doc in docs]
    assert [[o.theme for o in nlp(text)._.opinions] for text in texts] == themes
    assert [o.theme for sent in docs[-1].sents for o in sent._.opinions] == themes[-1]
    expected = [*map(everything, docs)]
    read = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes())
    assert [*map(everything, read.get_docs(nlp.vocab))] == expected
    nlp.to_disk(tmp_path)
    assert [*map(everything, spacy.load(tmp_path).pipe(texts))] == nearly(expected)


def test_an_aspect_whose_opinions_differ_gets_a_line_for_each():
    record = result("soup hot, tasty, tiny", "+soup", "+!hot", "+!tasty", "-!tiny")
    (soup,), opinions = record["aspects"], record["opinions"]
    soup |= {"opinions": opinions}
    for opinion, theme in zip(
        opinions, ["tasty food", "tasty food", "small portions"], strict=True
    ):
        opinion |= {"aspects": [soup], "theme": theme}
    lines = [dict(zip(COLUMNS, cells, strict=True)) for cells in flat_lines(record)]
    assert [[line[c] for c in ("opinion", "polarity", "kind", "theme")] for line in lines] == [
        ["hot; tasty", "positive", "praise", "tasty food"],
        ["tiny", "negative", "complaint", "small portions"],
    ]


@pytest.mark.parametrize(("pool", "expected"), [(False, [(7, 8)]), (True, [(1, 4), (7, 8)])])
def test_overlapping_spans_pool_their_doubt(pool, expected):
    chances = np.zeros((9, 4))
    for start, end, chance in [(1, 4, 0.3), (0, 2, 0.2), (3, 6, 0.25), (5, 6, 0.28), (7, 8, 0.6)]:
        chances[start, end - start - 1] = chance
    assert [each[:2] for each in choose_spans(chances, 0.5, pool=pool)] == expected
