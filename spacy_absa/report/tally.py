"""One pass over results, into arrays: reviews, their texts, and the points that those make."""

from array import array
from binascii import a2b_base64
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import count
from tempfile import SpooledTemporaryFile
from typing import Any

import numpy as np
from msgspec import Struct

from ..errors import InputError
from ..files.cells import cell_text, name_key
from ..files.reviews import QUESTION
from ..lang.scripts import fold
from ..layers.themes import VECTOR_WIDTH
from ..records import KIND_OF, KINDS, Count, is_withheld
from .points import NONE, POINT, Points

_KIND_CODES = {kind: code for code, kind in enumerate(KINDS)}
_SIDES = {"negative": ["criticised"], "positive": ["praised"], "mixed": ["criticised", "praised"]}
_TEXTS_IN_MEMORY = 20_000_000
_NO_VECTOR = bytes(VECTOR_WIDTH)


class _Linked(Struct, gc=False):
    start_char: Count
    end_char: Count
    polarity: str


class _Aspect(_Linked, gc=False):
    category: str | None
    opinions: list[_Linked] | None


class _Opinion(_Linked, gc=False):
    category: str | None
    aspects: list[_Linked] | None
    kind: str | None
    theme: str | None
    vector: str | None


class _Category(Struct, gc=False):
    polarity: str


class _Emotions(Struct, gc=False):
    labels: list[str]


# What the report reads of a record's answers. Passing over the scores halves its time.
SHAPES: dict[str, Any] = {
    "aspects": list[_Aspect] | None,
    "opinions": list[_Opinion] | None,
    "categories": dict[str, _Category] | None,
    "emotions": _Emotions | None,
    "language": str | None,
}


def spelling_key(text: str) -> str:
    return " ".join(fold(text).split())


def _numbering() -> dict[Any, int]:
    """Gives each new key the next number."""
    return defaultdict(count().__next__)


