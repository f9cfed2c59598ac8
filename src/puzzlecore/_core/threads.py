"""Spread pieces of work over threads that live only as long as the call.

A pool per call is safe after ``fork`` and under concurrent callers. Pieces take milliseconds,
so Ctrl-C, which lands between two of them, is prompt.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from typing import TypeVar

from puzzlecore._core import cgroups
from puzzlecore._core.arguments import integer

Piece = TypeVar("Piece")
Result = TypeVar("Result")

MAX_THREADS = 1024


def thread_count(threads: int | None) -> int:
    """Resolve a ``threads=`` argument: None means the cores that this process may use."""
    if threads is not None:
        return integer(threads, "threads", 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _quota())


@cache  # reading it takes far longer than a small call
def _quota() -> int:
    return min(cgroups.cpu_quotas(), default=MAX_THREADS)


def run_all(work: Callable[[Piece], object], pieces: Iterable[Piece], threads: int) -> None:
    """Call `work` once on each piece, in any order, with the calling thread taking part.

    Whether it returns or raises, no thread is still at work by then.
    """
    remaining = iter(pieces)
    first = list(islice(remaining, threads))  # so as to start no more threads than there are pieces
    queue = chain(first, remaining)
    taking = threading.Lock()
    failures: list[BaseException] = []

    def drain() -> None:
        try:
            while not failures:
                with taking:
                    taken = list(islice(queue, 1))
                if not taken:
                    return
                work(taken[0])
        except BaseException as failure:
            failures.append(failure)

    helpers = [_Helper(drain) for _ in first[1:]]
    try:
        with suppress(RuntimeError):  # the system allows no more threads: go on with fewer
            for helper in helpers:
                helper.start()
        drain()
    except BaseException as interrupt:
        failures.append(interrupt)
    while helpers:
        try:
            helpers[-1].finish()
            helpers.pop()
        except BaseException as interrupt:  # Ctrl-C stops further pieces, but not the wait
            failures.append(interrupt)
    if failures:
        raise failures[0]


class _Helper(threading.Thread):
    """A thread that can be waited for again after Ctrl-C.

    An interrupted `join` may mark a running thread as finished, so a lock is waited on instead.
    """

    def __init__(self, job: Callable[[], None]) -> None:
        super().__init__(name="puzzlecore")
        self._job, self._working = job, threading.Lock()

    def run(self) -> None:
        with self._working:
            self._job()

    def finish(self) -> None:
        # A helper that has yet to take the lock will find the work done or given up.
        with self._working:
            pass
        if self.is_alive():
            self.join()


def map_ordered(
    work: Callable[[Piece], Result], pieces: Iterable[Piece], threads: int
) -> Generator[Result, None, None]:
    """Yield ``work(piece)`` in order, computing only a few results ahead of the consumer.

    The first piece runs on the calling thread, so a small job starts no thread. `work` may run on
    pieces whose results are never asked for, so it must write nothing that the user can see.
    """
    remaining = iter(pieces)
    if threads == 1:
        yield from map(work, remaining)
        return
    yield from map(work, islice(remaining, 1))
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
