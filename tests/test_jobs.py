"""Long jobs, stopped and resumed."""

import errno
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from spacy_absa import records
from spacy_absa.errors import InputError
from spacy_absa.files.cells import find_name
from spacy_absa.files.outputs import Output
from spacy_absa.jobs.job import Job
from spacy_absa.jobs.processes import map_in_processes

COMMAND = ("analyze", "in.csv", "--model", "blank:absa", "-o")
JOURNAL = Path("out.jsonl.unfinished/records.jsonl")


def write_input(size):
    Path("in.csv").write_text("id,text\n" + "".join(f"{i},好 {i}\n" for i in range(size)), "utf-8")


@pytest.fixture
def expected(absa, monkeypatch):
    monkeypatch.setattr(records, "TEXTS_PER_CHUNK", 4)
    write_input(300)
    absa(*COMMAND, "whole.jsonl")
    return Path("whole.jsonl").read_bytes()


def stop_after(monkeypatch, size, error):
    """Let this many more bytes into the journal."""

    def add(job, lines, counts):
        nonlocal size
        with job.journal.open("ab") as file:
            file.write(lines[:size])
        if (size := size - len(lines)) < 0:
            raise error

    monkeypatch.setattr(Job, "add", add)


def test_stopped_at_twenty_random_bytes_a_job_equals_an_unbroken_one(absa, expected):
    rng = random.Random(0)
    for _ in range(20):
        error, code = rng.choice([(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "Full"), 1)])
        with pytest.MonkeyPatch.context() as patch:
            stop_after(patch, rng.randrange(1, len(expected) // 20), error)
            assert "The same command goes on" in absa(*COMMAND, "out.jsonl", code=code).stderr
        assert not Path("out.jsonl").exists()
    assert "Going on after" in absa(*COMMAND, "out.jsonl").stderr
    assert Path("out.jsonl").read_bytes() == expected
    assert not JOURNAL.parent.exists()


def test_a_changed_job_is_refused_until_it_is_restarted(absa, expected):
    with pytest.MonkeyPatch.context() as patch:
        stop_after(patch, 3000, KeyboardInterrupt())
        absa(*COMMAND, "out.jsonl", code=130)
    for change, name in [("--model=blank:en", "model"), ("--text-column=id", "columns"), ("--quotes=text", "options")]:  # fmt: skip
        assert f"changed: the {name}." in absa(*COMMAND, "out.jsonl", change, code=1).stderr
    write_input(7)
    assert "changed: the input." in absa(*COMMAND, "out.jsonl", code=1).stderr
    assert JOURNAL.stat().st_size == 3000
    absa(*COMMAND, "out.jsonl", "--restart")
    assert Path("out.jsonl").read_bytes().splitlines() == expected.splitlines()[:7]


def test_a_second_run_is_refused(absa, expected):
    with Job(Output(Path("out.jsonl"), False)).holding():
        assert "Another run" in absa(*COMMAND, "out.jsonl", code=1).stderr


def test_an_output_locked_by_excel_loses_nothing(absa, expected, monkeypatch):
    def locked(*_):
        raise PermissionError

    Path("out.csv").write_text("old")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", locked)
        assert "open in Excel" in absa(*COMMAND, "out.csv", "--overwrite", code=1).stderr
    assert Path("out.csv").read_text() == "old"
    monkeypatch.delattr(Job, "add")
    absa(*COMMAND, "out.csv", "--overwrite")
    assert len(Path("out.csv").read_bytes().splitlines()) == 301


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_stop_just_after_the_output_appears(absa, expected, name):
    def place_and_die(output, finished, place=Output.place):
        place(output, finished)
        patch.setattr(Job, "_clear", lambda job: None)
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Output, "place", place_and_die)
        absa(*COMMAND, name, code=130)
    assert "Wrote 300 rows" in absa(*COMMAND, name).stderr
    assert not Path(f"{name}.unfinished").exists()


def test_a_killed_run_with_workers_is_resumed(absa):
    write_input(20_000)
    absa(*COMMAND, "whole.jsonl")
    command = [sys.executable, "-m", "spacy_absa.cli.main", *COMMAND, "out.jsonl", "--workers=2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and not (JOURNAL.exists() and JOURNAL.stat().st_size > 200_000):
            time.sleep(0.005)
        run.kill()
        run.communicate(timeout=60)  # The pipe closes only once the workers have ended too.
    assert "Going on after" in absa(*COMMAND, "out.jsonl").stderr
    assert Path("out.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def after_first_chunk(monkeypatch, change):
    def add(job, lines, counts, add=Job.add):
        if not job.counts.rows:
            change(Path("in.csv"))
        add(job, lines, counts)

    monkeypatch.setattr(Job, "add", add)


def rewrite_with_the_same_size_and_time(path):
    before = path.stat()
    path.write_bytes(path.read_bytes().replace("好".encode(), "差".encode()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    "change", [rewrite_with_the_same_size_and_time, lambda path: write_input(7), Path.unlink]
)
def test_an_input_that_changes_stops_the_run_and_leaves_no_row_of_its_own(absa, expected, change):
    with pytest.MonkeyPatch.context() as patch:
        after_first_chunk(patch, change)
        told = absa(*COMMAND, "out.jsonl", code=1).stderr
    assert "in.csv changed while" in told
    assert "The same command" not in told
    assert not Path("out.jsonl").exists()
    write_input(300)
    assert "Going on after 4 rows" in absa(*COMMAND, "out.jsonl").stderr
    assert Path("out.jsonl").read_bytes() == expected


def test_an_input_that_is_only_touched_is_no_fault(absa, expected, monkeypatch):
    after_first_chunk(monkeypatch, Path.touch)
    absa(*COMMAND, "out.jsonl")
    assert Path("out.jsonl").read_bytes() == expected


def test_workers_keep_the_order_and_one_that_dies_is_named():
    assert [*map_in_processes(time.gmtime, range(20), 2)] == [*map(time.gmtime, range(20))]
    with pytest.raises(InputError, match="A worker was ended"):
        list(map_in_processes(os._exit, [1], 2))
    with pytest.raises(InputError, match="no column called 'a'"):
        list(map_in_processes(partial(find_name, names=[]), ["a"], 2))
    assert not multiprocessing.active_children()


ENDLESS = """
import os, time
from spacy_absa.cli.main import main
from spacy_absa.jobs import workers

def endless(model, chunk):
    os.write(1, b"working\\n")
    time.sleep(3600)

if __name__ == "__main__":
    workers.analyze_chunk = endless
    main()
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups.")
def test_ctrl_c_does_not_wait_for_the_workers(absa):
    write_input(3000)
    Path("endless.py").write_text(ENDLESS)
    with subprocess.Popen(
        [sys.executable, "endless.py", *COMMAND, "out.jsonl", "--workers=2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            assert [run.stdout.readline() for _ in range(2)] == [b"working\n"] * 2
            os.killpg(run.pid, signal.SIGINT)
            _, told = run.communicate(timeout=60)  # The pipes close once the workers have ended.
        except BaseException:
            os.killpg(run.pid, signal.SIGKILL)
            raise
    assert run.returncode == 130
    assert told.endswith(b"Stopped.\n")
    assert b"Traceback" not in told
