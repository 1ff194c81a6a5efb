"""The fast paths give way where they can't run, and follow the weights."""

import numpy as np
import pytest
import spacy
import torch
from helpers import everything, nearly
from torch import nn
from torch.testing import assert_close

from spacy_absa.kernels.derived import Linear
from spacy_absa.kernels.groups import span_sums, weighted_sums
from spacy_absa.kernels.int8 import Int8Linear
from spacy_absa.kernels.probes import has_x86_onednn
from spacy_absa.kernels.products import BLOCK
from spacy_absa.layers.sequences import BiRNN, Convolutions

TEXT = "这个keyboard很nice，但是电池太差了"
LAYERS = {
    "linear": lambda: Linear(4, 3),
    "int8": lambda: Int8Linear(4, 3, int8=True),
    "lstm": lambda: BiRNN(nn.LSTM, n_in=4, hidden=3),
    "gru": lambda: BiRNN(nn.GRU, n_in=4, hidden=3),
    "cnn": lambda: Convolutions(n_in=4, filters=2, kernels=[2, 3]),
}


@pytest.mark.parametrize("name", ["mkldnn_rnn_layer", "gru"])
def test_a_torch_without_a_private_call_gives_the_same_answers(shipped, monkeypatch, name):
    expected = everything(shipped(TEXT))
    monkeypatch.delattr(torch, name)
    assert everything(spacy.load("absa_zh_en")(TEXT)) == nearly(expected)


@pytest.mark.parametrize("kind", ["lstm", "gru"])
def test_recurrent_layers_take_their_fast_path(monkeypatch, kind):
    if kind == "lstm" and not has_x86_onednn():
        pytest.skip("This processor has no AVX2.")
    layer, inputs = LAYERS[kind]().eval(), (torch.randn(5, 4), torch.tensor([2, 3]))
    plain = torch.cat([layer.forwards(part)[0] for part in inputs[0].split([2, 3])])
    with torch.inference_mode():
        layer(*inputs)
        monkeypatch.setattr(layer, "_plain", None)
        assert_close(layer(*inputs)[:, :3], plain)


@pytest.mark.parametrize("kind", LAYERS)
@pytest.mark.parametrize("way", ["load", "assign", "in place"])
def test_new_weights_answer_at_once(kind, way):
    torch.manual_seed(0)
    old, new = LAYERS[kind](), LAYERS[kind]()
    inputs = (torch.randn(5, 4), torch.tensor([5]))[: 1 if isinstance(old, nn.Linear) else 2]

    def predict(layer):
        with torch.inference_mode():
            return layer(*inputs)

    for layer in (old, new):
        layer(*inputs)  # An int8 layer learns its ranges.
        layer.eval()
    assert not torch.allclose(predict(old), predict(new))
    if way == "in place":
        for name, tensor in old.state_dict().items():
            tensor.copy_(new.state_dict()[name])
    else:
        old.load_state_dict(new.state_dict(), assign=way == "assign")
    assert torch.equal(predict(old), predict(new))


@pytest.mark.parametrize("rows", [BLOCK - 1, BLOCK, 2 * BLOCK + 5])
@pytest.mark.parametrize("bias", [True, False])
def test_many_rows_are_multiplied_in_blocks(rows, bias):
    layer, x = Linear(20, 7, bias=bias).eval(), torch.randn(rows, 40)[:, ::2]
    with torch.inference_mode():
        assert_close(layer(x), nn.functional.linear(x, layer.weight, layer.bias))


def test_sums_that_gather_no_rows():
    values, weights = torch.randn(5, 2, 3), torch.rand(4, 2)
    rows, firsts = np.array([4, 0, 0, 2]), np.array([0, 1])
    weighted = (weights[:, :, None] * values[rows]).flatten(1)
    expected = torch.stack([weighted[0], weighted[1:].sum(dim=0)])
    assert_close(weighted_sums(values, rows, weights, firsts), expected)
    x = values.flatten(1)
    assert_close(span_sums(x, np.array([3, 0]), np.array([5, 1])), torch.stack([x[3] + x[4], x[0]]))
