"""Good files with a few changes. Each reader gives sound offsets, or an error that is its own."""

import io
import json
import re
import zipfile

import pandas
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import EMOTION_CORPORA, LABEL_FILES, OTHER_CORPORA, TERM_CORPORA, TEXT, region
from spacy.tokens import DocBin

from spacy_absa import analyze
from spacy_absa.errors import InputError
from spacy_absa.files.reviews import open_reviews
from spacy_absa.files.sources import Reading
from spacy_absa.files.theme_table import read_theme_table
from spacy_absa.files.word_tables import read_categories
from spacy_absa.gold.jsonl import read_records
from spacy_absa.labels.loading import gold_docs, load_labels
from spacy_absa.lang.word_lists import read_word_list
from spacy_absa.recipe.corpora.readers import read_files

JUNK = ["", "null", "-1", "0", "99", "1e999", "[]", "{}", "[1]", '""', '"x"', "true", "好", "\0"]
JUNK += [*"\"',\t\n <", "9" * 5000, '"\\ud83d"']
REGIONS = [region(7, 11, "POS"), region(2, 6, "Opinion"), {"type": "relation", "from_id": "2", "to_id": "7"}]  # fmt: skip
TASKS = json.dumps([{"id": 4, "data": {"body": TEXT}, "annotations": [{"result": REGIONS}]}])
TABLE = pandas.DataFrame({"review": ["Good soup", "太差"], "stars": [5, None]})

fuzz = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
seeds = given(rng=st.randoms(use_true_random=True))


def changed(content, rng):
    """Text has some of its words or values replaced, and other content some of its bytes."""
    if isinstance(content, str):
        pattern = rng.choice([r'"[^"]*"|[\w.]+|.', r"\w+|.", r"\[[^][]*]|{[^{}]*}|."])
        parts, junk = (
            [p.encode() for p in re.findall(pattern, content, re.S)],
            [*map(str.encode, JUNK)],
        )
    else:
        parts, junk = [bytes([byte]) for byte in content], [b"\0", b"\x01", b"\x7f", b"\xff"]
    words = [i for i, part in enumerate(parts) if len(part) > 1 or part.isdigit()]
    for _ in range(rng.choice([1, 1, 2])):
        place = rng.choice(words if words and rng.random() < 0.7 else range(len(parts)))
        parts[place] = rng.choice([*junk, rng.choice(parts)])
    return b"".join(parts[: rng.randrange(len(parts)) if rng.random() < 0.1 else None])


def outcome(read, refusal=InputError):
    """What was read, or nothing if it was refused with a message."""
    try:
        return [*read()]
    except refusal as error:
        message = str(error)
    assert len(message.split()) > 3
    return []


def assert_offsets_fit(records):
    for record in records:
        assert all(0 <= start < end <= len(record.text) for start, end in record.spans)


@pytest.mark.parametrize("name", [*LABEL_FILES, "full.json", "gold.spacy"])
@fuzz
@seeds
def test_labels(blank, tmp_path, name, rng):
    def load(name, content):
        (tmp_path / name).write_bytes(content)
        return load_labels(tmp_path / name, Reading(), "", False, [].append)

    content = LABEL_FILES.get(name, TASKS)
    if name == "gold.spacy":
        content = DocBin(docs=gold_docs(blank, load("a.json", TASKS.encode()), True)).to_bytes()
    (good,) = load(name, content.encode() if isinstance(content, str) else content)
    assert (good.text, good.aspects[0]) == (TEXT, (7, 11, "positive"))
    records = outcome(lambda: load(name, changed(content, rng)))
    assert_offsets_fit(records)
    for record, doc in zip(records, gold_docs(blank, records, True), strict=True):
        assert [s.text for s in doc.spans["aspects"]] == [record.cut(a) for a in record.aspects]


@pytest.mark.parametrize(
    ("format", "files"), [case[:2] for case in TERM_CORPORA + EMOTION_CORPORA + OTHER_CORPORA]
)
@fuzz
@seeds
def test_corpora(tmp_path, format, files, rng):
    paths = [tmp_path / f"file{i}" for i in range(len(files))]
    for path, content in zip(paths, files, strict=True):
        path.write_bytes(content.encode())
    assert read_files(format, paths)
    path, content = rng.choice([*zip(paths, files, strict=True)])
    path.write_bytes(changed(content, rng))
    assert_offsets_fit(outcome(lambda: read_files(format, paths), ValueError))


