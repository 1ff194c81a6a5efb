"""What Prodigy's `db-out` writes. Its offsets count Unicode code points."""

from collections.abc import Iterator, Sequence

from ..files.cells import name_key
from .entries import Entry, Quoted, Remarks
from .regions import WHOLE_TEXT, Json, Relation, naming_faults, region_entries, text_at


def is_prodigy(task: Json) -> bool:
    spans = task["spans"] if isinstance(task.get("spans"), list) else ()
    labelled = any(isinstance(span, dict) and "label" in span for span in spans)
    return labelled or ("_task_hash" in task and "answer" in task)


def read_prodigy(tasks: Sequence[tuple[str, Json]], remarks: Remarks) -> Iterator[Entry]:
    for where, task in tasks:
        if name_key(str(task.get("answer", "accept"))) == "accept":
            with naming_faults(where, remarks):
                yield from _read_task(where, task, remarks)
        else:
            remarks.note(where, "Left out, as it was not accepted")


def _read_task(where: str, task: Json, remarks: Remarks) -> Iterator[Entry]:
    tags: dict[Quoted, list[str]] = {}

    def region(span: Json) -> Quoted:
        found = Quoted(str(span.get("text") or ""), int(span["start"]), int(span["end"]))
        found = next((known for known in tags if known[1:] == found[1:]), found)
        known = tags.setdefault(found, [])
        if span.get("label") and str(span["label"]) not in known:
            known.append(str(span["label"]))
        return found

    for span in task.get("spans") or ():
        region(span)
    relations = [
        Relation({region(each["head_span"]), region(each["child_span"])}, [str(each.get("label"))])
        for each in task.get("relations") or ()
    ]
    # A choice that is asked about one highlighted span is that span's.
    if chosen := [*map(str, task.get("accept") or ())]:
        if len(tags) == 1 and task.get("_view_id", "choice") == "choice":
            next(iter(tags.values())).extend(chosen)
        else:
            remarks.note(where, WHOLE_TEXT)
    yield from region_entries(where, text_at(task, "text"), tags, relations)
