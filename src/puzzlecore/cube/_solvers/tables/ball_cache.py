"""Decide when to load or build the optimal search's ball, and when to speak of a larger one.

As in table_cache.py, a table is made once doing without it has cost about as much. But the cost of
an optimal search is known before it begins, from its length.
"""

import math
import threading
from contextlib import suppress

from puzzlecore._core.memory import fits_in_memory, require_memory
from puzzlecore._core.words import format_bytes
from puzzlecore._io import cache as disk
from puzzlecore.cube._solvers.tables import balls
from puzzlecore.cube._solvers.tables.balls import Shape
from puzzlecore.cube._solvers.tables.lookups import Ball

# Costs are in searches of 16 moves with no ball, which take some seconds.
_GROWTH = 13.35  # of the cost, with each move
_LOAD_COST = 1 / _GROWTH  # checking the default ball takes a third as long
_BYTES_BUILT = 200e6  # in a unit of cost
_LONG_WAIT = 4


class BallCache:
    """Holds one ball at a time. Building takes long, so it has a lock of its own."""

    def __init__(self) -> None:
        self._held: tuple[Shape, Ball] | None = None
        self._not_stored: set[Shape] = set()
        self._not_built: set[Shape] = set()
        self._cost = 0.0
        self._has_advised = False
        self.renew_lock()

    def renew_lock(self) -> None:
        self._lock = threading.RLock()

    def for_search(self, length: int, memory: int, threads: int) -> Ball | None:
        """Return the best ball that has been paid for, for a search that is about to begin."""
        shapes, ball = balls.within(memory), None
        self._cost += _GROWTH ** (length - 16)
        if shapes and (self._held or self._cost >= _LOAD_COST):
            # However large the ball that was asked for, a search of 17 moves has earned it.
            is_earned = self._cost >= min(shapes[0].size() / _BYTES_BUILT, _GROWTH)
            ball = self.best_of(shapes, threads, is_earned)
        self._advise(shapes[0].speed if shapes else 1)
        return ball

    def best_of(self, shapes: list[Shape], threads: int, may_build: bool) -> Ball | None:
        """Load or build the first ball. Failing that, the answers are the same with any or none."""
        with self._lock:
            for shape in shapes:
                if not self._holds(shape) and shape not in self._not_stored:
                    self._load(shape)
                if not self._holds(shape) and may_build and shape not in self._not_built:
                    self._build(shape, threads)
                if self._held and self._held[0] == shape:
                    return self._held[1]
                may_build = False
        return None

    def check_room(self, shape: Shape) -> None:
        """Refuse a ball that the machine's memory or disk will not hold."""
        if self._holds(shape):
            return
        what, advice = f"a table of {format_bytes(shape.size())}", "lower `memory=`"
        if disk.has(shape.file_name(), shape.size()):
            require_memory(shape.size(), what, advice)
        else:
            require_memory(shape.memory_to_build(), f"building {what}", advice)
            disk.require_room(shape.file_name(), shape.size(), advice)

    def _holds(self, shape: Shape) -> bool:
        return (held := self._held) is not None and held[0] == shape

    def _load(self, shape: Shape) -> None:
        memory = disk.load(shape.file_name(), shape.recipe(), shape.size())
        if memory is None:
            self._not_stored.add(shape)
        else:
            self._held = shape, Ball(shape, memory)

    def _build(self, shape: Shape, threads: int) -> None:
        self._held = None
        self._load(shape)  # another process may have built it by now
        if self._held:
            return
        with suppress(MemoryError):
            memory = balls.build(shape, threads)
            self._held = shape, Ball(shape, memory)
            self._not_stored.discard(shape)
            if not disk.store(shape.file_name(), shape.recipe(), memory):
                _warn(f"a table could not be saved: set {disk.VARIABLE} to a folder with room")
            return
        self._not_built.add(shape)

    def _advise(self, speed: float) -> None:
        """Say once, when searches have become long, what more memory would gain."""
        if self._has_advised or self._cost / speed < _LONG_WAIT:
            return
        self._has_advised = True
        best = next(
            (s for s in balls.within(math.inf) if fits_in_memory(s.memory_to_build())), None
        )
        if best and best.speed >= 2 * speed:
            _warn(
                f"`memory='{math.ceil(best.memory() / 1e8) / 10:g}GB'` would make long optimal "
                f"searches about {best.speed / speed:.0f} times as fast"
            )


def _warn(message: str) -> None:
    import logging

    logging.getLogger("puzzlecore").warning(message)
