"""The least de Bruijn sequence as a cycle of symbol indices, whatever letters spell it."""

from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocate
from puzzlecore._core.threads import run_all
from puzzlecore.debruijn._least import big_ranking, lyndon, ranking

_WINDOWS_PER_PIECE = 1 << 14


class LeastCycle:
    """The `Cycle` of _stretch.py that has every window, and comes first in the dictionary."""

    def __init__(self, k: int, n: int) -> None:
        self.k, self.n = k, n
        self.length: int = k**n
        self._ranking = ranking if self.length <= 2**64 else big_ranking

    def __str__(self) -> str:
        return f"B({self.k},{self.n})"

    def recipe(self) -> dict[str, Any]:
        return {"kind": "de Bruijn symbols", "k": self.k, "n": self.n}

    def write(self, out: Array, start: int, letters: Array, streaming: bool) -> None:
        while size := min(len(out), self.length - start):  # once for each time round the cycle
            necklace, skip = (
                self._ranking.seek(self.k, self.n, start) if start else ([0] * self.n, 0)
            )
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
        what = f"finding {len(windows)} windows"
        positions = allocate((len(windows),), np.dtype(np.uint64), what, "find fewer at a time")

        def find_piece(start: int) -> None:
            part = slice(start, start + _WINDOWS_PER_PIECE)
            ranking.find_many(self.k, windows[part].astype(np.uint16, order="C"), positions[part])

        run_all(find_piece, range(0, len(windows), _WINDOWS_PER_PIECE), threads)
        return positions
