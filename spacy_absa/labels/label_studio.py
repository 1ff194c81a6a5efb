"""Label Studio's exports: JSON, JSON-MIN and CSV. Its offsets count Unicode code points."""

import re
from collections.abc import Iterator
from typing import Any

from ..errors import InputError
from ..files.cells import listing, name_key
from ..files.reviews import TEXT_NAMES
from .entries import NAMES, Entry, Quoted, Remarks
from .polarities import named_polarity

Json = dict[str, Any]


def read_tasks(tasks: list[Json], remarks: Remarks) -> Iterator[Entry]:
    """Predictions and cancelled annotations are no one's labels."""
    for number, task in enumerate(tasks, start=1):
        where = f"Task {task.get('id', number)}"
        if "data" not in task:
            yield from read_short_task(where, task, remarks)
            continue
        done = [each for each in task.get("annotations", ()) if not each.get("was_cancelled")]
        if not done:
            remarks.note(where, "Left out, as it has no finished annotation")
        for annotation in [each for each in done if each.get("ground_truth")] or done:
            yield from _read_results(where, task["data"], annotation["result"], remarks)


def read_short_task(where: str, task: Json, remarks: Remarks) -> Iterator[Entry]:
    """The short formats list each control's regions under its name, and have no relations."""
    lists = (value for value in task.values() if isinstance(value, list))
    regions = [each for some in lists for each in some if isinstance(each, dict) and "end" in each]
    if "aspect" in task and not regions:
        raise InputError(
            "This JSON file is no Label Studio export. Save the table as .csv or .jsonl."
        )
    if regions or task.get("annotation_id"):
        yield from _read_results(where, task, [{"value": value} for value in regions], remarks)
    else:
        remarks.note(where, "Left out, as it has no finished annotation")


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
            remarks.note(where, "A label of the whole text was left out")
    if (text := _text_of(data, [*tags])) is None:
        remarks.problem(where, "", f"it is unclear which of {listing(data)} is the text.")
        return
    ends = ((r["from_id"], r["to_id"]) for r in results if r.get("type") == "relation")
    related = [{region_of.get(one), region_of.get(other)} for one, other in ends]
    said = {region: _read_tags(names) for region, names in tags.items()}
    opinions = [region for region in said if said[region][0]]
    yield Entry(where, text)
    for region, (is_opinion, polarities, others) in said.items():
        own = () if is_opinion else tuple(o for o in opinions if {region, o} in related)
        polarities = polarities or [p for opinion in own for p in said[opinion][1]][:1]
        # With no polarity that we know, the label may be one that --polarity-map explains.
        category = others[-1] if others and (polarities or len(others) > 1) else ""
        for polarity in polarities or others[:1] or [""]:
            if not is_opinion:
                yield Entry(where, text, region, polarity, own, category)
            elif not any(region in pair for pair in related):
                yield Entry(where, text, None, polarity, (region,), category)


def _read_tags(tags: list[str]) -> tuple[bool, list[str], list[str]]:
    """Whether it is an opinion, its polarities and its other tags. One may give two: FOOD-POS."""
    is_opinion, polarities, others = False, [], []
    for tag in tags:
        both = re.fullmatch(r"(?i)(?!non\b|not\b|very\b)(.+?)\s*[-_:#/]\s*(\w+)", tag)
        for part in both.groups() if both and named_polarity(both[2]) else [tag]:
            if name_key(part) in NAMES["opinion"]:
                is_opinion = True
            elif named_polarity(part) or re.fullmatch(r"[+-]?\d", part):
                polarities.append(part)
            elif name_key(part) not in NAMES["aspect"]:
                others.append(part)
    return is_opinion, polarities, others


def _text_of(data: Json, regions: list[Quoted]) -> str | None:
    texts = {name: value for name, value in data.items() if isinstance(value, str)}
    fitting = [
        n for n, t in texts.items() if any(r.text == t[r.start : r.end] != "" for r in regions)
    ]
    named = [name for name in fitting or texts if name_key(name) in TEXT_NAMES]
    found = named or fitting or [*texts]
    return texts[found[0]] if len(found) == 1 else texts.get("text")
