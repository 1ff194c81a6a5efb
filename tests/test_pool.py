"""Augmentation, the category scheme and the questions that training asks."""

from random import Random

import pytest
from helpers import texts
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa.gold.docs import to_doc
from spacy_absa.gold.labelled import Labelled, Mention
from spacy_absa.gold.locate import from_strings
from spacy_absa.recipe.augmentation.edits import (
    Lexicon,
    join,
    roughen,
    switch_terms,
    tokenised,
)
from spacy_absa.recipe.augmentation.swaps import Swaps
from spacy_absa.recipe.corpora.points import from_points
from spacy_absa.recipe.corpora.scheme import Scheme, with_sentiment
from spacy_absa.recipe.distillation.questions import Questions
from spacy_absa.themes import Theme, read_themes

SOUP = from_strings("The soup was cold.", [("soup", "cold", "negative", "FOOD#QUALITY")])
BILL = from_strings("The bill was fair.", [("bill", "fair", "positive", "FOOD#PRICES")])


@pytest.fixture(scope="module")
def scheme(root):
    return Scheme.load(root / "assets/categories.yml")


def triplets(record):
    return [(record.cut(a), record.cut(o), o.polarity) for o in record.opinions for a in o.aspects]


@given(texts, texts, st.integers())
def test_augmentation_keeps_labels_in_place(blank, before, after, seed):
    rng = Random(seed)
    record = SOUP.edited([(0, 0, before), (len(SOUP.text), len(SOUP.text), after)])
    switched = switch_terms(record, Lexicon([("soup", "汤"), ("cold", "凉")]), rng)
    mixed = tokenised(roughen(join(record, switched, rng), rng))
    assert len(triplets(mixed)) == 2
    for term, opinion, _ in triplets(mixed):
        assert (term.lower(), opinion.lower()) in {
            (t, o) for t in ("soup", "汤") for o in ("cold", "凉")
        }
    doc = to_doc(blank, mixed)
    assert [span.text for span in doc.spans["mentions"]] == [
        w for t in triplets(mixed) for w in t[:2]
    ]


def test_a_reversed_opinion_reverses_its_aspect():
    swaps = Swaps([SOUP, BILL])
    found = [swaps.reverse(SOUP, Random(seed)) for seed in range(20)]
    assert {record.text for record in found} == {"The soup was fair.", "The soup was not cold."}
    assert {(r.aspects[0].polarity, r.opinions[0].polarity, r.mentions) for r in found} == {
        ("positive", "positive", ())
    }


def test_the_shipped_categories(scheme, root):
    themes = read_themes(root / "assets/feedback/themes.tsv")
    assert {*scheme.shipped} == {theme.category for theme in themes}
    assert len(scheme.shipped) == 33
    assert all(category.chinese for category in scheme.shipped.values())
    trained = {word for category in scheme.trained.values() for word in category.words}
    assert trained.isdisjoint(word for c in scheme.unseen.values() for word in c.words)


def test_test_data_keeps_to_the_categories_that_its_corpus_labels(scheme):
    soup, bill = scheme.translate([SOUP, BILL], training=False)
    assert soup.categories == {"food": "negative", "price": "not_mentioned"}
    assert bill.categories == {"food": "not_mentioned", "price": "positive"}
    assert "delivery" not in scheme.translate([SOUP], training=True)[0].categories


def test_a_joined_text_has_only_the_categories_that_both_parts_label():
    def labelled(polarity):
        mentions = Mention("food", polarity), Mention(polarity, polarity)
        return Labelled("x", (), mentions=mentions, absent=frozenset({"price", f"not {polarity}"}))

    joined = labelled("positive").followed_by(" ", labelled("negative"))
    assert joined.categories == {"food": "mixed", "price": "not_mentioned"}


def test_a_text_takes_the_polarity_on_which_its_labels_agree():
    assert with_sentiment(SOUP).cats == {"sentiment:negative": 1}
    assert with_sentiment(SOUP.followed_by(" ", BILL)).cats is None
    assert with_sentiment(Labelled("Wow", cats={"emotion:surprise": 1})).cats == {
        "emotion:surprise": 1
    }


def test_families_of_terms_become_categories(scheme):
    families = [(["soup", "broth"], ["soup", "broth", "stew"])]
    stew = from_strings("Good stew", [("stew", "Good", "positive", "")])
    asked, records = Questions(scheme, families, [], 5, 0).ask([SOUP, BILL, stew], Random(0))
    assert {*asked["~soup"]} <= {"soup", "broth"}
    assert [r.categories.get("~soup") for r in records] == ["negative", "not_mentioned", None]


def test_themes_become_categories(scheme):
    def labelled(theme, category):
        point = {
            "kind": "complaint",
            "opinion": [0, 3],
            "term": None,
            "theme": theme,
            "category": category,
        }
        text = {"text": "Bad", "sentiment": "negative", "emotions": [], "points": [point]}
        return from_points(text, scheme.shipped)

    texts = [
        labelled("noisy", "comfort"),
        labelled("hard bed", "comfort"),
        labelled("late", "delivery"),
    ]
    questions = Questions(scheme, [], [Theme("noisy", "吵闹", "complaint", "comfort")], 0, 1)
    asked, records = questions.ask(texts, Random(0))
    assert {*asked["=noisy"]} <= {"noisy", "吵闹"}
    assert [r.categories.get("=noisy") for r in records] == ["negative", None, "not_mentioned"]
