"""Decide when to load or build the optimal search's ball, and when to speak of a larger one.

As in table_cache.py, a table is made once doing without it has cost about as much. But the cost of
an optimal search is known before it begins, from its length.
"""

import math

from puzzlecore._core.memory import fits_in_memory, require_memory
from puzzlecore._core.words import format_bytes
from puzzlecore._io import cache as disk
from puzzlecore.cube._solvers.tables import balls
from puzzlecore.cube._solvers.tables.balls import Shape
from puzzlecore.cube._solvers.tables.lookups import Ball

# Each move makes a search this many times as long. Costs are in searches of 16 moves with no ball.
_GROWTH = 13.35
# A unit builds so many bytes. But a ball that was asked for is built by the first search of 17.
_BYTES_BUILT = 200e6
_LOAD_COST, _ADVICE_COST = 1 / _GROWTH, 4


class BallCache:
    """Holds one ball at a time."""

    def __init__(self) -> None:
        self._shape: Shape | None = None  # that was last looked for
        self._ball: Ball | None = None
        self._cost = 0.0
        self._has_advised = False

    def for_search(self, length: int, shape: Shape | None, threads: int) -> Ball | None:
        """Return the ball for a search that is about to begin, if it has been paid for."""
        self._cost += _GROWTH ** (length - 16)
        if shape and self._cost >= _LOAD_COST:
            self.hold(shape, threads, self._cost >= min(shape.size() / _BYTES_BUILT, _GROWTH))
        ball = self._ball if shape == self._shape else None
        self._advise(shape.speed if shape and ball else 1)
        return ball

    def hold(self, shape: Shape, threads: int, may_build: bool = True) -> None:
        """Load or build a ball. With too little memory, go without: the answers are the same."""
        name, recipe = shape.file_name(), shape.recipe()
        if shape != self._shape:
            self._shape, self._ball = shape, None
        elif self._ball or not may_build:
            return
        memory = disk.load(name, recipe, shape.size())
        if memory is None and may_build and fits_in_memory(shape.memory_to_build()):
            memory = balls.build(shape, threads)
            disk.store(name, recipe, memory)
        if memory is not None:
            self._ball = Ball(shape, memory)

    def check_room(self, shape: Shape) -> None:
        """Refuse a ball that the machine's memory or disk will not hold."""
        if not (self._ball and shape == self._shape):
            what, advice = f"a table of {format_bytes(shape.size())}", "lower `memory=`"
            is_stored = disk.has(shape.file_name())
            require_memory(shape.size() if is_stored else shape.memory_to_build(), what, advice)
            if not is_stored:
                disk.require_room(shape.file_name(), shape.size(), advice)

    def _advise(self, speed: float) -> None:
        """Say once, when searches have become long, what more memory would gain."""
        if self._has_advised or self._cost / speed < _ADVICE_COST:
            return
        self._has_advised = True
        better = next((shape for shape in balls.SHAPES if shape.speed >= 4 * speed), None)
        if better and fits_in_memory(better.memory_to_build()):
            import logging

            logging.getLogger("puzzlecore").warning(
                f"`memory='{math.ceil(better.memory() / 1e8) / 10:g}GB'` would make long optimal "
                f"searches about {better.speed / speed:.0f} times as fast"
            )
