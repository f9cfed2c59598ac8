"""The graph whose Euler tours are the sequences, and the tables for walking one. See tours.pyx."""

from __future__ import annotations  # naming np.random in a signature would import it

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore.debruijn._random.tours import Tour

MAX_DEGREE = 2**32 - 1  # exits from a vertex, which the kernel counts in 32 bits

_STEPS_PER_PIECE = 1 << 20  # some milliseconds, so that Ctrl-C is prompt
_WIDEST_QUEUE = 64  # bits
_STAGES = 3  # the tree, the shuffle and the walk, which the progress bar counts alike


class Graph:
    """Has an edge for each of `repeats` copies of each window."""

    def __init__(self, k: int, n: int, repeats: int, stutter: bool) -> None:
        if stutter or n == 1:
            self._phases, self._choices, self._histories = 1, k, k ** (n - 1)
        else:
            self._phases, self._choices, self._histories = k, k - 1, (k - 1) ** (n - 2)
        self._repeats, self.degree = repeats, self._choices * repeats
        self._vertices = self._histories * self._phases
        self.edges: int = self._vertices * self.degree
        self._bits = max(1, (self._choices - 1).bit_length())  # of an exit
        self._is_queued = self._bits * self.degree <= _WIDEST_QUEUE
        self._branch = np.dtype(np.uint8 if 2 * self._choices <= 256 else np.uint32)

    def table_bytes(self, symbol_bytes: int) -> int:
        """Return the memory that `write_tour` takes, besides its output."""
        row_bytes = (self.degree + 1) * symbol_bytes + np.dtype(np.uint32).itemsize
        exit_bytes = self._queue.itemsize if self._is_queued else row_bytes
        return int(self._vertices * (self._branch.itemsize + exit_bytes))

    def write_tour(self, out: Array, rng: np.random.Generator) -> None:
        """Fill `out`, which has a place for each edge, with the symbols of a random tour."""
        root = rng.integers([self._histories, self._phases, self._choices]).tolist()
        seed = rng.integers(2**64, size=3, dtype=np.uint64).tolist()
        tour = Tour(self._histories, self._phases, self._choices, self._repeats, root, seed)
        with progress.task("sampling", _STAGES * self.edges) as advance:
            pieces = partial(self._pieces, advance=advance)
            branches = np.zeros(self._vertices, self._branch)
            for part in pieces(self._histories):
                tour.grow_tree(branches, part.start, part.stop)

            if self._is_queued:
                queues = np.empty(self._vertices, self._queue)
                for part in pieces(self._vertices):
                    tour.shuffle_queues(branches[part], queues[part], self._bits)
                for part in pieces(self.edges):
                    tour.walk_queues(queues, self._bits, out[part])
            else:
                rows = np.empty((self._vertices, self.degree), out.dtype)
                for part in pieces(self._vertices):
                    tour.shuffle_rows(branches[part], rows[part])
                nexts, used = rows[:, 0].copy(), np.zeros(self._vertices, np.uint32)
                for part in pieces(self.edges):
                    tour.walk_rows(rows, nexts, used, out[part])

    def _pieces(self, count: int, advance: Callable[[int], None]) -> Iterator[slice]:
        """Cut up a stage that has `count` items, and report each piece once it is done."""
        edges_each = self.edges // count
        step = max(1, _STEPS_PER_PIECE // edges_each)
        for start in range(0, count, step):
            stop = min(start + step, count)
            yield slice(start, stop)
            advance((stop - start) * edges_each)

    @property
    def _queue(self) -> np.dtype[np.unsignedinteger]:
        return np.min_scalar_type(2 ** (self._bits * self.degree) - 1)
