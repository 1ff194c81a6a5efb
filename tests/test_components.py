from functools import partial

import numpy as np
import pytest
import spacy
import torch
from helpers import results, verdicts
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import SGD, Adam, RAdam, fix_random_seed

import spacy_absa
from spacy_absa.gold.docs import to_doc
from spacy_absa.gold.labelled import Aspect, Labelled, Word
from spacy_absa.models.encoder import get_shim
from spacy_absa.pipeline.span_scorers import score_polarity, score_terms
from spacy_absa.recipe.papers.adamax import create_adamax

ENCODER = {"width": 32, "depth": 1, "heads": 2, "head_width": 16, "ffn_width": 32, "lr_scale": 1.0}
LISTENER = {"tok2vec": {"@architectures": "spacy.Tok2VecListener.v1", "width": 32, "upstream": "*"}}
RECORDS = [
    Labelled("Good soup, bad staff", (Aspect(5, 9, "positive"), Aspect(15, 20, "negative"))),
    Labelled("电池很差", (Aspect(0, 2, "negative"),)),
    Labelled("We went home", ()),
    Labelled(
        "Soup is hot", words=(Word(0, 4, 2, "nsubj"), Word(5, 7, 2, "cop"), Word(8, 11, 2, "ROOT"))
    ),
]


def examples(nlp, records=RECORDS):
    return [Example(nlp.make_doc(record.text), to_doc(nlp, record)) for record in records]


def weights(nlp, name):
    return torch.cat(
        [p.detach().flatten() for p in get_shim(nlp.get_pipe(name).model).module.parameters()]
    )


@pytest.fixture
def nlp():
    fix_random_seed(0)
    nlp = spacy.blank("absa")
    nlp.add_pipe("absa_encoder", "encoder", config={"model": ENCODER})
    nlp.add_pipe("parser", config={"model": LISTENER, "min_action_freq": 1})
    nlp.add_pipe("aspect_extractor", config={"model": LISTENER})
    nlp.add_pipe("mwgat_aspect", config={"model": LISTENER})
    nlp.initialize(lambda: examples(nlp))
    return nlp


def test_overfits_and_reloads(nlp, tmp_path):
    optimizer = Adam(0.005)
    for _ in range(80):
        nlp.update(examples(nlp), sgd=optimizer, annotates=["parser"])
    nlp.to_disk(tmp_path)
    reloaded = spacy.load(tmp_path)
    for record in RECORDS[:3]:
        assert verdicts(nlp(record.text)) == [(record.text[a:b], p) for a, b, p in record.aspects]
        assert results(reloaded(record.text)) == results(nlp(record.text))
    assert reloaded.evaluate(examples(reloaded))["aspect_f"] == 1


@pytest.mark.parametrize(
    ("record", "learners"),
    [
        (RECORDS[3], {"encoder"}),
        (RECORDS[2], {"encoder", "aspect_extractor"}),
        (Labelled("Good soup", (Aspect(5, 9, ""),)), {"encoder", "aspect_extractor"}),
        (Labelled("Good soup", (Aspect(5, 9, "positive"),), False), {"encoder", "mwgat_aspect"}),
        (Labelled("Good soup"), set()),
    ],
)
def test_only_labelled_components_learn(nlp, record, learners):
    names = ["encoder", "aspect_extractor", "mwgat_aspect"]
    optimizer = Adam(0.01)
    nlp.update(examples(nlp), sgd=optimizer, annotates=["parser"])
    nlp("This settles the encoder's step.")
    before = {name: weights(nlp, name) for name in names}
    nlp.update(examples(nlp, [record]), sgd=optimizer, annotates=["parser"])
    nlp("So does this.")
    assert {name for name in names if not torch.equal(before[name], weights(nlp, name))} == learners


@pytest.mark.parametrize("name", ["encoder", "mwgat_aspect"])
def test_learning_rate_and_dropout_reach_torch(nlp, name):
    shim = get_shim(nlp.get_pipe(name).model)
    shim.lr_scale = 0.5
    before = weights(nlp, name)
    nlp.update(examples(nlp), sgd=Adam(0.02), drop=0.3, annotates=["parser"])
    nlp.to_bytes()
    assert (weights(nlp, name) - before).abs().max() == pytest.approx(0.01, rel=0.01)
    assert {m.p for m in shim.module.modules() if isinstance(m, torch.nn.Dropout)} == {0.3}
    assert not shim.module.training


