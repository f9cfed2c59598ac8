"""The k² by k² torus of 2x2 blocks for an even k, which Cock's construction cannot wrap.

Colour the grid as a chessboard. A dark cell holds its row's symbol of one cycle B(k, 2), and a
light cell its column's. So one diagonal of a block is the window at its row, and the other is the
window at its column. docs/algorithms-debruijn.md shows why no block then occurs twice.
"""

import numpy as np

from puzzlecore._core.arguments import Array


class MeshedTorus:
    def __init__(self, k: int) -> None:
        self._cycle = np.array(_alternating_cycle(k), np.uint8)
        self._position = np.empty((k, k), np.intp)  # of each window
        self._position[self._cycle, np.roll(self._cycle, -1)] = range(k * k)
        self.shape = k * k, k * k

    def fill(self, out: Array, top: int, left: int) -> None:
        height, width = out.shape
        by_row, by_column = self._cycle[top : top + height], self._cycle[left : left + width]
        for row in range(2):  # and every second one below it
            is_dark = (top + row + left + np.arange(width)) % 2 == 0
            np.multiply(by_row[row::2, None], is_dark.view(np.uint8), out=out[row::2])
            out[row::2] += by_column * ~is_dark

    def find(self, block: list[list[int]]) -> tuple[int, int]:
        (a, b), (c, d) = block
        row, col = self._position[a, d], self._position[c, b]
        if (row + col) % 2:  # then the top left cell is light
            row, col = self._position[b, c], self._position[a, d]
        return int(row), int(col)


def _alternating_cycle(k: int) -> list[int]:
    """Return a B(k, 2) in which each window lies an even distance from its reverse."""
    cycle = []
    for u in range(0, k, 2):
        # A closed walk through the windows whose greater symbol is u or v.
        v, lower = u + 1, range(0, u, 2)
        forth = [symbol for c in lower for symbol in (u, c, v, c + 1)]
        back = [symbol for c in lower for symbol in (u, c + 1, v, c)]
        walk = [*forth, u, *back, u, v, v]
        start = walk.index(0)  # where all the walks meet
        cycle += walk[start:] + walk[:start]
    return cycle
