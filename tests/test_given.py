import pytest
from helpers import texts
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa import make_doc


def spans(nlp, text, aspects):
    doc = make_doc(nlp, text, aspects=aspects)
    return [(span.text, span.start_char) for span in doc.spans["aspects"]]


def test_string_matches_every_whole_word_in_any_case(blank):
    found = spans(blank, "Lens, lenses and a LENS; 这个lens", ["lens", "tripod"])
    assert found == [("Lens", 0), ("LENS", 19), ("lens", 27)]


def test_aspect_inside_a_token(blank):
    assert spans(blank, "服务员很好", ["服务", (0, 3), [0, 2]]) == [("服务", 0), ("服务员", 0)]


def test_no_aspects_differs_from_none_given(blank):
    assert spans(blank, "Nice lens", []) == []
    assert "aspects" not in make_doc(blank, "Nice lens").spans


@pytest.mark.parametrize("aspect", [(-1, 2), (0, 10), (3, 3), (4, 2), "", " "])
def test_aspect_outside_the_text(blank, aspect):
    with pytest.raises(ValueError, match="not in the text|blank"):
        make_doc(blank, "Nice lens", aspects=[aspect])


@pytest.mark.parametrize("aspects", ["lens", [3], [(1, 2, 3)], [(0.5, 2)], [None]])
def test_aspects_of_the_wrong_type(blank, aspects):
    with pytest.raises(TypeError, match="aspect"):
        make_doc(blank, "Nice lens", aspects=aspects)


@given(texts.filter(bool), st.data())
def test_any_offsets_are_kept_exactly(blank, text, data):
    pair = st.sets(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted).map(tuple)
    offsets = data.draw(st.sets(pair, max_size=4))
    doc = make_doc(blank, text, aspects=offsets)
    assert doc.text == text
    found = [(span.start_char, span.end_char, span.text) for span in doc.spans["aspects"]]
    assert found == [(start, end, text[start:end]) for start, end in sorted(offsets)]


def test_letter_case_never_moves_an_offset(blank):
    assert spans(blank, "İİ 5μm ΟΔΟΣ", ["5µM", "οδος"]) == [("5μm", 3), ("ΟΔΟΣ", 7)]
