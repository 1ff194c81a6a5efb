"""The layers and losses that the joint pipeline adds, against their equations."""

import numpy as np
import pytest
import spacy
import torch
from spacy.training import Example

from spacy_absa.finetune.calibration import calibrate_head, calibration_error, fit_scaling
from spacy_absa.layers.links import REACH, OpinionLinks, nearby_pairs
from spacy_absa.layers.losses import Gold, cross_entropy
from spacy_absa.layers.pooling import Scored
from spacy_absa.layers.syntax import SyntaxProbe, likeliest_parents
from spacy_absa.pipeline.evidence import agree, weigh
from spacy_absa.pipeline.matrix_gold import batch_balance
from spacy_absa.recipe.distillation.lessons import make_lesson
from spacy_absa.recipe.distillation.network import Network
from spacy_absa.results import overall


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_losses_leave_out_what_is_unknown_or_impossible():
    logits = torch.tensor([[0.0, 0.0, -torch.inf], [1.0, 2.0, 3.0]], requires_grad=True)
    truth = np.array([[True, False, False], [False] * 3])
    choice = cross_entropy(logits, Gold(truth))
    each = cross_entropy(logits, Gold(truth, np.array([[True] * 3, [False] * 3])))
    assert [choice.item(), each.item()] == pytest.approx([np.log(2), 2 * np.log(2)])
    (choice + each).backward()
    assert logits.grad.tolist() == [[-1, 1, 0], [0, 0, 0]]


def test_pairs_keep_to_their_text_and_reach():
    texts = torch.tensor([0] * 5 + [1] * (REACH + 10))
    aspects = torch.tensor([[0, 1], [3, 5], [5, 6], [REACH + 12, REACH + 13]])
    opinions = torch.tensor([[2, 3], [6, 7]])
    pairs = nearby_pairs(texts.numpy(), aspects.numpy(), opinions.numpy())
    assert [*zip(*pairs, strict=True)] == [(0, 0), (1, 0), (2, 1)]


def test_links_against_their_equation():
    layer, tokens = OpinionLinks(n_in=4, width=3), torch.randn(9, 4)
    torch.nn.init.normal_(layer.distance)
    spans = {"aspects": torch.tensor([[6, 8], [0, 1]]), "opinions": torch.tensor([[1, 3], [1, 3]])}
    x = torch.nn.functional.gelu(layer.project(tokens))
    (a, a_match), (o, o_match) = (
        layer.aspect(x[6:8].mean(0)).chunk(2),
        layer.opinion(x[1:3].mean(0)).chunk(2),
    )
    hidden = a + o + a_match * o_match + layer.between(x[3:6].amax(0)) + layer.distance[REACH - 4]
    expected = layer.output(layer.hidden(hidden.relu()).relu())
    torch.testing.assert_close(layer(tokens, **spans).logits[:1], expected)


def test_the_probe_finds_heads_in_the_same_text():
    texts = torch.tensor([0] * 3 + [1] + [2] * 40)
    logits = SyntaxProbe(n_in=4, n_out=2, width=3)(torch.randn(44, 4), texts=texts).logits
    assert torch.equal(texts[likeliest_parents(logits)], texts)


def test_a_limit_caps_batch_balance():
    truth = np.eye(2, dtype="float32")[[0] * 9 + [1]][:, None]
    assert batch_balance(truth, 2)[[0, -1], 0] == pytest.approx([5 / 9, 2])


