"""The heads, as the config names them. docs/components.md explains their settings."""

from collections.abc import Sequence

from spacy.util import registry
from thinc.api import Model

from ..layers.lcnn import AttnBiLCNN
from ..layers.links import OpinionLinks
from ..layers.multilingual import MultilingualAttention
from ..layers.mwgat import MWGAT
from ..layers.spans import SpanScorer
from ..layers.syntax import SyntaxProbe
from ..layers.thahnn import THAHNN
from ..layers.themes import OpinionThemes
from .head import HeadModel, build_head

Parts = dict[str, str] | None


@registry.architectures("spacy_absa.SpanScorer.v1")
def build_span_scorer(
    tok2vec: Model,
    *,
    width: int = 96,
    max_length: int = 10,
    lr_scale: float = 1.0,
    replace: Parts = None,
) -> HeadModel:
    return build_head(SpanScorer, **locals(), labelled=False)


@registry.architectures("spacy_absa.OpinionLinks.v1")
def build_opinion_links(
    tok2vec: Model, *, width: int = 64, lr_scale: float = 1.0, replace: Parts = None
) -> HeadModel:
    return build_head(OpinionLinks, **locals(), labelled=False)


@registry.architectures("spacy_absa.SyntaxProbe.v1")
def build_syntax_probe(tok2vec: Model, *, width: int = 96, lr_scale: float = 1.0) -> HeadModel:
    return build_head(SyntaxProbe, **locals())


@registry.architectures("spacy_absa.MWGAT.v1")
def build_mwgat(
    tok2vec: Model,
    *,
    width: int = 128,
    heads: int = 4,
    depth: int = 2,
    windows: Sequence[int] = (5, 3),
    reach: int = 24,
    lr_scale: float = 1.0,
    replace: Parts = None,
) -> HeadModel:
    return build_head(MWGAT, **locals())


@registry.architectures("spacy_absa.THAHNN.v1")
def build_thahnn(
    tok2vec: Model,
    *,
    filters: int = 32,
    kernels: Sequence[int] = (4, 5, 6),
    hidden: int = 50,
    lr_scale: float = 1.0,
    replace: Parts = None,
) -> HeadModel:
    return build_head(THAHNN, **locals())


@registry.architectures("spacy_absa.AttnBiLCNN.v1")
def build_attn_bi_lcnn(
    tok2vec: Model,
    *,
    hidden: int = 64,
    filters: int = 128,
    kernels: Sequence[int] = (3,),
    tune_queries: bool = True,
    match_width: int = 0,
    lr_scale: float = 1.0,
    replace: Parts = None,
) -> HeadModel:
    return build_head(AttnBiLCNN, **locals())


@registry.architectures("spacy_absa.MultilingualAttention.v1")
def build_multilingual_attention(
    tok2vec: Model,
    *,
    hidden: int = 64,
    attentions: Sequence[str] = ("bilingual", "zh", "en"),
    lr_scale: float = 1.0,
    replace: Parts = None,
) -> HeadModel:
    return build_head(MultilingualAttention, **locals())


@registry.architectures("spacy_absa.OpinionThemes.v1")
def build_opinion_themes(
    tok2vec: Model, *, hidden: int = 256, lr_scale: float = 1.0, replace: Parts = None
) -> HeadModel:
    return build_head(OpinionThemes, **locals(), labelled=False)
