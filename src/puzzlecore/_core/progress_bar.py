"""The progress bar. It appears only once a job has turned out to be long."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from puzzlecore._core.progress import Advance, listener

_QUIET_SECONDS = 0.5
_in_use = threading.Lock()


@contextmanager
def progress() -> Iterator[None]:
    """Show the command line's progress bars for the calls made inside a ``with`` block.

    A bar appears once a call has run for half a second. It goes to standard error, if that is a
    terminal or a notebook.

    Examples
    --------
    >>> import puzzlecore
    >>> with puzzlecore.progress():
    ...     board = puzzlecore.tromino.tile(1024, hole=(0, 0))
    """
    before = listener.set(_bar_if_long)
    try:
        yield
    finally:
        listener.reset(before)


@contextmanager
def _bar_if_long(label: str, total: int) -> Iterator[Advance]:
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

    console = Console(stderr=True)
    if console.is_jupyter:  # Rich's own way there needs widgets, but a notebook redraws a line too
        console = Console(stderr=True, force_jupyter=False, force_terminal=True, width=79)
    if not console.is_terminal or console.is_dumb_terminal:
        yield lambda _: None
        return
    with Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1)
        yield lambda done: bar.update(task, completed=done / max(1, total))