@pytest.mark.parametrize(
    ("scores", "polarities", "expected"),
    [
        ([0.1, 0.8, 0.0, 0.1, 0.0], ["negative", "neutral"], "negative"),
        ([0.1, 0.8, 0.0, 0.1, 0.0], ["neutral"], "negative"),
        ([0.1, 0.8, 0.0, 0.1, 0.0], ["positive"], "positive"),
        ([0.1, 0.8, 0.0, 0.1, 0.0], ["positive", "negative"], "mixed"),
        ([0.8, 0.1, 0.0, 0.1, 0.0], ["positive"], "mixed"),
        ([0.0, 0.4, 0.0, 0.6, 0.0], ["neutral"], "neutral"),
    ],
)
def test_a_category_agrees_with_its_spans(scores, polarities, expected):
    classes = ["mixed", "negative", "neutral", "not_mentioned", "positive"]
    agreed = agree(np.array(scores), classes, overall(polarities))
    assert classes[agreed.argmax()] == expected
    assert agreed.sum() == pytest.approx(1)
    # Overruling the layer is a close call, and its confidence says so.
    assert agreed.tolist() == scores or np.diff(np.sort(agreed))[-1] < 0.05


def test_calibration_finds_how_far_to_trust_the_spans():
    logits, said = torch.randn(8000, 3) * 2, torch.eye(3)[torch.randint(3, (8000,))]
    trust = [0.5, 2.0, 0.0, 1.0]
    chances = weigh(logits.softmax(dim=1).numpy(), said.numpy(), trust)
    truth = torch.eye(3)[torch.multinomial(torch.from_numpy(chances), 1)[:, 0]]
    scale, weights = fit_scaling(logits, Gold(truth), hints=said)
    assert [scale.item(), *weights.tolist()] == pytest.approx(trust, abs=0.25)


def test_calibration_finds_a_known_temperature():
    logits = torch.randn(6000, 3) * 2
    truth = torch.distributions.OneHotCategorical(logits=logits).sample()
    scale, bias = fit_scaling(3 * logits + torch.tensor([3.0, 0, -3]), Gold(truth))
    assert [scale.item(), *bias.tolist()] == pytest.approx([1 / 3, -1, 0, 1], abs=0.1)


def test_calibration_changes_the_next_answer():
    nlp = spacy.load("absa_zh_en", exclude=["release_tensors"])
    doc = nlp("The soup was superb.")
    gold = nlp.make_doc(doc.text)
    gold.cats = {"sentiment:negative": 1.0}
    head, before = nlp.get_pipe("topic_sentiment"), doc._.sentiment.confidence
    calibrate_head(head, [Example(doc, gold)], biases=False)
    assert head(doc)._.sentiment.confidence < before - 0.1
    assert doc._.sentiment.confidence == pytest.approx(nlp.from_bytes(nlp.to_bytes())(doc.text)._.sentiment.confidence)  # fmt: skip


def test_calibration_error():
    assert calibration_error([1.0, 1.0, 0.5, 0.5], [True, False, True, False]) == 0.25


def test_the_network_that_trains_answers_as_the_pipeline_does(root):
    nlp = spacy.load("absa_zh_en", exclude=["release_tensors"])
    docs = [*nlp.pipe((root / "tests/reviews.txt").read_text("utf-8").splitlines())]
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 384, "upstream": "encoder"}
    model = {"@architectures": "spacy_absa.SyntaxProbe.v1", "tok2vec": listener}
    for opinions in (doc.spans["opinions"] for doc in docs):
        opinions.attrs["points"] = [{"kind": {"praise": 1.0}}] * len(opinions)
    examples = [Example(doc, doc) for doc in docs]
    probe = nlp.add_pipe("syntax_probe", config={"model": model})
    probe.initialize(lambda: examples)
    lesson = make_lesson(nlp, examples, nlp.get_pipe("aspect_matrix").category_words)
    network = Network(nlp).eval()
    # The probe stands in for the parser, so give it the parser's trees.
    trees = torch.tensor(lesson.inputs["syntax_probe"].gold["logits"].truth).float()
    network.layers["syntax_probe"].forward = lambda *_, **__: Scored(trees, {})
    with torch.inference_mode():
        outputs = network(lesson)
    assert len(outputs) == 9
    for name in outputs.keys() - {"syntax_probe"}:
        head = nlp.get_pipe(name)
        expected = head.run(head.prepare_update(examples)).logits
        assert expected.size
        np.testing.assert_allclose(outputs[name]["logits"], expected, 0.02, 0.02, err_msg=name)
