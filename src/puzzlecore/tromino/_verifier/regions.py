"""Check that the tiles of a board cover just the cells of a region.

The region's cells must all be in whole tiles. A cell outside it must have the *mark*, a label that
no tile has, or else stand alone, as a hole with a label of its own does.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.labels import as_mark, read_block
from puzzlecore._grids.shapes import Cell, box_round, shifted, whole_box
from puzzlecore.tromino._verifier.pieces import Piece


@dataclass(frozen=True)
class Outline:
    """A region, and where on it the board that is checked begins: a stored window need not at 0."""

    cells: Footprint
    origin: Cell = (0, 0)

    def outside(self, piece: Piece) -> Array:
        on_board = shifted(whole_box(piece.block.shape), piece.origin)
        return ~self.cells[shifted(on_board, self.origin)]

    def holds(self, cell: Cell) -> bool:
        return bool(self.cells[shifted(box_round(cell), self.origin)][0, 0])

    def mark_on(self, board: Any) -> Any:
        """Return the label of the first cell outside, if it is one that people leave gaps with."""
        if self.origin != (0, 0) or board.shape != self.cells.shape:
            return 0  # a window of one of our stores
        if (gap := self.cells.first_gap()) is None:
            return None
        return as_mark(read_block(board, box_round(gap)).label((0, 0)))

    def survey_labels(self, piece: Piece, mark: Any, must_mark: bool, keep_elbows: bool) -> None:
        """Find a piece's first fault. With `must_mark`, standing alone is not enough outside."""
        outside = self.outside(piece)
        marked = np.zeros_like(outside) if mark is None else piece.block.where(mark)
        piece.survey_labels(outside | marked, keep_elbows)
        wrong = outside != marked
        if not must_mark and wrong.any():
            wrong &= ~outside | _linked(piece.block.keys)
        _take_first_fault(piece, wrong, piece.lone_cells)

    def survey_codes(self, piece: Piece) -> None:
        piece.survey_codes()
        _take_first_fault(piece, self.outside(piece) != (piece.block.keys == 0), [])


def _linked(keys: Array) -> Array:
    """Mask the cells that have the label of a neighbour."""
    linked = np.zeros(keys.shape, bool)
    for cells, labels in (linked, keys), (linked.T, keys.T):
        same = labels[1:] == labels[:-1]
        cells[1:] |= same
        cells[:-1] |= same
    return linked


def _take_first_fault(piece: Piece, wrong: Array, others: list[Cell]) -> None:
    (rows, cols), judged = piece.part, wrong[piece.part]
    faults = others if piece.fault is None else [*others, piece.fault]
    if judged.any():
        row, col = divmod(int(judged.argmax()), judged.shape[1])
        faults = [*faults, (rows.start + row, cols.start + col)]
    piece.lone_cells, piece.fault = [], min(faults, default=None)
