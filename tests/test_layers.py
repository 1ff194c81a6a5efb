import pytest
import torch
from torch.testing import assert_close

from spacy_absa.kernels.dropout import Dropout
from spacy_absa.layers.encoder import Encoder
from spacy_absa.layers.graph import GraphAttention, tree_edges
from spacy_absa.layers.mwgat import MWGAT, GatedFusion
from spacy_absa.layers.spans import SpanScorer
from spacy_absa.layers.windows import LocalAttention
from spacy_absa.recipe.distillation.pruning import narrow

TEXTS = torch.tensor([0, 0, 0, 0, 0, 1, 1, 1])
PARENTS = torch.tensor([1, 1, 1, 2, 4, 6, 6, 5])
TREE = {
    "texts": TEXTS,
    "parents": PARENTS,
    "starts": torch.tensor([0, 5]),
    "ends": torch.tensor([2, 6]),
}


@pytest.fixture
def x():
    torch.manual_seed(0)
    return torch.randn(8, 6)


def mwgat():
    return MWGAT(n_in=6, n_out=3, width=8, heads=2, depth=2, windows=[5, 3], reach=2)


def encoder(heads, ffn_width):
    sizes = {
        "n_pieces": 50,
        "n_positions": 9,
        "n_shapes": 2,
        "width": 16,
        "depth": 2,
        "head_width": 4,
    }
    return Encoder(**sizes, heads=heads, ffn_width=ffn_width, int8=False).eval()


@pytest.mark.parametrize("size", [1, 3, 5, 11])
def test_local_attention_is_masked_self_attention(x, size):
    layer = LocalAttention(width=6, size=size)
    q, k, v = layer.qkv(x).chunk(3, dim=1)
    distance = (torch.arange(8)[:, None] - torch.arange(8)).abs()
    mask = torch.where((distance <= size // 2) & (TEXTS[:, None] == TEXTS), 0, -torch.inf)
    assert_close(layer(x, TEXTS)[0], (q @ k.T / 6**0.5 + mask).softmax(dim=1) @ v)


def test_graph_attention_against_its_equation(x):
    layer = GraphAttention(width=6, heads=2)
    h = layer.project(x).view(8, 2, 3)
    expected = torch.zeros(8, 2, 3)
    for i in range(8):
        neighbours = [j for j in range(8) if j == i or PARENTS[i] == j or PARENTS[j] == i]
        for k in range(2):
            a = layer.attention[:, k].flatten()
            scores = torch.stack([a @ torch.cat([h[i, k], h[j, k]]) for j in neighbours])
            expected[i, k] = (
                torch.nn.functional.leaky_relu(scores, 0.2).softmax(0) @ h[neighbours, k]
            )
    assert_close(
        layer(x, *tree_edges(PARENTS))[0], x + torch.nn.functional.elu(expected.flatten(1))
    )


def test_gated_fusion_against_its_equation(x):
    layer = GatedFusion(width=6)
    gamma = torch.sigmoid(layer.gate.weight @ torch.cat([x[0], x[1]]) + layer.gate.bias)
    assert_close(layer(x[:1], x[1:2])[0], gamma * x[0] + (1 - gamma) * x[1])


def test_mwgat_reads_the_tree_and_only_its_own_text(x):
    layer = mwgat()
    both = layer(x, **TREE).logits
    span = {"starts": torch.tensor([0]), "ends": torch.tensor([1])}
    assert_close(layer(x[5:], texts=TEXTS[5:], parents=PARENTS[5:] - 5, **span).logits, both[1:])
    other_tree = TREE | {"parents": torch.tensor([4, 4, 4, 4, 4, 6, 6, 5])}
    assert not torch.allclose(layer(x, **other_tree).logits[0], both[0])


@pytest.mark.parametrize(("depth", "windows", "reads_tree"), [(0, [3], False), (2, [], True)])
def test_mwgat_ablations_leave_a_branch_out(x, depth, windows, reads_tree):
    layer = MWGAT(n_in=6, n_out=3, width=6, heads=2, depth=depth, windows=windows, reach=0)
    other_tree = TREE | {"parents": torch.tensor([4, 4, 4, 4, 4, 6, 6, 5])}
    assert torch.equal(layer(x, **TREE).logits, layer(x, **other_tree).logits) != reads_tree
    assert [*layer(x, **TREE, explain=True).attention] == ["graph" if reads_tree else "window 3"]


def test_mwgat_attention_covers_each_aspects_neighbours(x):
    attention = mwgat()(x, **TREE, explain=True).attention
    reached = {name: w[:, 0].nonzero().flatten().tolist() for name, w in attention.items()}
    assert reached == {
        "graph": [0, 1, 2],
        "window 5": [0, 1, 2, 3],
        "window 3": [0, 1, 2],
        "context": [0, 1, 2, 3],
    }
    for weights in attention.values():
        assert_close(weights.sum(dim=0), torch.ones(2))


def test_spans_stay_inside_their_text(x):
    layer = SpanScorer(n_in=6, width=4, max_length=4)
    logits = layer(x, texts=TEXTS).logits
    assert logits.isfinite().sum(dim=1).tolist() == [4, 4, 3, 2, 1, 3, 2, 1]
    assert_close(layer(x[5:], texts=TEXTS[5:]).logits, logits[5:])


def test_layers_take_their_device_from_their_inputs(x):
    heads, scorer, body = mwgat(), SpanScorer(n_in=6, width=4, max_length=4), encoder(4, 8)
    with torch.device("meta"):  # A tensor made without naming a device would land here.
        outputs = (
            heads(x, **TREE, explain=True)[0],
            scorer(x, texts=TEXTS)[0],
            body(PARENTS, PARENTS, TEXTS, [(2, 4)]),
        )
    assert all(output.is_cpu for output in outputs)


def test_pruning_removes_what_is_redundant():
    torch.manual_seed(0)
    full, small = encoder(4, 32), encoder(3, 16)
    with torch.no_grad():
        for layer in full.layers:
            layer.attention_out.weight[:, 4:8] = 0
            layer.ffn_in.weight[1::2] = layer.ffn_in.weight[::2]
            layer.ffn_in.bias[1::2] = layer.ffn_in.bias[::2]
    narrow(full, small, torch.randn(4000, 16), [(500, 8)])
    got = expected = torch.randn(16, 16)
    for ours, theirs in zip(small.layers, full.layers, strict=True):
        got, expected = ours(got, [(2, 8)]), theirs(expected, [(2, 8)])
    assert_close(got, expected, atol=0.02, rtol=0)


def test_dropout_keeps_the_mean():
    torch.manual_seed(0)
    layer, ones = Dropout(0.2), torch.ones(301, 303)
    assert (layer(ones) == 0).float().mean() == pytest.approx(0.2, abs=0.01)
    assert layer(ones).mean() == pytest.approx(1, abs=0.01)
    assert torch.equal(layer.eval()(ones), ones)


def test_aspects_are_judged_alike_in_any_number_of_blocks(monkeypatch):
    layer = MWGAT(n_in=4, n_out=3, width=4, heads=2, depth=1, windows=[3], reach=2)
    starts = torch.tensor([0, 1, 3, 5, 7])
    inputs = {"texts": TEXTS, "parents": PARENTS, "starts": starts, "ends": starts + 1}
    tokens = torch.randn(8, 4)
    whole = layer(tokens, **inputs, explain=True)
    monkeypatch.setattr("spacy_absa.layers.mwgat.ASPECTS_AT_ONCE", 2)
    assert_close(layer(tokens, **inputs, explain=True)[:2], whole[:2])
