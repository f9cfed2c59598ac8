"""Spread pieces of work over threads that live only as long as the call.

A crew per call is safe after ``fork`` and under concurrent callers. Pieces take milliseconds,
so Ctrl-C, which lands between two of them, is prompt. `concurrent.futures` would double the cost
of a short call, and Ctrl-C can end its wait while a thread is still writing.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable
from contextlib import suppress
from functools import cache, partial
from itertools import chain, islice
from typing import Generic, TypeVar

from puzzlecore._core import cgroups
from puzzlecore._core.arguments import integer

Piece = TypeVar("Piece")
Result = TypeVar("Result")

MAX_THREADS = 1024
# A helper leaves after so long without work, or an abandoned generator would hold up the exit.
_IDLE_SECONDS = 0.1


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

    crew = _Crew(drain)
    try:
        crew.grow_to(len(first) - 1)
        drain()
    except BaseException as interrupt:
        failures.append(interrupt)
    crew.wait()
    if failures:
        raise failures[0]


def run_graph(
    work: Callable[[Piece], Iterable[Piece]], ready: Collection[Piece], threads: int
) -> None:
    """Do as `run_all`, and go on to the pieces that `work` returns as having become ready."""
    from queue import SimpleQueue

    queue: SimpleQueue[list[Piece]] = SimpleQueue()  # of one piece each, or none for the end
    counting, unfinished, is_over = threading.Lock(), 0, False

    def put(pieces: Iterable[Piece], finished: int) -> None:
        nonlocal unfinished
        with counting:
            for piece in pieces:
                unfinished += 1
                queue.put([piece])
            unfinished -= finished

    def drain(_: int) -> None:
        nonlocal is_over
        try:
            while unfinished and not is_over and (taken := queue.get()):
                put(work(taken[0]), 1)
        finally:
            is_over = True
            queue.put([])

    put(ready, 0)
    run_all(drain, range(threads), threads)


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

    from queue import Empty, SimpleQueue

    ahead: deque[_Task[Result]] = deque()
    queue: SimpleQueue[_Task[Result] | None] = SimpleQueue()

    def drain() -> None:
        with suppress(Empty):
            while task := queue.get(timeout=_IDLE_SECONDS):
                task.run()
            queue.put(None)  # for the next helper

    crew = _Crew(drain)
    try:
        for piece in chain(second, remaining):
            ahead.append(_Task(partial(work, piece)))
            queue.put(ahead[-1])
            crew.grow_to(min(len(ahead), threads))
            if len(ahead) > threads:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        for task in ahead:
            task.cancel()
        queue.put(None)
        crew.wait()


class _Crew:
    """The threads that help with one call. Each runs `job`, which must raise nothing."""

    def __init__(self, job: Callable[[], None]) -> None:
        self._job = job
        self._helpers: list[_Helper] = []

    def grow_to(self, size: int) -> None:
        """Have `size` helpers at work, or as many as the system allows."""
        self._helpers = [helper for helper in self._helpers if not helper.is_done]
        while len(self._helpers) < size:
            self._helpers.append(_Helper(self._job))
            try:
                self._helpers[-1].start()
            except RuntimeError:
                self._helpers.pop()
                return

    def wait(self) -> None:
        """Wait for every helper. Ctrl-C takes effect only after that."""
        interrupt = None
        while self._helpers:
            try:
                self._helpers[-1].finish()
                self._helpers.pop()
            except BaseException as error:
                interrupt = error
        if interrupt:
            raise interrupt


class _Helper(threading.Thread):
    """A thread that can be waited for again after Ctrl-C.

    An interrupted `join` may mark a running thread as finished, so a lock is waited on instead.
    """

    def __init__(self, job: Callable[[], None]) -> None:
        super().__init__(name="puzzlecore")
        self._job, self._working, self.is_done = job, threading.Lock(), False

    def run(self) -> None:
        with self._working:
            self._job()
            self.is_done = True

    def finish(self) -> None:
        if self is threading.current_thread():  # the garbage collector is closing a generator
            return
        # A helper that has yet to take the lock will find the work done or given up.
        with self._working:
            pass
        if self.is_alive():
            self.join()


class _Task(Generic[Result]):
    """A call that is made once, by the first thread that comes to it."""

    def __init__(self, call: Callable[[], Result]) -> None:
        self._call: Callable[[], Result] | None = call
        self._running = threading.Lock()
        self._results: list[Result] = []
        self._failures: list[BaseException] = []

    def run(self) -> None:
        with self._running:
            call, self._call = self._call, None
            try:
                if call:
                    self._results.append(call())
            except BaseException as failure:
                self._failures.append(failure)

    def cancel(self) -> None:
        self._call = None

    def result(self) -> Result:
        """Wait for the result, or compute it if no helper has begun to, and hand it over."""
        self.run()
        if self._failures:
            raise self._failures.pop()
        return self._results.pop()
