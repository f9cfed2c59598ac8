"""A region as `_cover` takes it, and the way from the placements that it chooses back to codes."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._cover.decomposition import Decomposition
from puzzlecore._cover.planning import decompose

_OWN_CORNERS = np.array([[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]], np.uint8)  # by missing corner


class Placements:
    """Every place for a tile on a mask, in the reading order of their boxes.

    `cells` has the flat index of each cell, in reading order, and `rows` three cell numbers for
    each placement. If `live` is given, a board's, it leaves out those that pruning has ruled out.
    """

    def __init__(self, mask: Array, live: Array | None = None) -> None:
        self.shape, self.cells = mask.shape, np.flatnonzero(mask)
        numbers = np.full(mask.shape, -1, np.int32)
        numbers[mask] = np.arange(len(self.cells), dtype=np.int32)
        corners = numbers[:-1, :-1], numbers[:-1, 1:], numbers[1:, :-1], numbers[1:, 1:]
        has_room = sum((corner >= 0).view(np.uint8) for corner in corners) >= 3
        tiles = np.stack([corner[has_room] for corner in corners], axis=1)[:, _OWN_CORNERS]
        fits = (tiles >= 0).all(axis=2)
        if live is not None:
            fits &= live[:-1, :-1][has_room, None] >> np.arange(4, dtype=np.uint8) & 1 != 0
        self.rows: Array = np.ascontiguousarray(tiles[fits])
        self.missing = np.nonzero(fits)[1].astype(np.uint8)

    def decomposed(self) -> Decomposition:
        return decompose(self.rows, *np.divmod(self.cells, self.shape[1]))

    def codes(self, chosen: Array) -> Array:
        """Return the board on which some disjoint placements are laid."""
        codes, missing = np.zeros(self.shape, np.uint8), self.missing[chosen]
        codes.flat[self.cells[self.rows[chosen]]] = 4 * missing[:, None] + _OWN_CORNERS[missing]
        return codes