class Texts:
    """Texts by number. Many would fill the memory, so they go to a temporary file."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_TEXTS_IN_MEMORY)  # noqa: SIM115
        self.bounds, self.hashes = array("q", [0]), array("q")
        self.longest = 0

    def add(self, text: str) -> None:
        self.bounds.append(self.bounds[-1] + self._file.write(text.encode()))
        self.longest = max(self.longest, len(text))
        self.hashes.append(hash(text.strip()))

    def __getitem__(self, number: int) -> str:
        self._file.seek(start := self.bounds[number])
        return self._file.read(self.bounds[number + 1] - start).decode()

    def __len__(self) -> int:
        return len(self.hashes)

    def __del__(self) -> None:
        self._file.close()


class Cells:
    """One of the user's columns: for each review, the number of its cell's spelling."""

    def __init__(self, name: str) -> None:
        self.name, self.spellings, self._codes = name, _numbering(), array("i")
        self._blank = self.spellings[""]

    def put(self, review: int, cell: Any) -> None:
        if len(self._codes) < review:
            self._codes.extend([self._blank] * (review - len(self._codes)))
        if len(self._codes) == review:
            self._codes.append(self.spellings[cell_text(cell).strip()])

    def codes(self, size: int) -> Any:
        return np.pad(np.asarray(self._codes), (0, size - len(self._codes)))


class Tally:
    """A review is a row with a text that was analysed. In a survey it has one for each question."""

    def __init__(self, is_wanted: Callable[[str], bool], ignored: Collection[str] = ()) -> None:
        """`is_wanted` tells from a column's name whether to keep its cells."""
        self.files: list[str] = []
        self.file_of, self.rows = array("i"), array("q")  # Of each review
        self.texts, self.review_of, self.question_of = Texts(), array("i"), array("i")
        self.questions, self.models = _numbering(), _numbering()
        # The texts of each category and emotion, by section and name.
        self.tags: dict[tuple[str, str], array[int]] = defaultdict(partial(array, "i"))
        self.left_out: Counter[str] = Counter()
        self.columns: dict[str, Cells | None] = {}
        self._is_wanted, self._ignored = is_wanted, {*map(spelling_key, ignored)}
        self._points, self._vectors = array("i"), bytearray()
        self._themes, self._categories = _numbering(), _numbering()
        self._has_themes: bool | None = None
        self._themes[None] = self._categories[None] = NONE

    @property
    def size(self) -> int:
        return len(self.rows)

    def add_file(self, name: str, records: Iterable[Any]) -> None:
        """Records as `read_results` gives them with SHAPES."""
        self.files.append(name)
        row, self._has_themes, self._earlier = None, None, len(self._vectors) // VECTOR_WIDTH
        for record in records:
            text, fields = record["text"] or "", record["fields"]
            if not fields.keys() <= self.columns.keys():
                self._add_columns(fields)
            if why := self._why_left_out(record, text):
                self.left_out[why] += 1
                continue
            if QUESTION not in fields or record["row"] != row:
                self._add_review(row := record["row"], fields)
            self._add_text(record, text)

    def _why_left_out(self, record: Any, text: str) -> str | None:
        if "error" in record:
            return "errors"
        if not text.strip():
            return "textless"
        if is_withheld(record):
            return "foreign"
        return "ignored" if self._ignored and spelling_key(text) in self._ignored else None

    def _add_columns(self, names: Iterable[str]) -> None:
        """Files need not spell a column's name alike."""
        for name in names:
            known = (cells for n, cells in self.columns.items() if name_key(n) == name_key(name))
            self.columns[name] = next(known, Cells(name) if self._is_wanted(name) else None)

    def _add_review(self, row: int, fields: dict[str, Any]) -> None:
        review = len(self.rows)
        for name, cell in fields.items():
            if cells := self.columns[name]:
                cells.put(review, cell)
        self.rows.append(row)
        self.file_of.append(len(self.files) - 1)

    def _add_text(self, record: Any, text: str) -> None:
        number = len(self.review_of)
        self.texts.add(text)
        self.review_of.append(len(self.rows) - 1)
        self.question_of.append(self.questions[cell_text(record["fields"].get(QUESTION))])
        self.models[record.get("model") or ""]
        if record["opinions"]:
            self._add_opinions(number, record["opinions"])
        for term in () if self._has_themes else record["aspects"] or ():
            if all(opinion.polarity != term.polarity for opinion in term.opinions or ()):
                self._add_point(number, term, term, KIND_OF.get(term.polarity), None, None)
        for name, said in (record["categories"] or {}).items():
            for section in _SIDES.get(said.polarity, ()):
                self.tags[section, name].append(number)
        for name in record["emotions"].labels if record["emotions"] else ():
            self.tags["emotion", name].append(number)

    def _add_opinions(self, text: int, opinions: list[_Opinion]) -> None:
        """A term that no opinion judges is a point only in results from before kinds and themes.
        Only an opinion tells which these are, so the terms before a file's first may have to go.
        """
        is_first, self._has_themes = (
            self._has_themes is None,
            bool(opinions[0].theme or opinions[0].vector),
        )
        if is_first and self._has_themes:
            del self._points[self._earlier * len(POINT.names or ()) :]
            del self._vectors[self._earlier * VECTOR_WIDTH :]
        for opinion in opinions:
            for term in opinion.aspects or [opinion]:
                self._add_point(text, opinion, term, opinion.kind, opinion.theme, opinion.vector)

    def _add_point(
        self, text: int, said: Any, term: Any, kind: Any, theme: str | None, vector: str | None
    ) -> None:
        if kind not in _KIND_CODES:
            return
        self._vectors += self._decoded(vector) if vector else _NO_VECTOR
        codes = text, _KIND_CODES[kind], self._themes[theme], self._categories[said.category]
        self._points.extend(
            (*codes, said.start_char, said.end_char, term.start_char, term.end_char)
        )

    def _decoded(self, vector: str) -> bytes:
        try:
            if len(found := a2b_base64(vector)) == VECTOR_WIDTH:
                return found
        except ValueError:
            pass
        raise InputError(
            f"Row {self.rows[-1]} of {self.files[-1]} has a damaged vector, {vector!r:.30}. Remove "
            "that record, or analyse the reviews again."
        )

    def points(self) -> Points:
        """Once every file is added."""
        table = np.frombuffer(self._points, POINT)
        vectors = np.frombuffer(self._vectors, np.int8).reshape(-1, VECTOR_WIDTH)
        names = ([name for name in n if name is not None] for n in (self._themes, self._categories))
        return Points(table, vectors, self.texts.__getitem__, *names)