@fuzz
@seeds
def test_records(tmp_path, rng):
    line = '{"text": "Bad soup", "aspects": [[4, 8, "negative"]], "opinions": [[0, 3, "negative", [[4, 8]]]], "cats": {"a": 1}}'
    (tmp_path / "a.jsonl").write_text(line)
    assert [record.spans for record in read_records(tmp_path / "a.jsonl")] == [[(4, 8), (0, 3)]]
    (tmp_path / "a.jsonl").write_bytes(changed(line, rng))
    assert_offsets_fit(outcome(lambda: read_records(tmp_path / "a.jsonl"), ValueError))


@pytest.mark.parametrize("kind", ["csv", "jsonl", "parquet", "xlsx", "sheet.xlsx"])
@fuzz
@seeds
def test_reviews(tmp_path, kind, rng):
    path, packed = tmp_path / f"a.{kind}", io.BytesIO()
    TABLE.to_excel(packed, index=False)
    good = {"csv": TABLE.to_csv(), "jsonl": TABLE.to_json(orient="records", lines=True)}
    content = (good | {"parquet": TABLE.to_parquet()}).get(kind, packed.getvalue())
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    assert [r.text for r in open_reviews(path, Reading(), (), None)] == [*TABLE["review"]]
    path.write_bytes(changed(content, rng))
    if kind == "sheet.xlsx":
        with zipfile.ZipFile(packed) as source, zipfile.ZipFile(path, "w") as target:
            for name in source.namelist():
                data = source.read(name)
                target.writestr(name, changed(data.decode(), rng) if "sheet1" in name else data)
    reviews = outcome(lambda: open_reviews(path, Reading(), (), None))
    assert all(isinstance(review.text, str) for review in reviews)


@pytest.mark.parametrize(
    ("read", "content", "refusal"),
    [
        (read_categories, 'name,words\nnoise,"noise,隔音"\nfit,size\n', InputError),
        (read_theme_table, "term,group,kind\n电池,battery,term\nslow,,complaint\n", InputError),
        (
            read_theme_table,
            "theme,kind,examples,hide\nlate,complaint,a; b,\nads,,,yes\n",
            InputError,
        ),
        (read_word_list, "快充头 3 n\n杨枝甘露\n", ValueError),
    ],
)
@fuzz
@seeds
def test_tables_of_words(tmp_path, read, content, refusal, rng):
    (tmp_path / "a.csv").write_text(content, "utf-8")
    assert len(read(tmp_path / "a.csv")) == 2
    (tmp_path / "a.csv").write_bytes(changed(content, rng))
    assert all(outcome(lambda: read(tmp_path / "a.csv"), refusal))


@pytest.fixture(scope="module")
def result(shipped):
    (record,) = analyze(shipped, ["So happy! Great soup, but rude staff. It broke."])
    return json.dumps(record | {"row": 2, "fields": {"stars": 4}})


@pytest.mark.parametrize("output", ["a.html", "a.csv", "a.xlsx", "a.parquet"])
@fuzz
@seeds
def test_results(absa, tmp_path, result, output, rng):
    (tmp_path / "a.jsonl").write_bytes(changed(result, rng))
    command = "report" if output == "a.html" else "export"
    done = absa(command, "a.jsonl", "-o", output, "--overwrite", code=None)
    assert ("Error: " if done.exit_code else "Wrote ") in done.stderr


@pytest.mark.parametrize("output", ["a.html", "a.csv", "a.xlsx", "a.parquet"])
def test_results_are_read_until_they_are_damaged(absa, tmp_path, result, output):
    command = "report" if output == "a.html" else "export", "a.jsonl", "-o", output, "--overwrite"
    (tmp_path / "a.jsonl").write_text(result)
    assert "Wrote " in absa(*command).stderr
    (tmp_path / "a.jsonl").write_text(
        result + "\n" + result.replace('"end_char": 20', '"end_char": "x"')
    )
    assert re.search(r"Record 2 .* damaged .*aspects\[0].end_char", absa(*command, code=1).stderr)
