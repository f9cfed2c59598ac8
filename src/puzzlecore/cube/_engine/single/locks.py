"""Locks that no other thread holds when the process forks.

Only the forking thread lives on in the child. A lock that another held would never be released,
and the cube that it guards could be left in the middle of a turn. So a fork takes every lock
first, and both processes release them.
"""

from __future__ import annotations

import os
import threading
import weakref
from contextlib import ExitStack

_locks: set[weakref.ref[threading.RLock]] = set()
_discard = _locks.discard  # cheaper than a WeakSet, which would slow the making of a small cube
_gate = threading.RLock()  # which a fork holds from start to end
_taken: dict[int, ExitStack] = {}  # by each thread that is forking


def fork_safe_lock() -> threading.RLock:
    lock = threading.RLock()
    with _gate:
        _locks.add(weakref.ref(lock, _discard))
    return lock


def give_way_to_forks() -> None:
    """Locks are not fair: a thread that takes one again and again could keep a fork waiting."""
    with _gate:
        pass


def _take_all() -> None:
    taken = _taken[threading.get_ident()] = ExitStack()
    taken.enter_context(_gate)
    for reference in _locks.copy():
        if lock := reference():
            taken.enter_context(lock)


def _release_all() -> None:
    _taken.pop(threading.get_ident()).close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_take_all, after_in_parent=_release_all, after_in_child=_release_all)
