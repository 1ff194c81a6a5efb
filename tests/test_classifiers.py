"""topic_sentiment, aspect_matrix and codeswitch_emotion."""

import json
import pickle
import re

import numpy as np
import pytest
import spacy
from helpers import texts
from hypothesis import given, settings
from sklearn.metrics import f1_score
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

import spacy_absa
from spacy_absa.models.encoder import get_shim
from spacy_absa.models.lda import fit_topics
from spacy_absa.pipeline.cat_scorers import emotion_scores, matrix_scores
from spacy_absa.pipeline.matrix_gold import batch_balance

TEXTS = [
    "Great soup. Rude staff!",
    "面条太咸了，服务很好",
    "这个movie让我又惊又怕",
    "We left at noon",
]
GOLD = {
    "topic_sentiment": [{"positive": 1}, {"negative": 1}, {"negative": 1}, {"neutral": 1}],
    "aspect_matrix": [
        {"food#positive": 1, "service#negative": 1},
        {"food#negative": 1, "service#positive": 1},
        {"food#not_mentioned": 1},
        {"food#not_mentioned": 1, "service#not_mentioned": 1},
    ],
    "codeswitch_emotion": [
        {"anger": 1, "fear": 0, "surprise": 0},
        {"anger": 0, "fear": 0, "surprise": 1},
        {"anger": 0, "fear": 1, "surprise": 1},
        {"anger": 0, "fear": 0, "surprise": 0},
    ],
}
ENCODER = {"width": 32, "depth": 1, "heads": 2, "head_width": 16, "ffn_width": 32, "lr_scale": 1.0}
LISTENER = {"tok2vec": {"@architectures": "spacy.Tok2VecListener.v1", "width": 32, "upstream": "*"}}


def examples(nlp, gold):
    return [
        Example.from_dict(nlp.make_doc(text), {"cats": cats})
        for text, cats in zip(TEXTS, gold, strict=False)
    ]


def trained(nlp, gold, steps=40):
    fix_random_seed(0)
    nlp.initialize(lambda: examples(nlp, gold))
    optimizer = Adam(0.005)
    for _ in range(steps):
        nlp.update(examples(nlp, gold), sgd=optimizer)
    return nlp


def alone(name, gold=None, steps=40, initialize=None, **config):
    nlp = spacy.blank("absa")
    nlp.add_pipe(name, config=config)
    nlp.config["initialize"]["components"][name] = initialize or {}
    return trained(nlp, gold or GOLD[name], steps)


def plain(doc):
    return {
        "sentiment": doc._.sentiment and doc._.sentiment.to_dict(),
        "topics": doc._.topics and [topic.to_dict() for topic in doc._.topics],
        "matrix": doc._.aspect_matrix and {k: v.to_dict() for k, v in doc._.aspect_matrix.items()},
        "emotions": doc._.emotions and doc._.emotions.to_dict(),
    }


def probabilities(doc):
    scored = [doc._.sentiment, doc._.emotions, *doc._.aspect_matrix.values()]
    return [score for result in scored for score in result.scores.values()]


@pytest.fixture(scope="module")
def joint():
    """All three on one encoder."""
    nlp = spacy.blank("absa")
    nlp.add_pipe("absa_encoder", config={"model": ENCODER | {"int8": False}})
    for name in GOLD:
        nlp.add_pipe(name, config={"model": LISTENER, "prefix": f"{name}:"})
    nlp.add_pipe("release_tensors")
    gold = [
        {f"{name}:{key}": v for name in GOLD for key, v in GOLD[name][i].items()} for i in range(4)
    ]
    return trained(nlp, gold, 60), gold


@pytest.mark.parametrize("name", GOLD)
def test_overfits_and_reloads(name, tmp_path):
    nlp = alone(name)
    nlp.to_disk(tmp_path)
    reloaded = spacy.load(tmp_path)
    assert [plain(reloaded(text)) for text in TEXTS] == [plain(nlp(text)) for text in TEXTS]
    scores = reloaded.evaluate(examples(reloaded, GOLD[name]))
    assert [value for key, value in scores.items() if key.endswith("macro_f")] == [1]


