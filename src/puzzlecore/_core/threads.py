"""Spread pieces of work over threads that live only as long as the call.

A pool per call is safe after ``fork`` and under concurrent callers. Pieces take milliseconds,
so Ctrl-C, which lands between two of them, is prompt.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import chain, islice
from typing import TypeVar

from puzzlecore._core.arguments import integer

Piece = TypeVar("Piece")
Result = TypeVar("Result")

MAX_THREADS = 1024


def thread_count(threads: int | None) -> int:
    """Resolve a ``threads=`` argument: None means the cores that this process may use."""
    if threads is not None:
        return integer(threads, "threads", 1, MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_all(work: Callable[[Piece], object], pieces: Iterable[Piece], threads: int) -> None:
    """Call `work` once on each piece, in any order, with the calling thread taking part."""
    remaining = iter(pieces)
    first = list(islice(remaining, threads))
    queue = chain(first, remaining)
    lock = threading.Lock()
    failures: list[BaseException] = []

    def drain() -> None:
        try:
            while not failures:
                with lock:
                    taken = list(islice(queue, 1))
                if not taken:
                    return
                work(taken[0])
        except BaseException as failure:
            failures.append(failure)

    helpers = []
    try:
        for _ in first[1:]:
            helper = threading.Thread(target=drain, name="puzzlecore")
            try:
                helper.start()
            except RuntimeError:  # the system allows no more threads: go on with fewer
                break
            helpers.append(helper)
        drain()
    except BaseException as interrupt:
        failures.append(interrupt)
    for helper in helpers:
        helper.join()
    if failures:
        raise failures[0]


def map_ordered(
    work: Callable[[Piece], Result], pieces: Iterable[Piece], threads: int
) -> Generator[Result, None, None]:
    """Yield ``work(piece)`` in order, computing only a few results ahead of the consumer.

    The first piece runs on the calling thread, so a small job starts no thread, and a Numba
    function is compiled where Ctrl-C can reach it. `work` must be free of side effects.
    """
    remaining = iter(pieces)
    yield from map(work, islice(remaining, 1 if threads > 1 else None))
    second = list(islice(remaining, 1))
    if not second:
        return

    from concurrent.futures import Future, ThreadPoolExecutor

    ahead: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(threads, thread_name_prefix="puzzlecore")
    try:
        for piece in chain(second, remaining):
            try:
                ahead.append(pool.submit(work, piece))
            except RuntimeError:  # the system allows no more threads
                ahead.append(Future())
                ahead[-1].set_result(work(piece))
            if len(ahead) > threads:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
