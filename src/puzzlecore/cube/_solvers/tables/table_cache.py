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
from puzzlecore.cube._solvers.tables import balls, large_tables
from puzzlecore.cube._solvers.tables.ball_cache import BallCache
from puzzlecore.cube._solvers.tables.lookups import Ball, Tables
from puzzlecore.cube._solvers.tables.small_tables import small_tables

# The number changes with the tables, so that two releases that share a folder keep a file each.
FILE_NAME = "cube3-tables-1.bin"

# *Work* counts the nodes that a search looks up. With the small tables, this much of it takes as
# long as loading the large ones, and as building them.
LOAD_WORK = 5_000_000
BUILD_WORK = 100_000_000
DEFAULT_MEMORY = 512 * 10**6


class TableCache:
    """The best tables that the work so far has paid for. A `memory` of None is the default."""

    def __init__(self) -> None:
        self._memory = DEFAULT_MEMORY
        self._large: Tables | None = None
        self._balls = BallCache()
        self._spent = 0
        self._next_try_at: float = LOAD_WORK
        self.renew_lock()

    def renew_lock(self) -> None:
        self._lock = threading.RLock()
        self._balls.renew_lock()

    def spend(self, work: int) -> None:
        """Note some work that was done, or is about to be."""
        self._spent += work

    def tables(self, threads: int, memory: int | None = None) -> tuple[Tables, float]:
        """Return tables, and how much work to do with them before asking for better ones."""
        if self._cap(memory) < large_tables.SIZE:
            return small(), math.inf
        with self._lock:
            if self._spent >= self._next_try_at:
                self._try_for_large(threads)
            return self._large or small(), self._next_try_at - self._spent

    def ball(self, length: int, threads: int, memory: int | None) -> Ball | None:
        """Return the ball, if any, for an optimal search of this length that is about to begin."""
        return self._balls.for_search(length, self._cap(memory), threads)

    def check_room(self, memory: int | None) -> None:
        """Refuse a `memory` that was asked for, if the machine cannot give it."""
        if memory is not None and (shapes := balls.within(memory)):
            self._balls.check_room(shapes[0])

    def settle(self, threads: int, memory: int | None) -> None:
        """Get now the best tables that `memory` allows, and make it the default."""
        self.check_room(memory)
        self._memory = DEFAULT_MEMORY if memory is None else memory
        self._spent = max(self._spent, BUILD_WORK)
        self.tables(threads)
        self._balls.best_of(balls.within(self._memory), threads, may_build=True)

    def _cap(self, memory: int | None) -> int:
        return self._memory if memory is None else memory

    def _try_for_large(self, threads: int) -> None:
        may_build, recipe = self._spent >= BUILD_WORK, large_tables.recipe()
        memory = disk.load(FILE_NAME, recipe, large_tables.SIZE)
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
