import json
import os

import pytest
import torch
from helpers import python, results

from spacy_absa.kernels import int8
from spacy_absa.kernels.int8 import WEIGHT_LIMIT, Int8Linear, IntegerWeights, cpu_kernels

CAPPED = """
import json, sys, spacy
from spacy_absa.kernels.int8 import cpu_kernels
docs = spacy.load("absa_zh_en").pipe(json.load(sys.stdin))
print(json.dumps([[k.__name__ for k in cpu_kernels()], [[a.to_dict() for a in d._.aspect_sentiments] for d in docs]]))
"""


@pytest.fixture
def trained():
    torch.manual_seed(0)
    layer, x = Int8Linear(64, 32, int8=True), torch.randn(1100, 64)
    x[:, 3] = x[:, 3] * 10 + 30
    exact = layer(x).detach()
    return layer.eval(), x, exact


def test_int8_is_used_and_close_to_float(trained):
    layer, x, exact = trained
    assert 0 < (layer(x) - exact).std() < 0.03 * exact.std(dim=0).mean()


@pytest.mark.parametrize("rows", [1, 47, 200])
def test_a_row_has_the_same_bits_in_any_batch(trained, rows):
    layer, x, _ = trained
    assert torch.equal(layer(x[:rows]), layer(x)[:rows])


@pytest.mark.parametrize("kernel", cpu_kernels())
@pytest.mark.parametrize("rows", [1, 64, 1024])
def test_worst_case_sums_are_exact(kernel, rows):
    values = torch.full((16, 640), -WEIGHT_LIMIT, dtype=torch.int8)
    weights = IntegerWeights(values, torch.ones(16), torch.zeros(16))
    sums = kernel(weights, torch.full((rows, 640), 1e9))
    assert sums.unique().tolist() == [-640 * 255 * WEIGHT_LIMIT]


def test_few_rows_get_fbgemm_whatever_the_host_sets_later(trained, monkeypatch):
    if IntegerWeights.floats in cpu_kernels():
        pytest.skip("This processor has no AVX2.")
    layer, x, _ = trained
    assert cpu_kernels()[1] is IntegerWeights.fbgemm
    expected = layer.requires_grad_(False)(x)[:20]
    with torch.inference_mode():
        layer(x)
        monkeypatch.setattr(torch.backends.quantized, "engine", "qnnpack")
        assert torch.equal(layer(x[:20]), expected)


def test_a_torch_without_fbgemm_gives_the_same_bits(trained, monkeypatch):
    layer, x, _ = trained
    expected = layer(x[:20])
    monkeypatch.setattr(int8, "_choose_kernels", int8._choose_kernels.__wrapped__)
    monkeypatch.delattr(torch, "_make_per_channel_quantized_tensor")
    assert IntegerWeights.fbgemm not in cpu_kernels()
    assert torch.equal(layer(x[:20]), expected)


@pytest.mark.parametrize(
    ("cap", "kernel"), [("ALL", None), ("AVX2", "onednn"), ("SSE41", "floats")]
)
def test_every_instruction_set_gives_the_same_answers(shipped, root, cap, kernel):
    if kernel == "onednn" and IntegerWeights.floats in cpu_kernels():
        pytest.skip("This processor has no AVX2.")
    texts = (root / "tests/reviews.txt").read_text(encoding="utf-8").splitlines() * 20
    env = os.environ | {"ONEDNN_MAX_CPU_ISA": cap}
    used, found = json.loads(python("-c", CAPPED, input=json.dumps(texts), env=env).stdout)
    assert used[0] == (kernel or cpu_kernels()[0].__name__)
    for got, expected in zip(found, map(results, shipped.pipe(texts)), strict=True):
        assert [(a["text"], a["polarity"]) for a in got] == [
            (a["text"], a["polarity"]) for a in expected
        ]
        assert [a["confidence"] for a in got] == pytest.approx(
            [a["confidence"] for a in expected], abs=0.03
        )
