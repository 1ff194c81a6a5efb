"""Label Studio's exports: JSON, JSON-MIN and CSV. Its offsets count Unicode code points."""

from collections.abc import Iterator, Sequence

from ..files.cells import listing, name_key
from ..files.reviews import TEXT_NAMES
from .entries import Entry, Quoted, Remarks
from .regions import UNFINISHED, WHOLE_TEXT, Json, Relation, region_entries


def is_label_studio(task: Json) -> bool:
    return isinstance(task.get("data"), dict) and "annotations" in task or bool(_regions(task))


def read_label_studio(tasks: Sequence[tuple[str, Json]], remarks: Remarks) -> Iterator[Entry]:
    """Predictions and cancelled annotations are no one's labels."""
    for place, task in tasks:
        where = f"Task {task['id']}" if "id" in task else place
        if not isinstance(task.get("data"), dict):
            yield from read_short_task(where, task, remarks)
            continue
        done = [each for each in task.get("annotations", ()) if not each.get("was_cancelled")]
        if not done:
            remarks.note(where, UNFINISHED)
        for annotation in [each for each in done if each.get("ground_truth")] or done:
            yield from _read_results(where, task["data"], annotation["result"], remarks)


def read_short_task(where: str, task: Json, remarks: Remarks) -> Iterator[Entry]:
    """The short formats list each control's regions under its name, and have no relations."""
    done = any(cell for name, cell in task.items() if name_key(name) == "annotationid")
    if (regions := _regions(task)) or done:
        yield from _read_results(where, task, [{"value": value} for value in regions], remarks)
    else:
        remarks.note(where, UNFINISHED)


def _regions(task: Json) -> list[Json]:
    lists = (value for value in task.values() if isinstance(value, list))
    return [each for some in lists for each in some if isinstance(each, dict) and "end" in each]


def _read_results(where: str, data: Json, results: list[Json], remarks: Remarks) -> Iterator[Entry]:
    # A region has a result for its label, and one for each choice that was made about it.
    tags: dict[Quoted, list[str]] = {}
    region_of: dict[str, Quoted] = {}
    for result in results:
        value = result.get("value", {})
        if "start" in value:
            words = value.get("text") if isinstance(value.get("text"), str) else ""
            region = Quoted(words.replace("\\n", "\n"), int(value["start"]), int(value["end"]))
            region = next((known for known in tags if known[1:] == region[1:]), region)
            tags.setdefault(region, []).extend(value.get("labels", value.get("choices", ())))
            region_of[result.get("id", "")] = region
        elif value:
            remarks.note(where, WHOLE_TEXT)
    if (text := _text_of(data, [*tags])) is None:
        remarks.problem(where, "", f"it is unclear which of {listing(data)} is the text.")
        return
    relations = [
        Relation({region_of.get(r["from_id"]), region_of.get(r["to_id"])}, r.get("labels") or ())
        for r in results
        if r.get("type") == "relation"
    ]
    yield from region_entries(where, text, tags, relations)


def _text_of(data: Json, regions: list[Quoted]) -> str | None:
    texts = {name: value for name, value in data.items() if isinstance(value, str)}
    fitting = [
        n for n, t in texts.items() if any(r.text == t[r.start : r.end] != "" for r in regions)
    ]
    named = [name for name in fitting or texts if name_key(name) in TEXT_NAMES]
    found = named or fitting or [*texts]
    return texts[found[0]] if len(found) == 1 else texts.get("text")