def test_training_goes_on_from_a_saved_pipeline(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    components = {name: {"source": str(tmp_path)} for name in nlp.pipe_names}
    config = {"nlp": {"lang": "absa", "pipeline": [*components]}, "components": components}
    resumed = spacy.util.load_model_from_config(config, auto_fill=True)
    optimizer = resumed.resume_training()
    assert torch.equal(weights(resumed, "encoder"), weights(nlp, "encoder"))
    for _ in range(2):
        resumed.update(examples(resumed), sgd=optimizer, annotates=["parser"])
    assert not torch.equal(weights(resumed, "encoder"), weights(nlp, "encoder"))


@pytest.mark.parametrize(
    "make", [partial(RAdam, 0.01), partial(SGD, 0.01), partial(create_adamax, 0.01)]
)
def test_other_optimizers_reach_torch(nlp, make):
    optimizer = make()
    losses = [nlp.update(examples(nlp), sgd=optimizer, annotates=["parser"]) for _ in range(25)]
    assert losses[-1]["mwgat_aspect"] < losses[0]["mwgat_aspect"] / 2


def test_adamax_against_its_equation():
    optimizer, weights = create_adamax(0.1, L2=0.5), np.array([1.0, -2.0], dtype="float32")
    expected, mean, peak = weights.astype(float), 0, 0
    for step, slope in enumerate(np.array([[3, 2], [-1, 4]], dtype="float32"), start=1):
        gradient = slope + 0.5 * expected
        mean, peak = 0.9 * mean + 0.1 * gradient, np.maximum(0.999 * peak, abs(gradient))
        expected = expected - 0.1 / (1 - 0.9**step) * mean / peak
        weights, _ = optimizer((0, "W"), weights, slope)
    assert weights == pytest.approx(expected, abs=1e-5)


def test_unknown_label_names_the_record(nlp):
    record = Labelled("Good soup", (Aspect(5, 9, "great"),))
    with pytest.raises(ValueError, match="'soup' in 'Good soup' has the label 'great'"):
        nlp.update(examples(nlp, [record]), annotates=["parser"])


def test_missing_parts_are_named(nlp):
    with pytest.raises(ValueError, match="Add a 'parser'"):
        nlp("Good soup", disable=["parser"])
    with pytest.raises(ValueError, match="annotating_components"):
        nlp.update(examples(nlp))
    with pytest.raises(ValueError, match="no token vectors"):
        nlp("Good soup", disable=["encoder"])
    with pytest.raises(ValueError, match="Add an aspect_extractor"):
        nlp("Good soup", disable=["aspect_extractor"])


def test_mwgat_in_a_users_own_pipeline(tmp_path):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    ruler = nlp.add_pipe("span_ruler", config={"spans_key": "brands"})
    nlp.add_pipe("mwgat_aspect", config={"spans_key": "brands"})
    tree = {"heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "obj"]}
    gold = tree | {"spans": {"brands": [(0, 4, "buy"), (11, 15, "sell")]}}
    data = [Example.from_dict(nlp.make_doc("Acme beats Zeta"), gold)]
    optimizer = nlp.initialize(lambda: data)
    ruler.clear()
    ruler.add_patterns([{"label": "ORG", "pattern": name} for name in ("Acme", "Zeta")])
    for _ in range(25):
        nlp.update(data, sgd=optimizer, annotates=["parser"])
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("Acme beats Zeta")
    assert verdicts(doc) == [("Acme", "buy"), ("Zeta", "sell")]
    assert [span.label_ for span in doc.spans["brands"]] == ["ORG", "ORG"]
    given = spacy_absa.make_doc(nlp, doc.text, aspects=["zeta"])
    assert verdicts(nlp(given, disable=["span_ruler"])) == [("Zeta", "sell")]


def test_scores_count_a_span_that_cuts_a_gold_token(blank):
    gold = to_doc(blank, Labelled("服务员很好", (Aspect(0, 3, "positive"),)))
    doc = spacy_absa.make_doc(blank, gold.text, aspects=["服务", "服务员"])
    doc.spans["aspects"].attrs.clear()
    spacy_absa.results.set_aspect_sentiments(
        doc, [(s, {"positive": 1.0}) for s in doc.spans["aspects"]]
    )
    assert score_terms([Example(doc, gold)]) == pytest.approx(
        {"term_p": 0.5, "term_r": 1, "term_f": 2 / 3}
    )
    scores = score_polarity([Example(doc, gold)])
    assert (scores["polarity_acc"], scores["aspect_f"]) == pytest.approx((1, 2 / 3))


def test_another_packages_extension_is_kept(blank):
    Doc.set_extension("aspect_sentiments", default="theirs", force=True)
    try:
        with pytest.warns(UserWarning, match="Another package owns"):
            spacy_absa.register_extensions()
        assert blank("x")._.aspect_sentiments == "theirs"
    finally:
        Doc.remove_extension("aspect_sentiments")
        spacy_absa.register_extensions()
    assert blank("x")._.aspect_sentiments is None
