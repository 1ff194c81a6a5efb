"""The `absa` language: Chinese, English, and any mix of the two."""

from spacy.language import BaseDefaults, Language
from spacy.util import load_config_from_str, registry

from .tokenizer import MixedTokenizer

DEFAULT_CONFIG = """
[nlp]

[nlp.tokenizer]
@tokenizers = "spacy_absa.Tokenizer.v1"
segmenter = "rjieba"
"""


class AbsaDefaults(BaseDefaults):
    config = load_config_from_str(DEFAULT_CONFIG)


@registry.languages("absa")
class Absa(Language):
    lang = "absa"
    Defaults = AbsaDefaults


__all__ = ["Absa", "MixedTokenizer"]
