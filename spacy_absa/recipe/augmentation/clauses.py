"""New sentences from the training sets' plainest clauses, for constructions that are rare there.

Corpora seldom negate a complaint ("not bad", 不差) or judge two terms at once (屏幕键盘都很好), so
a model trained on them alone reads the opinion word and misses the construction.
"""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import regex

from ...gold.labelled import Aspect, Labelled, Opinion
from ...lang.scripts import HAN, simplify
from .swaps import OPPOSITE

_ENGLISH = regex.compile(
    r" (?P<link>is|was|are|were) (?P<degree>(?:very|really|so|too|quite|extremely) )?"
    r"(?P<opinion>[a-z]{3,})(?=[.,!]|$)"
)
_CHINESE = regex.compile(
    r"(?P<link>)(?P<degree>很|太|非常|有点|比较|特别|超级?|挺|蛮)"
    r"(?P<opinion>[\p{Han}--[不没无了的]]{1,2})[了的]?(?=[，。！,!\s]|$)",
    regex.VERSION1,
)


class Wording(NamedTuple):
    articles: tuple[str, ...]
    conjunctions: tuple[str, ...]
    both: str
    negations: tuple[str, ...]
    agreeing: tuple[str, ...]
    contrasting: tuple[str, ...]
    stop: str


_WORDINGS = {
    "en": Wording(
        articles=("the ", "the ", ""),
        conjunctions=(" and ", " and the ", "/"),
        both=" are ",
        negations=("not {}", "not {}", "never {}", "not {} at all", "not at all {}", "far from {}"),
        agreeing=(" and ", ", ", ", and "),
        contrasting=(" but ", ", but ", ", ", ", though ", " and ", " while "),
        stop=".",
    ),
    "zh": Wording(
        articles=("",),
        conjunctions=("", "", "、", "和", "跟"),
        both="都",
        negations=("不{}", "不{}", "并不{}", "不算{}", "一点都不{}", "一点也不{}", "没有很{}"),
        agreeing=("，", "，", " ", "，而且"),
        contrasting=("，", " ", "，但是", "，就是", "，不过", "但"),
        stop="。",
    ),
}


class Clause(NamedTuple):
    term: str
    link: str
    degree: str
    opinion: str
    polarity: str


class Composer:
    def __init__(self, records: Iterable[Labelled]) -> None:
        self.found: dict[str, dict[str, list[Clause]]] = {}
        for record in records:
            for start, end, polarity in record.aspects or () if record.complete else ():
                text = simplify(record.text)
                language = "zh" if HAN.fullmatch(text, start, end) else "en"
                match = (_CHINESE if language == "zh" else _ENGLISH).match(text, end)
                if match and polarity in OPPOSITE:
                    link, degree, opinion = match.group("link", "degree", "opinion")
                    clause = Clause(text[start:end], link, degree or "", opinion, polarity)
                    self.found.setdefault(language, {}).setdefault(polarity, []).append(clause)

    def compose(self, rng: Random, language: str | None = None) -> Labelled | None:
        """A sentence of one to three clauses, each as likely a complaint as praise."""
        language = language or rng.choice(sorted(_WORDINGS))
        if language not in self.found:
            return None
        return _sentence([*self.found[language].values()], _WORDINGS[language], rng)


def _sentence(stocks: list[list[Clause]], wording: Wording, rng: Random) -> Labelled:
    text, aspects, opinions = "", list[Aspect](), list[Opinion]()
    for _ in range(rng.randint(1, 3)):
        stock = rng.choice(stocks)
        term, link, degree, opinion, polarity = rng.choice(stock)
        # The English corpora leave a word of degree out of an opinion, and the Chinese don't.
        degree, predicate = (degree, opinion) if link else ("", degree + opinion)
        if rng.random() < 0.35:
            degree, polarity = "", OPPOSITE[polarity]
            predicate = rng.choice(wording.negations).format(opinion)
        if aspects:
            agrees = aspects[-1].polarity == polarity
            text += rng.choice(wording.agreeing if agrees else wording.contrasting)
        text += rng.choice(wording.articles)
        terms, link = [term], link and f" {link} "
        if rng.random() < 0.2 and (other := rng.choice(stock).term) != term:
            terms, link = [other, term], wording.both
        for i, name in enumerate(terms):
            text += rng.choice(wording.conjunctions) if i else ""
            aspects.append(Aspect(len(text), len(text) + len(name), polarity))
            text += name
        text += link + degree
        judged = tuple(aspect[:2] for aspect in aspects[-len(terms) :])
        opinions.append(Opinion(len(text), len(text) + len(predicate), polarity, judged))
        text += predicate
    text = text[0].upper() + text[1:] + wording.stop
    return Labelled(text, tuple(aspects), opinions=tuple(opinions))
