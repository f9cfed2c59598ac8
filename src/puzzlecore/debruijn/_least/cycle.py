"""The least de Bruijn sequence as a cycle of symbol indices, whatever letters spell it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocate
from puzzlecore._core.threads import run_all
from puzzlecore.debruijn._least import big_ranking, lyndon, ranking

_WINDOWS_PER_PIECE = 1 << 14


class LeastCycle:
    """The `IndexedCycle` of stretch.py with every window that comes first in the dictionary."""

    def __init__(self, k: int, n: int) -> None:
        self.k, self.n = k, n
        self.length: int = k**n
        self._ranking = ranking if self.length <= 2**64 else big_ranking

    def __str__(self) -> str:
        return f"B({self.k},{self.n})"

    def recipe(self) -> dict[str, Any]:
        return {"kind": "de Bruijn symbols", "k": self.k, "n": self.n}

    def seek(self, position: int) -> tuple[list[int], int]:
        """Return the necklace whose factor covers `position`, and how far into it that is."""
        return self._ranking.seek(self.k, self.n, position) if position else ([0] * self.n, 0)

    def write(self, out: Array, start: int, letters: Array, streaming: bool) -> None:
        while size := min(len(out), self.length - start):  # once for each time round the cycle
            necklace, skip = self.seek(start)
            lyndon.generate(out[:size], letters, necklace, skip, streaming)
            out, start = out[size:], 0

    def find(self, window: list[int]) -> int:
        missing = self.n - len(window)
        if missing == 0:
            return int(self._ranking.find(self.k, window))
        # Blocks come in order, so a short window first occurs with nothing but zeros round it.
        return min(
            (self.find([0] * before + window + [0] * (missing - before)) + before) % self.length
            for before in range(missing + 1)
        )

    def find_many(self, windows: Array, threads: int) -> Array:
        if self._ranking is big_ranking:
            return np.array([self.find(window) for window in windows.tolist()], object)

        def find_piece(rows: Array, out: Array) -> None:
            ranking.find_many(self.k, rows.astype(np.uint16, order="C"), out)

        return find_in_pieces(find_piece, windows, threads)


def find_in_pieces(find: Callable[[Array, Array], None], windows: Array, threads: int) -> Array:
    """Return the positions that ``find(rows, out)`` writes, a few rows at a time on threads."""
    what = f"finding {len(windows)} windows"
    positions = allocate((len(windows),), np.dtype(np.uint64), what, "find fewer at a time")

    def find_piece(start: int) -> None:
        part = slice(start, start + _WINDOWS_PER_PIECE)
        find(windows[part], positions[part])

    run_all(find_piece, range(0, len(windows), _WINDOWS_PER_PIECE), threads)
    return positions