def test_all_three_learn_on_one_encoder(joint):
    nlp, gold = joint
    scores = nlp.evaluate(examples(nlp, gold))
    assert (scores["sentiment_acc"], scores["matrix_acc"], scores["emotion_macro_f"]) == (1, 1, 1)
    assert nlp(TEXTS[2])._.emotions.labels == ["fear", "surprise"]
    matrix = nlp(TEXTS[1])._.aspect_matrix
    assert [span.text for span in matrix["food"].evidence] in (["面条太咸了"], ["服务很好"])
    assert nlp(TEXTS[3])._.aspect_matrix["food"].evidence == []


@settings(max_examples=40)
@given(text=texts)
def test_any_text_has_the_same_result_alone_and_in_a_batch(joint, text):
    nlp, _ = joint
    _, batched, _ = nlp.pipe([TEXTS[1] * 9, text, ""])
    assert probabilities(batched) == pytest.approx(probabilities(nlp(text)), abs=1e-4)
    for cell in plain(batched)["matrix"].values():
        assert all(text[e["start_char"] : e["end_char"]] == e["text"] for e in cell["evidence"])


@pytest.mark.parametrize("text", ["", " \n "])
def test_a_text_with_no_words_says_nothing(joint, text):
    doc = joint[0](text)
    assert (doc._.sentiment.polarity, doc._.topics, doc._.emotions.labels) == ("neutral", [], [])
    assert {cell.polarity for cell in doc._.aspect_matrix.values()} == {"not_mentioned"}


def test_results_survive_serialising(joint):
    nlp, _ = joint
    assert {*plain(nlp.make_doc("Not run")).values()} == {None}
    doc = nlp(TEXTS[1])
    expected = json.loads(json.dumps(plain(doc)))
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert plain(next(DocBin().from_bytes(stored).get_docs(nlp.vocab))) == expected
    assert plain(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == expected
    assert plain(pickle.loads(pickle.dumps(nlp))(TEXTS[1])) == expected  # As spawn sends it.


@pytest.mark.parametrize("name", GOLD)
def test_unknown_label_names_the_record(name):
    nlp = alone(name, steps=0)
    with pytest.raises(ValueError, match="Great soup. Rude staff!.*'typo'"):
        nlp.update(examples(nlp, [{"typo": 1}]))


@pytest.mark.parametrize("name", GOLD)
def test_an_unlabelled_text_teaches_nothing(name):
    nlp = alone(name, steps=0)
    pipe = nlp.get_pipe(name)
    assert pipe.update(examples(nlp, [{}])) == {name: 0}
    with_unlabelled = pipe.update(examples(nlp, [GOLD[name][0], {}]))
    assert with_unlabelled == pytest.approx(pipe.update(examples(nlp, GOLD[name][:1])), rel=1e-4)


def test_components_never_take_each_others_labels():
    nlp = spacy.blank("absa")
    nlp.add_pipe("topic_sentiment")
    nlp.add_pipe("codeswitch_emotion")
    with pytest.raises(ValueError, match="prefix"):
        trained(nlp, GOLD["topic_sentiment"])


@pytest.mark.parametrize(
    ("name", "gold", "message"),
    [
        ("topic_sentiment", [{"positive": 1}, {"Positive": 1}], "both 'Positive' and 'positive'"),
        ("codeswitch_emotion", [{"anger": 1}, {"fear": 1}], "no absent emotion"),
        ("aspect_matrix", [{"food": 1}, {"price": 1}], "such as 'food#positive'"),
    ],
)
def test_labels_that_would_train_a_wrong_model_are_refused(name, gold, message):
    with pytest.raises(ValueError, match=message):
        alone(name, gold, steps=0)


def test_two_classes_are_neutral_on_no_words():
    nlp = alone("topic_sentiment", GOLD["topic_sentiment"][:2], steps=0, max_sentences=1)
    assert nlp(" ")._.sentiment.polarity == "neutral"
    assert nlp("\nGreat soup")._.sentiment.polarity != "neutral"


def test_other_labels_go_to_cats():
    doc = alone("topic_sentiment", [{"spam": 1, "ham": 0}, {"spam": 0, "ham": 1}])(TEXTS[0])
    assert doc._.sentiment is None
    assert doc.cats["spam"] > 0.9 > 0.1 > doc.cats["ham"]


def test_topics_separate_two_subjects_and_are_cached(blank, tmp_path):
    rng = np.random.default_rng(0)
    subjects = [
        ["soup", "noodles", "rice", "salad", "pasta", "bread"],
        ["screen", "battery", "laptop", "cable", "mouse", "keyboard"],
    ]
    docs = [blank(" ".join(rng.choice(subjects[i % 2], 8))) for i in range(60)]
    topics = fit_topics(docs, [1, 2], passes=10, cache=tmp_path)
    assert sorted(sorted(words[:6]) for words in topics.top_words) == sorted(map(sorted, subjects))
    rows = topics.rows([blank("The SOUP, rice and salad, and one laptop")])
    _, counts = topics.count_topics(rows, np.ones_like(rows), 2)
    assert sorted(counts) == pytest.approx([1, 3], abs=0.05)
    assert fit_topics(docs, [1, 2], passes=10, cache=tmp_path).to_bytes() == topics.to_bytes()
    fit_topics(docs[1:], [1, 2], passes=10, cache=tmp_path)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("name", "limits", "read"),
    [
        ("topic_sentiment", {}, "a b c . d ! e"),
        ("topic_sentiment", {"max_words": 2, "max_sentences": 2}, "a b d !"),
        ("codeswitch_emotion", {"max_words": 3}, "a b c"),
        ("aspect_matrix", {"skip_symbols": True}, "a b c d e"),
    ],
)
def test_only_the_config_cuts_a_text_short(name, limits, read):
    nlp = alone(name, steps=0, **limits)
    doc = nlp("a b c. d! e")
    weights = next(iter(nlp.get_pipe(name).attention(doc).values()))
    assert " ".join(token.text for token in doc if weights[token.i]) == read


