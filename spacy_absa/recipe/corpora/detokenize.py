"""Making tokenised corpora look like the text that people write."""

import regex

from ...gold.labelled import Labelled
from ...lang.scripts import SPACE_IN_CHINESE

_TREEBANK_MARKS = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"', "`": "'"}
_TREEBANK_MARK = regex.compile("|".join(_TREEBANK_MARKS))
_CLITIC = r"(?:[stmd]|re|ve|ll)\b"
_ADDED_SPACE = regex.compile(
    rf"""
      (?<= \d\x20[.:] ) \x20 (?= \d )
    | (?<= [(\[$/] ) \x20
    | \x20 (?= [.,!?;:%)\]/] )
    | \x20 (?= n\x20?['’]\x20?t\b | ['’]\x20?{_CLITIC} )
    | (?<= \w\x20?['’] ) \x20 (?= {_CLITIC} )
    | {SPACE_IN_CHINESE.pattern}
    """,
    regex.VERBOSE | regex.IGNORECASE,
)


def detokenize(record: Labelled) -> Labelled:
    marks = [
        (m.start(), m.end(), _TREEBANK_MARKS[m[0]]) for m in _TREEBANK_MARK.finditer(record.text)
    ]
    record = record.edited(marks)
    return record.edited([(m.start(), m.end(), "") for m in _ADDED_SPACE.finditer(record.text)])
