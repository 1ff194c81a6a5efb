"""Worker processes that can be ended at any moment.

ProcessPoolExecutor finishes its queued work before it stops, and can hang if a worker is killed
while it uses the shared queues. Here each worker has a pipe of its own and one item at a time.
"""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from multiprocessing.connection import wait
from typing import Any, TypeVar

from ..errors import InputError

T = TypeVar("T")
R = TypeVar("R")


def map_in_processes(work: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[R]:
    """The results in order. At most two items for each worker are read ahead."""
    items = iter(items)
    first = [*islice(items, workers)]
    slots: deque[list[R]] = deque()
    busy: dict[Any, list[R]] = {}

    def collect() -> Iterator[R]:
        for pipe in wait(busy):
            busy.pop(pipe).append(_receive(pipe))
            idle.append(pipe)
        while slots and slots[0]:
            yield slots.popleft()[0]

    with ExitStack() as stack:
        idle = [_start(work, stack) for _ in first]
        for item in chain(first, items):
            while not idle or len(slots) >= 2 * workers:
                yield from collect()
            with _living_worker():
                idle[-1].send(item)
            slots.append([])
            busy[idle.pop()] = slots[-1]
        while slots:
            yield from collect()


def _start(work: Callable[[Any], Any], stack: ExitStack) -> Any:
    """The pipe to a new worker, which ends with `stack`."""
    ours, theirs = multiprocessing.Pipe()
    stack.enter_context(ours)
    # Being a daemon ends it too where a second Ctrl-C cuts the clearing up short.
    process = multiprocessing.get_context("spawn").Process(
        target=_serve, args=(work, theirs), daemon=True
    )
    # Ctrl-C goes to every process of a terminal. A worker inherits this, and so ignores it even
    # during its imports.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with theirs:
            process.start()
        stack.callback(process.join)
        stack.callback(process.kill)
    finally:
        signal.signal(signal.SIGINT, handler)
    return ours


@contextmanager
def _living_worker() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise InputError("A worker was ended, perhaps for memory. Try fewer --workers.") from None


def _receive(pipe: Any) -> Any:
    with _living_worker():
        result = pipe.recv()
    if isinstance(result, InputError):
        raise result
    return result


def _serve(work: Callable[[Any], Any], pipe: Any) -> None:
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows doesn't pass it on.
    with suppress(EOFError, ConnectionError):  # The command itself was killed.
        while True:
            item = pipe.recv()
            try:
                pipe.send(work(item))
            except InputError as error:
                pipe.send(error)