def test_stop_words_are_saved(tmp_path):
    (tmp_path / "stop.txt").write_text("The\n這個\n", encoding="utf-8")
    alone("aspect_matrix", steps=0, initialize={"stop_words": str(tmp_path / "stop.txt")}).to_disk(
        tmp_path / "saved"
    )
    nlp = spacy.load(tmp_path / "saved")
    assert nlp.get_pipe("aspect_matrix").attention(nlp("the 这个soup"))["food"] == [0, 0, 1]


@pytest.mark.parametrize("tuned", [False, True])
def test_queries_start_as_the_categories_word_vectors(tuned):
    nlp = spacy.blank("absa")
    for word, vector in {"soup": [1, 0], "面条": [0, 3], "service": [2, 2]}.items():
        nlp.vocab.set_vector(word, np.array(vector, dtype="float32"))
    model = {"tok2vec": {"@architectures": "spacy_absa.WordVectors.v1"}, "tune_queries": tuned}
    pipe = nlp.add_pipe("aspect_matrix", config={"model": model})
    nlp.config["initialize"]["components"]["aspect_matrix"] = {
        "categories": {"food": ["Soup", "麵條", "unknown"]}
    }
    trained(nlp, GOLD["aspect_matrix"], steps=2)
    queries = get_shim(pipe.model).module.queries.detach().numpy()
    assert queries == pytest.approx(np.array([[0.5, 1.5], [2, 2]]), abs=0.02)
    assert (queries.tolist() != [[0.5, 1.5], [2, 2]]) == tuned


