"""Each layer against its equation, worked plainly on one sequence at a time."""

from copy import deepcopy

import pytest
import torch
from torch import nn
from torch.testing import assert_close

from spacy_absa.layers.elmo import BiLM, CharCNN, Highway, ScalarMix
from spacy_absa.layers.lcnn import AttnBiLCNN
from spacy_absa.layers.multilingual import MultilingualAttention
from spacy_absa.layers.pooling import AttentionPooling
from spacy_absa.layers.sequences import BiRNN, Convolutions
from spacy_absa.layers.thahnn import THAHNN

# Lengths that are padded together, one that is not, and an empty sequence.
SIZES = [3, 1, 0, 24, 5]
LENGTHS = torch.tensor(SIZES)


@pytest.fixture
def x():
    torch.manual_seed(0)
    return torch.randn(sum(SIZES), 4)


def plain_birnn(layer, x):
    return torch.cat([layer.forwards(x)[0], layer.backwards(x.flip(0))[0].flip(0)], dim=1)


def plain_convolutions(layer, x):
    maps = []
    for conv in layer.kernels:
        size = conv.weight.shape[2]
        padded = nn.functional.pad(x, (0, 0, (size - 1) // 2, size // 2))
        rows = [(conv.weight * padded[i : i + size].T).sum(dim=(1, 2)) for i in range(len(x))]
        maps.append(torch.stack(rows) + conv.bias)
    return torch.cat(maps, dim=1)


def plain_pooling(layer, h, queries):
    alpha = (torch.tanh(h @ layer.key.weight.T + layer.key.bias) @ queries.T).softmax(dim=0)
    return alpha.T @ h


def plain_context(layer, h):
    return plain_pooling(layer.pooling, h, layer.context)[0]


def each(function, x):
    return torch.cat([function(part) for part in x.split(SIZES) if len(part)])


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
def test_birnn(x, kind):
    layer = BiRNN(kind, n_in=4, hidden=3)
    assert_close(layer(x, LENGTHS), each(lambda part: plain_birnn(layer, part), x))


def test_convolutions(x):
    layer = Convolutions(n_in=4, filters=2, kernels=[1, 4, 5, 6])
    assert_close(layer(x, LENGTHS), each(lambda part: plain_convolutions(layer, part), x))


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
@pytest.mark.parametrize("length", [1, 7, 70])
def test_birnn_on_one_sequence(kind, length):
    layer, x = BiRNN(kind, n_in=4, hidden=3), torch.randn(length, 4)
    assert_close(layer(x, torch.tensor([length])), plain_birnn(layer, x))


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
def test_birnn_predicts_as_it_trains_and_can_then_be_copied(x, kind):
    layer = BiRNN(kind, n_in=4, hidden=3).eval()
    for lengths in LENGTHS, LENGTHS.sum()[None]:
        expected = layer(x, lengths)
        with torch.inference_mode():
            assert_close(layer(x.T.contiguous().T, lengths), expected)
    assert_close(deepcopy(layer)(x, lengths), expected)


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
def test_birnn_predicts_with_directions_that_were_replaced(x, kind):
    layer = BiRNN(kind, n_in=4, hidden=3)
    layer.forwards, layer.backwards = kind(4, 3, num_layers=2), kind(4, 3, num_layers=2)
    with torch.inference_mode():
        ahead = layer.eval()(x, LENGTHS.sum()[None])[:, :3]
        assert_close(ahead, layer.forwards(x)[0])


def test_what_prediction_remembers_does_not_reach_training(x):
    layer = Convolutions(n_in=4, filters=2, kernels=[1, 4]).eval()
    with torch.inference_mode():
        predicted = layer(x, LENGTHS)
    trained = layer.train()(x, LENGTHS)
    trained.sum().backward()
    assert_close(predicted, trained)


def test_derived_weights_follow_training(x):
    layer = Convolutions(n_in=4, filters=2, kernels=[1, 4]).eval()
    with torch.no_grad():
        before = layer(x, LENGTHS)
        layer.train().kernels[0].bias += 1
        assert_close(layer.eval()(x, LENGTHS), before + torch.tensor([1, 1, 0, 0]))
    layer(x, LENGTHS).sum().backward()
    assert all(parameter.grad.any() for parameter in layer.parameters())


@pytest.mark.parametrize("n_queries", [1, 3])
def test_attention_pooling(x, n_queries):
    layer, queries = AttentionPooling(width=4, key_width=2), torch.randn(n_queries, 2)
    expected = torch.stack([plain_pooling(layer, part, queries) for part in x.split(SIZES)])
    assert_close(layer(x, LENGTHS, queries)[0], expected)


@pytest.mark.parametrize(("n_topics", "kernels"), [(2, [4, 5]), (0, [4]), (2, [])])
def test_thahnn(x, n_topics, kernels):
    layer = THAHNN(n_in=4, n_out=2, n_topics=n_topics, filters=3, kernels=kernels, hidden=3)
    topics, mix = torch.rand(len(x), n_topics), torch.rand(2, n_topics)
    sentences = []
    for words in torch.cat([topics, x], dim=1).split([3, 1, 24, 5]):
        maps = plain_convolutions(layer.cnn, words).relu() if kernels else words
        pooled = plain_context(layer.word_attention, plain_birnn(layer.word_gru, maps))
        sentences.append(torch.cat([pooled, maps.amax(dim=0)]) if kernels else pooled)
    texts = [
        plain_context(layer.sentence_attention, plain_birnn(layer.sentence_gru, text))
        for text in torch.stack(sentences).split([3, 1])
    ]
    lengths = {"sentence_lengths": LENGTHS[LENGTHS > 0], "text_lengths": torch.tensor([3, 1])}
    logits = layer(x, word_topics=topics, topic_mix=mix, **lengths).logits
    assert_close(logits, layer.classifier(torch.cat([torch.stack(texts), mix], dim=1)))


def lcnn(**sizes):
    settings = {"n_in": 4, "hidden": 3, "filters": 5} | sizes
    layer = AttnBiLCNN(n_out=4, n_categories=2, kernels=[3], tune_queries=True, **settings)
    nn.init.normal_(layer.queries)
    return layer


def test_attn_bi_lcnn(x):
    layer = lcnn()

    def plain(words):
        features = plain_convolutions(layer.cnn, plain_birnn(layer.lstm, words)).relu()
        matrix = plain_pooling(layer.attention, features, layer.queries)
        return layer.classifier((layer.hidden(matrix) + layer.category(layer.queries)).relu())[None]

    assert_close(layer(x, lengths=LENGTHS).logits[LENGTHS > 0], each(plain, x))


def test_attn_bi_lcnn_starts_normal_and_kaiming():
    torch.manual_seed(0)
    layer = lcnn(hidden=100, filters=400)
    assert layer.hidden.weight.std().item() == pytest.approx(400**-0.5, rel=0.03)
    assert layer.cnn.kernels[0].weight.std().item() == pytest.approx((2 / 600) ** 0.5, rel=0.03)


def test_multilingual_attention(x):
    layer = MultilingualAttention(n_in=4, n_out=5, hidden=3, attentions=["bilingual", "zh", "en"])
    languages = torch.tensor([0, 1, -1, 1] + [0, 0, 1] * 8 + [-1] * 5)
    logits, attention, _ = layer(x, lengths=LENGTHS, languages=languages)
    for got, words, own in zip(logits, x.split(SIZES), languages.split(SIZES), strict=True):
        h = plain_birnn(layer.lstm, words) if len(words) else torch.zeros(0, 6)
        parts = {"bilingual": h, "zh": h[own == 0], "en": h[own == 1]}
        vectors = [plain_context(layer.attentions[name], rows) for name, rows in parts.items()]
        assert_close(got, layer.classifier(torch.cat(vectors)))
    assert torch.equal(attention["en"][:, 0] > 0, languages == 1)


def test_highway(x):
    layer = Highway(width=4)
    t = torch.sigmoid(layer.gate(x))
    assert_close(layer(x), t * layer.transform(x).relu() + (1 - t) * x)


def test_character_cnn():
    layer = CharCNN(n_chars=2, char_width=3, filters=2, kernels=[1, 2], width=4)
    layer.alphabet.copy_(torch.tensor([97, 99]))
    spellings = [[0, 1, 2], [2], [2, 1]]  # Row 2 is for unknown characters.
    peaks = [
        plain_convolutions(layer.cnn, layer.embedding.weight[rows]).tanh().amax(dim=0)
        for rows in spellings
    ]
    got = layer(torch.tensor([*map(ord, "acb好1c")]), torch.tensor([3, 1, 2]))
    assert_close(got, layer.project(layer.highway(torch.stack(peaks))))


def test_two_way_language_model(x):
    layer = BiLM(width=4, hidden=3, depth=2)

    def plain(words):
        forwards, backwards, layers = words, words.flip(0), [torch.cat([words, words], dim=1)]
        for i in (0, 2):
            forwards = forwards + layer.projections[i](layer.lstms[i](forwards)[0])
            backwards = backwards + layer.projections[i + 1](layer.lstms[i + 1](backwards)[0])
            layers.append(torch.cat([forwards, backwards.flip(0)], dim=1))
        return torch.stack(layers, dim=1)

    assert_close(layer(x, LENGTHS).transpose(0, 1), each(plain, x))


def test_scalar_mix(x):
    layer = ScalarMix(n_layers=2)
    layer.load_state_dict({"weights": torch.tensor([1.0, 3.0]).log(), "gamma": torch.tensor([2.0])})
    first, second = (nn.functional.layer_norm(h, [4]) for h in (x, x**2))
    assert_close(layer(torch.stack([x, x**2])), 2 * (first / 4 + 3 * second / 4))


def test_layers_take_their_device_from_their_inputs(x):
    emotion = MultilingualAttention(n_in=4, n_out=5, hidden=3, attentions=["bilingual", "zh"])
    matrix, languages = lcnn(), torch.zeros(len(x), dtype=torch.int64)
    with torch.device("meta"):  # A tensor made without naming a device would land here.
        outputs = matrix(x, lengths=LENGTHS), emotion(x, lengths=LENGTHS, languages=languages)
    assert all(output.logits.is_cpu for output in outputs)
