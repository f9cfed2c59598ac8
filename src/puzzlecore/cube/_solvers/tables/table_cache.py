"""Decide when to load or build the large tables: a ski-rental problem.

Nobody knows how much solving is to come. So a process makes do with the small tables until they
have cost it about as much as the large ones would. It then never takes much over twice as long as
if it had known.
"""

import math
import os
import threading
from contextlib import suppress
from functools import cache

from puzzlecore._core.arguments import Array
from puzzlecore._io import cache as disk
from puzzlecore.cube._solvers.cubies import coordinates
from puzzlecore.cube._solvers.tables import large_tables
from puzzlecore.cube._solvers.tables.lookups import Tables
from puzzlecore.cube._solvers.tables.small_tables import small_tables

# The number changes with the tables, so that two releases that share a folder keep a file each.
FILE_NAME = "cube3-tables-1.bin"

# *Work* counts the nodes that a search looks up. With the small tables, this much of it takes as
# long as loading the large ones, and as building them.
LOAD_WORK = 5_000_000
BUILD_WORK = 100_000_000


class TableCache:
    """The best tables that the work so far has paid for."""

    def __init__(self) -> None:
        self._large: Tables | None = None
        self._spent = 0
        self._next_try_at: float = LOAD_WORK
        self.renew_lock()

    def renew_lock(self) -> None:
        self._lock = threading.RLock()

    def spend(self, work: int) -> None:
        """Note some work that was done, or is about to be."""
        self._spent += work

    def tables(self, threads: int, memory: float = math.inf) -> tuple[Tables, float]:
        """Return tables, and how much work to do with them before asking for better ones."""
        if memory < math.inf and memory < large_tables.size():  # the size takes time to work out
            return small(), math.inf
        with self._lock:
            if self._spent >= self._next_try_at:
                self._try_for_large(threads)
            return self._large or small(), self._next_try_at - self._spent

    def settle(self, threads: int, memory: float) -> None:
        """Get the best tables that `memory` allows now, and never try for better ones."""
        with self._lock:
            if memory < large_tables.size():
                self._large, self._next_try_at = None, math.inf
            elif not self._large:
                self._spent = max(self._spent, BUILD_WORK)
                self._try_for_large(threads)

    def _try_for_large(self, threads: int) -> None:
        may_build, recipe = self._spent >= BUILD_WORK, large_tables.recipe()
        memory = disk.load(FILE_NAME, recipe, large_tables.size())
        if memory is None and may_build:
            with suppress(MemoryError):  # the small tables give the same answers, in the end
                memory = large_tables.build(threads)
                disk.store(FILE_NAME, recipe, memory)
        if memory is not None:
            self._large = large(memory)
        self._next_try_at = math.inf if self._large or may_build else BUILD_WORK


@cache
def small() -> Tables:
    return Tables(coordinates.of_3x3x3(), small_tables())


def large(memory: Array) -> Tables:
    return Tables(coordinates.of_3x3x3(), small_tables(), large_tables.held_in(memory))


shared = TableCache()
if hasattr(os, "register_at_fork"):  # a thread that was building does not go with the child
    os.register_at_fork(after_in_child=shared.renew_lock)