def test_tuned_vectors_part_words_that_shared_one(tmp_path):
    nlp = spacy.blank("absa")
    nlp.vocab.set_vector("Great", np.ones(4, dtype="float32"))
    features = {"@architectures": "spacy_absa.WordVectors.v1", "tuned_rows": 100}
    pipe = nlp.add_pipe("topic_sentiment", config={"model": {"tok2vec": features}})
    nlp.config["initialize"]["components"]["topic_sentiment"] = {"topic_counts": []}
    trained(nlp, GOLD["topic_sentiment"], steps=0)
    (start,) = pipe.model.get_ref("tok2vec").predict([nlp.make_doc("Great soup")])
    assert start.tolist() == [[1] * 4, [0] * 4]
    trained(nlp, GOLD["topic_sentiment"]).to_disk(tmp_path)
    assert (
        spacy.load(tmp_path).evaluate(examples(nlp, GOLD["topic_sentiment"]))["sentiment_acc"] == 1
    )


def test_batch_balance_evens_out_each_category_in_each_batch():
    rng = np.random.default_rng(0)
    common_weights = set()
    for _ in range(10):
        truth = np.eye(4, dtype="float32")[rng.choice(4, (32, 20), p=[0.75, 0.15, 0.07, 0.03])]
        truth[0, :5] = 0  # Not labelled.
        records = batch_balance(truth)
        assert records.shape == (32, 20)
        assert not records[0, :5].any()
        for before, after in zip(
            truth.sum(axis=0), (truth * records[:, :, None]).sum(axis=0), strict=True
        ):
            assert after[before > 0] == pytest.approx(before.sum() / (before > 0).sum(), rel=1e-5)
        common_weights.add(records[truth[:, 0, 0] == 1, 0][0])
    assert len(common_weights) > 3  # So they are not fixed class weights.


def test_the_papers_softmax_gives_one_emotion_or_none():
    nlp = alone("codeswitch_emotion", exclusive=True)
    found = [doc._.emotions for doc in nlp.pipe(TEXTS)]
    assert [len(emotions.labels) for emotions in found] == [1, 1, 1, 0]
    assert (found[0].labels, [*found[0].scores]) == (["anger"], ["anger", "fear", "surprise"])


def test_scores_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    gold, guess = rng.integers(4, size=(2, 30, 3))
    answers = [
        ({f"{c}#{k}" for c, k in enumerate(a)}, {f"{c}#{k}": 1 for c, k in enumerate(b)})
        for a, b in zip(guess, gold, strict=True)
    ]
    expected = np.mean([f1_score(gold[:, c], guess[:, c], average="macro") for c in range(3)])
    assert matrix_scores(answers)["matrix_macro_f"] == pytest.approx(expected)


def test_the_two_emotion_formulas():
    gold = [{"a": 1, "b": 1}, {"a": 1, "b": 0}, {"a": 0}]
    scores = emotion_scores(zip([{"a", "b"}, {"b"}, {"b"}], gold, strict=True))
    assert scores["emotion_macro_f"] == pytest.approx(2 / 3)
    assert scores["emotion_f_of_means"] == pytest.approx(3 / 4)


def test_attention_is_drawn_as_text(joint, tmp_path):
    page = spacy_absa.draw_attention(joint[0], "<script>汤 & soup", tmp_path / "page.html")
    assert page._repr_html_() == (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "<script" not in page
    for name in ("words", "sentences", "food", "service", "bilingual", "zh", "en", "&lt;", "汤"):
        assert f">{name}<" in page


def test_the_shipped_pipeline_draws_each_aspect(shipped):
    doc = spacy_absa.make_doc(shipped, "Good soup, bad staff", aspects=["staff"])
    page = spacy_absa.draw_attention(shipped, doc)
    assert page.count("staff (15, 20): ") == 4
    assert doc._.aspect_sentiments is None
    assert len(re.findall(r"staff \(15, 20\): [^<]*</th><td[^>]*>negative, \d+%<", page)) == 4
    assert re.search(r">location</th><td[^>]*>not mentioned<", page)
    assert "<h2>" in page
    assert "against the largest in its row" in page
