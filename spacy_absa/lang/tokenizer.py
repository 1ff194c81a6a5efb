"""One tokenizer for Simplified, Traditional, English and mixed text."""

import warnings
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate, pairwise
from operator import add
from pathlib import Path
from typing import Any

import regex
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from ..records import SURROGATE
from ..storage import remember_text
from .attributes import register_language
from .markup import shown, source_offsets
from .scripts import HAN, simplify
from .segmenters import SEGMENTERS, Segmenter, load_segmenter, read_pkuseg_model
from .word_lists import read_word_list

# spaCy's own Tokenizer takes quadratic time on a run of punctuation. Here every alternative either
# consumes what it scans or scans a bounded length. Clitics follow Universal Dependencies.
_TOKEN = regex.compile(
    r"""
    (?(DEFINE) (?<letter> [[\p{L}\p{Nd}]--[\p{Han}\p{Hiragana}\p{Katakana}]] ) )
    (?<token>
        (?<han> \p{Han}+ )
      | \s+
      | (?i: https?:// | www\. ) [!-~]* [A-Za-z0-9/=]
      | [A-Za-z0-9._+\-]{1,64}+ @ [A-Za-z0-9\-]{1,63}+ (?: \. [A-Za-z0-9\-]{1,63}+ )+
      | (?: [A-Za-z]\. ){2,6} (?! [A-Za-z] )
      | (?: Mrs? | Ms | Dr | St | Jr | Inc | vs ) \.
      | [A-Za-z]{2,6}? (?= [nN]['’][tT] (?! [A-Za-z] ) )
      | (?<= [\p{Latin}\d] ) (?i: n['’]t | ['’] (?: [smd] | re | ve | ll ) ) (?! [A-Za-z] )
      | \d \ufe0f? \u20e3
      | (?: [DdLlOo] ['’] (?= \p{Latin}{3} ) )?
        (?&letter) (?: [A-Za-z]++ | (?&letter) | \p{M} | (?<= \d ) [.,:．] (?= \d ) )*+
      | [:;] -? [()] | [.!?]+ | …+ | -+ | —+ | \*+ | =+ | _+ | ~+ | \#+
      | \p{Regional_Indicator}{2}
      | (?s: . ) (?: [[\p{M}\p{Emoji_Modifier}]--\p{Han}] | \u200d \p{Extended_Pictographic} )*+
    )
    (?<space> \x20 )?
    """,
    regex.VERBOSE | regex.VERSION1,
)


class MixedTokenizer:
    """Cuts Han characters with a segmenter, and everything else by rule."""

    def __init__(self, vocab: Vocab, segmenter: str = "rjieba") -> None:
        if segmenter not in SEGMENTERS:
            raise ValueError(f"Unknown segmenter {segmenter!r}. Choose one of {SEGMENTERS}.")
        register_language()
        self.vocab = vocab
        self.segmenter = segmenter
        self._words: set[str] = set()
        self._word_lengths: list[int] = []
        self._pkuseg_files: dict[str, bytes] = {}

    def __call__(self, text: str) -> Doc:
        if surrogate := SURROGATE.search(text):
            raise ValueError(
                f"The text has a lone surrogate, {surrogate[0]!r}, at character "
                f"{surrogate.start()}, so it is not valid Unicode. It was probably cut in the "
                "middle of an emoji or read with the wrong encoding."
            )
        words: list[str] = []
        spaces: list[bool] = []
        plain = shown(text)
        for _, token, han, space in _TOKEN.findall(plain):
            if han:
                words.extend(self._cut(han))
                spaces.extend([False] * (len(words) - len(spaces) - 1))
            else:
                words.append(token)
            spaces.append(bool(space))
        if plain != text:
            offsets, lengths = source_offsets(text), map(add, map(len, words), spaces)
            starts = zip(accumulate(lengths, initial=0), words, strict=False)
            words = [text[offsets[i] : offsets[i + len(word)]] for i, word in starts]
        return remember_text(Doc(self.vocab, words=words, spaces=spaces), str(text))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Any]] | None = None,
        *,
        nlp: Language | None = None,
        user_dictionary: str | Path | None = None,
        pkuseg_model: str | Path | None = None,
    ) -> None:
        """Read a user dictionary in jieba's format, and a pkuseg model. Both are then saved."""
        if user_dictionary is not None:
            self.add_words(read_word_list(Path(user_dictionary)))
        if pkuseg_model is not None:
            self._pkuseg_files = read_pkuseg_model(Path(pkuseg_model))
            self.__dict__.pop("_segment", None)

    def add_words(self, words: Iterable[str]) -> None:
        """Keep these Chinese words whole, in either script and with any segmenter."""
        if isinstance(words, str):
            raise TypeError(f"Expected a list of words, but got the string {words!r}.")
        new = {simplify(word) for word in words}
        others = sorted(word for word in new if not HAN.fullmatch(word))
        if others:
            warnings.warn(
                f"Left out {len(others)} dictionary words that are not all Han characters, such "
                f"as {others[:3]}: a token never joins Han characters to anything else.",
                stacklevel=2,
            )
        self._words |= new.difference(others)
        self._word_lengths = sorted({len(word) for word in self._words}, reverse=True)

    @cached_property
    def _segment(self) -> Segmenter:
        return load_segmenter(self.segmenter, self._pkuseg_files)

    def _cut(self, run: str) -> list[str]:
        """Cut the Simplified form, which the dictionaries know, and return the original's words."""
        simplified = simplify(run)
        cuts = list(accumulate(map(len, self._segment(simplified)), initial=0))
        if self._words:
            cuts = sorted(self._keep_words_whole(simplified, set(cuts)))
        return [run[start:end] for start, end in pairwise(cuts)]

    def _keep_words_whole(self, run: str, cuts: set[int]) -> set[int]:
        start = 0
        while start < len(run):
            for end in (start + n for n in self._word_lengths if start + n <= len(run)):
                # A short word often spans two others by chance, as 和服 does in 菜品和服务.
                if run[start:end] in self._words and (end - start > 2 or {start, end} <= cuts):
                    cuts.difference_update(range(start, end))
                    cuts.update((start, end))
                    start = end
                    break
            else:
                start += 1
        return cuts

    def to_bytes(self, **kwargs: Any) -> bytes:
        return srsly.msgpack_dumps({"words": sorted(self._words), "pkuseg": self._pkuseg_files})

    def from_bytes(self, data: bytes, **kwargs: Any) -> "MixedTokenizer":
        saved = srsly.msgpack_loads(data)
        self._words = set()
        self.add_words(saved["words"])
        self._pkuseg_files = saved["pkuseg"]
        self.__dict__.pop("_segment", None)
        return self

    def to_disk(self, path: str | Path, **kwargs: Any) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **kwargs: Any) -> "MixedTokenizer":
        return self.from_bytes(Path(path).read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        # Segmenters cannot be sent to a worker process, which builds its own.
        return type(self), (self.vocab, self.segmenter), self.to_bytes()

    def __setstate__(self, data: bytes) -> None:
        self.from_bytes(data)


@registry.tokenizers("spacy_absa.Tokenizer.v1")
def create_tokenizer(segmenter: str = "rjieba") -> Callable[[Language], MixedTokenizer]:
    return lambda nlp: MixedTokenizer(nlp.vocab, segmenter)
