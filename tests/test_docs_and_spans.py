"""Results through what spaCy users do with a Doc: slice, copy, join, retokenize and serialise."""

import dataclasses
import json
import pickle
import zipfile
from typing import Any, get_args

import pytest
import spacy
from helpers import everything, verdicts
from pydantic import TypeAdapter
from spacy.tokens import Doc, DocBin, Span

import spacy_absa
from spacy_absa import make_doc
from spacy_absa.results import POLARITIES, plain

TEXT = "The pizza was tasty. The waiter was rude. 电池太差了"
BRANDS = "I love Acme Corp but Zeta is terrible."


def test_a_sentence_has_its_own_results(shipped):
    doc = shipped(TEXT)
    assert [verdicts(sentence) for sentence in doc.sents] == [
        [("pizza", "positive")],
        [("waiter", "negative")],
        [("电池", "negative")],
    ]
    assert [opinion.text for opinion in doc[5:10]._.opinions] == ["rude"]


def test_any_span_has_the_docs_results_that_lie_inside_it(shipped):
    doc = shipped("The battery life and screen are great and bright, but it broke. 电池太差了")
    for span in (doc[i:j] for j in range(len(doc) + 1) for i in range(j + 1)):
        for name in ("aspect_sentiments", "opinions"):
            inside = [r for r in doc._.get(name) if span.start <= r.span.start < r.span.end <= span.end]  # fmt: skip
            assert span._.get(name) == inside
    (screen,) = doc[4:5]._.aspect_sentiments
    assert screen.opinions
    assert screen.opinions == doc._.aspect_sentiments[1].opinions


def test_a_span_of_a_doc_that_was_not_analysed_has_none(shipped):
    span = shipped.make_doc(TEXT)[:3]
    assert (span._.aspect_sentiments, span._.opinions) == (None, None)


def test_a_part_copied_as_a_doc_has_no_results_until_it_is_analysed(shipped):
    doc = shipped(make_doc(shipped, TEXT, categories={"staff": ["waiter"]}))
    before = everything(doc)
    assert everything(doc[:].as_doc(copy_user_data=True)) == before
    for sentence in doc.sents:
        part = sentence.as_doc(copy_user_data=True)
        assert {*everything(part).values(), part[:]._.opinions} == {None}
        part = shipped(part, disable=["topic_sentiment"])
        assert verdicts(part) == verdicts(sentence)
        assert (part._.sentiment, [*part._.aspect_matrix]) == (None, ["staff"])
    assert everything(doc) == before


def test_a_part_of_a_doc_that_an_earlier_release_saved_has_no_results(root, shipped):
    saved = zipfile.ZipFile(root / "tests/stored/format1.zip").read("docs.spacy")
    doc = next(d for d in DocBin().from_bytes(saved).get_docs(shipped.vocab) if verdicts(d))
    assert {*everything(doc[1:].as_doc(copy_user_data=True)).values()} == {None}
    before = everything(doc)
    shipped.get_pipe("codeswitch_emotion")(shipped.get_pipe("encoder")(doc))
    assert everything(doc) | {"emotions": None} == before | {"emotions": None}


def test_joined_docs_keep_their_spans_and_have_no_results(shipped):
    with pytest.warns(UserWarning, match="W102"):
        doc = Doc.from_docs([shipped("Great soup."), shipped("Rude staff.")])
    assert {*everything(doc).values()} == {None}
    spans = [(span.text, span.label_) for span in doc.spans["aspects"]]
    assert spans == verdicts(shipped(doc)) == [("soup", "positive"), ("staff", "negative")]


def test_results_stay_right_after_retokenizing(shipped):
    doc = shipped(TEXT)
    before = everything(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[4:6])
        retokenizer.split(doc[1], ["piz", "za"], heads=[(doc[1], 1), doc[3]])
    assert everything(doc) == before
    assert [aspect.span.text for aspect in doc._.aspect_sentiments] == ["pizza", "waiter", "电池"]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert [(a.text, a.span.text) for a in doc[:1]._.aspect_sentiments] == [("pizza", "The pizza")]


def test_given_aspects_are_the_ones_judged_after_retokenizing(shipped):
    doc = make_doc(shipped, BRANDS, aspects=["Zeta", "terrible."])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    assert [aspect.text for aspect in shipped(doc)._.aspect_sentiments] == ["Zeta", "terrible."]


