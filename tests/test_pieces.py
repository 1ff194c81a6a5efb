import numpy as np
from helpers import texts
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa.models.pieces import START_ID, Pieces
from spacy_absa.models.windows import cut_windows, make_chunks
from spacy_absa.recipe.distillation.pretrained import choose_pieces

PIECES = Pieces.of_characters(["服务很好", "az9"])


@given(st.integers(1, 2000), st.integers(1, 200))
def test_windows_keep_each_piece_once(length, size):
    windows = list(cut_windows(7, length, size))
    assert [i for w in windows for i in range(w.keep_start, w.keep_end)] == [*range(7, 7 + length)]
    assert all(w.length <= size for w in windows)
    assert all(7 <= w.start <= w.keep_start < w.keep_end <= w.start + w.length for w in windows)
    assert (len(windows) == 1) == (length <= size)


@given(st.lists(texts, min_size=1, max_size=5))
def test_every_piece_of_every_token_reaches_the_encoder(blank, texts):
    docs = [blank(text) for text in texts]
    seen = [[] for _ in range(sum(map(len, docs)))]
    for chunk in make_chunks(PIECES.of_docs(docs), window=16, max_pieces=40):
        assert sum(count * length for count, length in chunk.runs) == len(chunk.ids)
        assert np.all(chunk.ids[chunk.positions == 0] == START_ID)
        for token, piece in zip(chunk.tokens, chunk.ids[chunk.rows], strict=True):
            seen[token].append(piece)
    assert all(seen)
    assert [*map(sorted, seen)] == [sorted(PIECES.of_word(t.text)) for doc in docs for t in doc]


def test_pruned_vocabulary_keeps_han_emoji_and_used_pieces():
    names = ["▁Pizza", "▁pizza", "▁Rare", "▁und", "▁spare", "電", "电", "龘", "😀", "привет"]
    vocabulary = [("<s>", 0), ("<unk>", 0), *((name, -1.0 - i) for i, name in enumerate(names))]
    pieces, rows = choose_pieces(vocabulary, ["PIZZA", "rare"], size=8)
    kept = {piece: vocabulary[row][0] for (piece, _), row in zip(pieces.entries, rows, strict=True)}
    assert kept.pop("▁rare") == "▁Rare"
    assert kept == {name: name for name in ["<s>", "<unk>", "▁pizza", "▁und", "电", "龘", "😀"]}
    assert pieces.of_word("電") == pieces.of_word("电")
