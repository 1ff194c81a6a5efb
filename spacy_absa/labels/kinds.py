"""An opinion's kind, theme and category, as people label them."""

from collections.abc import Sequence
from operator import attrgetter
from statistics import mode

from msgspec.structs import replace

from ..gold.labelled import PARTS, Labelled, Opinion
from ..gold.locate import Label
from ..lang.scripts import fold
from ..records import KIND_OF

_SPELLINGS = {
    "complaint": "complaint complaints 投诉 抱怨 不满",
    "praise": "praise 表扬 称赞 好评",
    "request": "request requests 建议 请求 需求",
    "lukewarm": "lukewarm 一般",
}
_NAMED = {word: kind for kind, words in _SPELLINGS.items() for word in words.split()}
_POLARITIES: dict[str, str] = {kind: polarity for polarity, kind in KIND_OF.items()}


def named_kind(spelling: str) -> str:
    """Empty if it is no kind."""
    return _NAMED.get(fold(spelling).strip(), "")


def polarity_for(kind: str, said: str = "") -> str:
    """A request is negative if it is said to be, and never positive."""
    return _POLARITIES.get(kind) or ("negative" if said == "negative" else "neutral")


def with_points(record: Labelled, labels: Sequence[Label]) -> Labelled:
    """Where an opinion's labels differ, as they may for two terms, the commonest is its own."""

    def filled(opinion: Opinion) -> Opinion:
        own = [label for label in labels if label.opinion == opinion[:2]]
        given = {part: [*filter(None, map(attrgetter(part), own))] for part in PARTS}
        if len({*given["kind"]}) == 1:
            opinion = opinion._replace(polarity=polarity_for(given["kind"][0], opinion.polarity))
        elif given["kind"]:  # "Small" may praise one term and fault another.
            given |= {"kind": [], "theme": []}
        point = {part: {mode(names): 1.0} for part, names in given.items() if names}
        return opinion._replace(point=point or None)

    return replace(record, opinions=record.opinions and (*map(filled, record.opinions),))
