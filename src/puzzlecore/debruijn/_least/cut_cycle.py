"""A cycle of any length, read and searched through the ranges of the least one that make it up."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import counted, spell
from puzzlecore.debruijn._least import cutting, ranking
from puzzlecore.debruijn._least.cycle import LeastCycle, find_in_pieces
from puzzlecore.debruijn._symbols.lengths import CUT_KIND, least_n
from puzzlecore.errors import InputError

_ABSENT = 2**64 - 1  # what `ranking.relocate` writes; no cut cycle is long enough to have it
_MOST_COMPLETIONS = 1 << 20  # of a short window, which take about a second to look up


class CutCycle:
    """The `IndexedCycle` of stretch.py that has `length` of the k**n windows.

    It is cut from the least sequence that is long enough, whose windows may be shorter than n.
    If those all differ, so do longer ones.
    """

    def __init__(self, k: int, n: int, length: int) -> None:
        self.k, self.n, self.length = k, n, length
        self._least = LeastCycle(k, least_n(length, k))
        if self._least.length > 2**64 or length > _ABSENT:
            most = min(_ABSENT, k ** (least_n(2**64 + 1, k) - 1))
            raise InputError(
                f"with {k} symbols a cycle can be cut to at most {most}, not {spell(length)}: "
                "it is cut from a whole sequence of at most 2^64"
            )
        self._chain = cutting.cut(self._least, length)
        sizes = [part.stop - part.start for part in self._chain]
        self._positions = [0, *accumulate(sizes)]  # at which each range begins, and then the end
        firsts = (part.start for part in self._chain)
        self._table = np.array(sorted(zip(firsts, sizes, self._positions, strict=False)), np.uint64)

    def __str__(self) -> str:
        return f"B({self.k},{self.n}) cut to {self.length}"

    def recipe(self) -> dict[str, Any]:
        return {"kind": CUT_KIND, "k": self.k, "n": self.n, "length": self.length}

    def write(self, out: Array, start: int, letters: Array, streaming: bool) -> None:
        while len(out):
            place = bisect_right(self._positions, start) - 1
            size = min(len(out), self._positions[place + 1] - start)
            rank = self._chain[place].start + start - self._positions[place]
            self._least.write(out[:size], rank, letters, streaming)
            out, start = out[size:], (start + size) % self.length

    def find(self, window: list[int]) -> int:
        missing = max(0, self._least.n - len(window))
        if self.k**missing > _MOST_COMPLETIONS:
            needed = self._least.n - least_n(_MOST_COMPLETIONS + 1, self.k) + 1
            raise InputError(
                f"{counted(len(window), 'symbol')} cannot be found in {self} without a scan: "
                f"give at least {needed}"
            )
        rows = np.empty((self.k**missing, len(window) + missing), np.uint16)
        rows[:, : len(window)] = window
        for place in range(missing):  # a short window is looked up with every ending
            rows[:, len(window) + place] = np.arange(len(rows)) // self.k**place % self.k
        position = int(self.find_many(rows, threads=1).min())
        return -1 if position == _ABSENT else position

    def find_many(self, windows: Array, threads: int) -> Array:
        return find_in_pieces(self._find_piece, windows, threads)

    def _find_piece(self, windows: Array, out: Array) -> None:
        """Find the windows by their first symbols, and see that the rest stand after those."""
        n, width = self._least.n, windows.shape[1]
        self._locate(windows[:, :n], out)
        for covered in range(n, width, n):
            offset, found = min(covered, width - n), np.flatnonzero(out != _ABSENT)
            later = np.empty(len(found), np.uint64)
            self._locate(windows[found, offset : offset + n], later)
            step, here = offset % self.length, out[found]
            wraps = here >= self.length - step
            expected = np.where(wraps, here - (self.length - step), here + step)
            out[found[later != expected]] = _ABSENT

    def _locate(self, windows: Array, out: Array) -> None:
        ranking.find_many(self.k, windows.astype(np.uint16, order="C"), out)
        ranking.relocate(self._table, out)
