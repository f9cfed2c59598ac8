"""Cells as `_cover` takes them, and the way from the placements that it chooses back to codes."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._cover.frontier.decomposition import Decomposition
from puzzlecore._cover.frontier.planning import decompose
from puzzlecore._grids.keys import index_of, keys_in, rows_and_cols, stepped
from puzzlecore._grids.shapes import Cell

_OWN_CORNERS = np.array([[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]], np.uint8)  # by missing corner
_STEPS = (0, 1), (1, -1), (1, 0), (1, 1)
# A tile's cells: its first is 0, and the others are 1 more than the index of the step from there.
_CELLS = np.array([[0, 2, 3], [0, 3, 4], [0, 1, 4], [0, 1, 3]])


class Placements:
    """Every place for a tile on some cells of a board, in the order of their first cells.

    `rows` has three numbers of cells for each, and `missing` its box's fourth corner.
    """

    def __init__(self, keys: Array, shape: Cell) -> None:
        self.keys, self.shape = keys, shape
        near = np.empty((len(keys), 1 + len(_STEPS)), np.int32)
        near[:, 0] = np.arange(len(keys))
        for column, step in enumerate(_STEPS, 1):
            others, is_on_board = stepped(keys, step, shape)
            near[:, column] = np.where(is_on_board, index_of(others, keys), -1)
        tiles = near.take(_CELLS, axis=1).reshape(-1, 3)
        fitting = np.flatnonzero(tiles[:, 1] | tiles[:, 2] >= 0)
        self.rows, self.missing = tiles.take(fitting, axis=0), (fitting & 3).astype(np.uint8)

    @classmethod
    def on(cls, mask: Array) -> "Placements":
        return cls(keys_in(mask), (mask.shape[0], mask.shape[1]))

    def keep(self, which: Array) -> None:
        self.rows, self.missing = self.rows.compress(which, axis=0), self.missing[which]

    def keep_live(self, live: Array) -> None:
        """Leave out what pruning has ruled out on a board."""
        rows, cols = rows_and_cols(self.keys[self.rows[:, 0]])
        self.keep(live[rows, cols - (self.missing == 0)] >> self.missing & 1 != 0)

    def decomposed(self) -> Decomposition:
        return decompose(self.rows, *rows_and_cols(self.keys))

    def cell_codes(self, chosen: Array) -> Array:
        """Lay some disjoint placements, and return the code of each cell."""
        codes, missing = np.zeros(len(self.keys), np.uint8), self.missing[chosen]
        codes[self.rows[chosen]] = 4 * missing[:, None] + _OWN_CORNERS[missing]
        return codes

    def codes(self, chosen: Array) -> Array:
        """Do the same, and return the whole board."""
        codes = np.zeros(self.shape, np.uint8)
        codes[rows_and_cols(self.keys)] = self.cell_codes(chosen)
        return codes
