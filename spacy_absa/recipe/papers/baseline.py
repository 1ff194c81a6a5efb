"""A linear model on TF-IDF, for comparison on the same splits."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from spacy.tokens import Doc

from ...errors import import_extra
from ...lang.scripts import HAN, fold
from ...pipeline.aspect_matrix import category_of
from ...pipeline.cat_scorers import Answer, Question, class_scores, emotion_scores, matrix_scores
from ...results import ASPECTS

Item = tuple[list[str], dict[str, float]]
REACH = 4
# The inverse strengths of regularisation, of which the dev split chooses one.
STRENGTHS = (0.1, 0.3, 1.0, 3.0)

# For each component, the choice that a label belongs to, and the scores.
TASKS: dict[str, tuple[Question, Callable[[list[Answer]], dict[str, Any]]]] = {
    "topic_sentiment": (lambda label: "", lambda answers: class_scores(answers, "sentiment")),
    "aspect_matrix": (category_of, matrix_scores),
    "codeswitch_emotion": (str, emotion_scores),
    "mwgat_aspect": (lambda label: "", lambda answers: class_scores(answers, "polarity")),
}


def run_baseline(
    component: str, metric: str, train: Sequence[Doc], dev: Sequence[Doc], test: Sequence[Doc]
) -> tuple[dict[str, Any], list[Answer]]:
    """The scores and answers on `test` of the class-balanced SVM that has the best dev metric."""
    import_extra("sklearn", extra="papers")
    from sklearn.dummy import DummyClassifier
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    question, score = TASKS[component]
    features, gold = zip(*_items(train), strict=True)
    vectorizer = TfidfVectorizer(analyzer=list, min_df=2, sublinear_tf=True)
    matrix = vectorizer.fit_transform(features)
    chosen = [{question(label): label for label in cats if cats[label]} for cats in gold]
    questions = sorted({question(label) for cats in gold for label in cats})
    columns = [[labels.get(asked, "") for labels in chosen] for asked in questions]

    def fit(strength: float) -> list[Any]:
        svm = partial(LinearSVC, C=strength, class_weight="balanced", random_state=0)
        return [(svm if len({*y}) > 1 else DummyClassifier)().fit(matrix, y) for y in columns]

    def answer(models: list[Any], docs: Sequence[Doc]) -> list[Answer]:
        features, gold = zip(*_items(docs), strict=True)
        vectors = vectorizer.transform(features)
        guesses = zip(*(model.predict(vectors).tolist() for model in models), strict=True)
        return [({*labels} - {""}, cats) for labels, cats in zip(guesses, gold, strict=True)]

    best = max(map(fit, STRENGTHS), key=lambda models: score(answer(models, dev))[metric])
    answers = answer(best, test)
    return score(answers), answers


def _items(docs: Sequence[Doc]) -> list[Item]:
    """Each text with its cats, or else each aspect with its text and the words near it."""
    items: list[Item] = []
    for doc in docs:
        words = [fold(token.text) for token in doc if not token.is_space]
        grams = words + [f"{a} {b}" for a, b in zip(words, words[1:], strict=False)]
        grams += [f"char {char}" for word in words if HAN.match(word) for char in word]
        if doc.cats:
            items.append((grams, doc.cats))
        for span in doc.spans.get(ASPECTS, ()):
            near = doc[max(span.start - REACH, 0) : span.end + REACH]
            if span.label:
                items.append((grams + [f"near {fold(t.text)}" for t in near], {span.label_: 1.0}))
    return items
