"""A team's categories and themes, beside those that a pipeline has."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace
from spacy.language import Language

from ..files.cells import listing, name_key
from ..gold.labelled import Labelled, Opinion
from ..pipeline import AspectMatrix, ThemeClassifier
from ..records import KIND_OF
from ..results import best_label


class _Names:
    """Spells each name in one way: the pipeline's own, where it has it in either language."""

    def __init__(self, chinese_names: Iterable[tuple[str, str]]) -> None:
        pairs = [*chinese_names]
        self._spellings = {name_key(pair[i]): pair[0] for i in (1, 0) for pair in pairs}
        self.new: list[str] = []

    def __call__(self, name: str) -> str:
        if name and name_key(name) not in self._spellings:
            self._spellings[name_key(name)] = name
            self.new.append(name)
        return name and self._spellings[name_key(name)]


def with_known_names(
    nlp: Language, records: Sequence[Labelled], fate: str, tell: Callable[[str], None]
) -> list[Labelled]:
    """`fate` says what becomes of the names that the pipeline lacks.

    A theme of another kind than its opinion's is a cell that was not corrected with the rest.
    """
    matrices = [head for _, head in nlp.pipeline if isinstance(head, AspectMatrix)]
    known = [
        t for _, head in nlp.pipeline if isinstance(head, ThemeClassifier) for t in head.themes
    ]
    names = {
        "category": _Names(pair for matrix in matrices for pair in matrix.chinese_names.items()),
        "theme": _Names(theme[:2] for theme in known),
    }
    taken, fitting = {t.name for t in known}, {(t.name, t.kind) for t in known}
    stale: list[str] = []

    def spelled(opinion: Opinion) -> Opinion:
        point = {**(opinion.point or {})}
        if not known:
            point.pop("theme", None)
        for part in names.keys() & point.keys():
            point[part] = {names[part](name): chance for name, chance in point[part].items()}
        kind = best_label(point["kind"]) if "kind" in point else KIND_OF.get(opinion.polarity)
        if misfits := [
            t for t in point.get("theme", ()) if t in taken and (t, kind) not in fitting
        ]:
            stale.extend(misfits)
            del point["theme"]
        return opinion._replace(point=point or None)

    found = [
        replace(
            record,
            mentions=(
                *(m._replace(category=names["category"](m.category)) for m in record.mentions),
            ),
            opinions=record.opinions and (*map(spelled, record.opinions),),
        )
        for record in records
    ]
    if not known and any("theme" in (o.point or ()) for r in records for o in r.opinions or ()):
        tell("The pipeline has no opinion_themes, so the themes are left out.")
    if stale:
        tell(f"Themes left out, as they are of another kind than their opinion: {some_of(stale)}")
    for plural, some in zip(("Categories", "Themes"), names.values(), strict=True):
        if some.new:
            tell(f"{plural} that the pipeline lacks, which {fate}: {some_of(some.new)}")
    return found


def some_of(names: Iterable[str]) -> str:
    names = [*dict.fromkeys(names)]
    return listing(names[:10]) + (f" and {len(names) - 10:,} more." if names[10:] else ".")
