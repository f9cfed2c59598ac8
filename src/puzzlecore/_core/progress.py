"""Long jobs report their progress here, to whatever listens: see progress_bar.py."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TypeAlias

Advance: TypeAlias = Callable[[int], None]
Listener: TypeAlias = Callable[[str, int], AbstractContextManager[Advance]]

listener: ContextVar[Listener | None] = ContextVar("progress listener", default=None)


def task(label: str, total: int) -> AbstractContextManager[Advance]:
    """Open a job of `total` units. The context gives a thread-safe function to add units done."""
    listen = listener.get()
    return listen(label, total) if listen else nullcontext(lambda _: None)
