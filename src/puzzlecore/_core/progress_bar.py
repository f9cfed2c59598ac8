"""The progress bar. It appears only once a job has turned out to be long."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from puzzlecore._core.progress import Advance

_QUIET_SECONDS = 0.5
_in_use = threading.Lock()


@contextmanager
def show(label: str, total: int) -> Iterator[Advance]:
    if not _in_use.acquire(blocking=False):  # a step of a job that already has the bar
        yield lambda _: None
        return
    started, lock, done = time.monotonic(), threading.Lock(), 0
    draw: Advance | None = None

    def advance(units: int) -> None:
        nonlocal done, draw
        with lock:
            done += units
            if draw is None and time.monotonic() - started > _QUIET_SECONDS:
                draw = stack.enter_context(_drawn(label, total))
            if draw is not None:
                draw(done)

    with ExitStack() as stack:
        stack.callback(_in_use.release)
        yield advance


@contextmanager
def _drawn(label: str, total: int) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1)
        yield lambda done: bar.update(task, completed=done / total)