def brand_finder(**settings):
    nlp = spacy.blank("en")
    patterns = [{"label": "BRAND", "pattern": n, "id": n[:4]} for n in ("Acme Corp", "Zeta")]
    nlp.add_pipe("span_ruler", config=settings).add_patterns(patterns)
    return nlp


def test_entities_as_aspects_keep_their_labels(shipped):
    ents = brand_finder(annotate_ents=True)(BRANDS).ents
    doc = shipped(make_doc(shipped, BRANDS, aspects=iter(["zeta", *ents, "I"])))
    (doc,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(shipped.vocab)  # fmt: skip
    me, *brands = doc._.aspect_sentiments
    assert verdicts(doc)[1:] == [("Acme Corp", "positive"), ("Zeta", "negative")]
    assert [(brand.label, brand.span.label_) for brand in brands] == [("BRAND", "BRAND")] * 2
    assert [(s.label_, s.id_) for s in doc.spans["aspects"]][1:] == [("BRAND", "Acme"), ("BRAND", "Zeta")]  # fmt: skip
    assert (me.label, me.span.label_) == (None, me.polarity)


def test_a_span_of_another_text_is_refused(shipped):
    with pytest.raises(ValueError, match="'Zeta' is not in the text"):
        make_doc(shipped, TEXT, aspects=[Span(shipped.make_doc(BRANDS), 5, 6)])


def test_components_are_sourced_into_another_pipeline(tmp_path):
    nlp, source = brand_finder(spans_key="aspects"), spacy.load("absa_zh_en")
    for name in ("encoder", "parser", "mwgat_aspect", "aspect_matrix", "release_tensors"):
        nlp.add_pipe(name, source=source)
    nlp.to_disk(tmp_path)
    for each in (nlp, spacy.load(tmp_path)):
        assert verdicts(each(BRANDS)) == [("Acme Corp", "positive"), ("Zeta", "negative")]


def test_every_result_serialises_as_its_dict(shipped):
    doc = shipped("The hotel room was great but the waiter was rude.")
    answers = {name: doc._.get(name) for name in everything(doc)}
    each = [*doc._.aspect_sentiments, *doc._.opinions, *doc._.aspect_matrix.values()]
    each += [doc._.sentiment, doc._.emotions, *doc._.topics]
    assert len({*map(type, each)}) == 6
    for result in each:  # FastAPI's ways, without a return type and with one.
        as_dict = dataclasses.asdict if dataclasses.is_dataclass(result) else dict
        assert as_dict(result) == result.to_dict()
        assert TypeAdapter(type(result)).dump_python(result, mode="json") == result.to_dict()
    assert json.loads(TypeAdapter(dict[str, Any]).dump_json(answers)) == plain(answers)


def test_results_compare_print_and_pickle_by_their_values(shipped):
    pizza, waiter, _ = shipped(TEXT)._.aspect_sentiments
    assert pizza == shipped(TEXT)._.aspect_sentiments[0] == pickle.loads(pickle.dumps(pizza))
    assert pizza != waiter
    assert repr(pizza).startswith("AspectSentiment(text='pizza', start_char=4")
    with pytest.raises(AttributeError):
        pizza.polarity = "negative"


def test_a_record_validates_with_any_labels(shipped):
    (record,) = spacy_absa.analyze(shipped, [TEXT])
    record["aspects"][0]["polarity"] = record["sentiment"]["polarity"] = "buy"
    assert TypeAdapter(spacy_absa.Record).validate_python(record) == record
    assert get_args(spacy_absa.Polarity) == POLARITIES == shipped.get_pipe("mwgat_aspect").labels
    assert {*get_args(spacy_absa.CategoryPolarity)} == {*shipped.get_pipe("aspect_matrix").classes}


def test_several_docs_are_drawn_in_order(shipped):
    page = spacy_absa.draw_aspects(shipped.pipe(["Great soup", "Rude staff <img src=x>"]))
    assert page._repr_html_().index("<b>soup") < page.index("<b>staff")
    assert (page.count("<div"), "<img" in page) == (2, False)
    with pytest.raises(TypeError, match="'Great soup'"):
        spacy_absa.draw_aspects("Great soup")
