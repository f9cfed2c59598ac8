"""Find the patches round the holes, and the cells that each of their strips owns."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.footprints import Punctured
from puzzlecore._grids.runs import Runs, unrolled
from puzzlecore._grids.shapes import Cell
from puzzlecore.tromino._layouts.holes import BLOCK, NOTCH, SPARE_COLUMNS


class _Forms(NamedTuple):
    """The size of each strip in cells, and the cells of its four notches."""

    heights: Array
    widths: Array
    left: Array  # given to the block before
    right: Array  # taken from the block after
    top: Array  # given to the block above, from the last column
    bottom: Array  # taken from the block below


@dataclass(frozen=True)
class Strips:
    """The blocks of all patches, as runs along rows of blocks."""

    blocks: Runs
    patches: Array
    forms: _Forms
    holes_before: Array  # for each, and after the last
    of_hole: Array  # the strip that owns each hole's cell

    @classmethod
    def round(cls, board: Punctured, collars: Array) -> "Strips":
        down, across = (side // BLOCK for side in board.shape)
        hole_rows, hole_cols = np.minimum(board.holes // BLOCK, (down - 1, across - 1)).T
        blocks = _merged_collars(hole_rows, hole_cols, collars, (down, across))
        keys = blocks.rows * across + blocks.starts

        def strip_at(rows: Array, cols: Array) -> Array:
            after: Array = np.searchsorted(keys, rows * across + cols, "right")
            return after - 1

        counts = np.bincount(strip_at(hole_rows, hole_cols), minlength=len(keys))
        before = np.concatenate([[0], np.cumsum(counts)])
        before_row = before[np.searchsorted(blocks.rows, blocks.rows)]
        is_lowest, is_rightmost = blocks.rows == down - 1, blocks.stops == across
        forms = _Forms(
            heights=BLOCK + np.where(is_lowest, board.shape[0] % BLOCK, 0),
            widths=np.where(is_rightmost, board.shape[1], BLOCK * blocks.stops)
            - BLOCK * blocks.starts,
            left=(before[:-1] - before_row) % 3,
            right=np.where(is_rightmost, 0, (before[1:] - before_row) % 3),
            top=np.where(is_rightmost, before_row % 3, 0),
            bottom=np.where(is_rightmost & ~is_lowest, before[1:] % 3, 0),
        )
        # A hole in a notch of the last column is a cell of the block above.
        into_notch = board.holes[:, 1] - BLOCK * (across - 1) - NOTCH
        notch = before_row[strip_at(hole_rows, hole_cols)] % 3
        is_given_up = (board.holes[:, 0] == BLOCK * hole_rows) & (into_notch >= 0)
        owner_rows = hole_rows - (is_given_up & (into_notch < notch))
        return cls(blocks, blocks.components(), forms, before, strip_at(owner_rows, hole_cols))


def _merged_collars(rows: Array, cols: Array, collars: Array, shape: Cell) -> Runs:
    """Return the blocks that are within its collar of any of some blocks."""
    owners, near_rows = unrolled(
        np.maximum(rows - collars, 0), np.minimum(rows + collars + 1, shape[0])
    )
    pitch = shape[1] + 1
    starts = np.sort(near_rows * pitch + np.maximum(cols - collars, 0)[owners])
    stops = np.sort(near_rows * pitch + np.minimum(cols + collars + 1, shape[1])[owners])
    is_break = starts[1:] > stops[:-1]
    starts = np.concatenate([starts[:1], starts[1:][is_break]])
    stops = np.concatenate([stops[:-1][is_break], stops[-1:]])
    return Runs(starts // pitch, starts % pitch, stops % pitch)


def owned_cells(height: int, width: int, left: int, right: int, top: int, bottom: int) -> Array:
    """Mask the cells of a strip, which gives some away on its left and top, and takes others."""
    owned = np.zeros((height + 1, width + SPARE_COLUMNS), bool)
    owned[:height, :width] = True
    owned[NOTCH : NOTCH + left, 0] = False
    owned[NOTCH : NOTCH + right, width] = True
    in_last_block = (width // BLOCK - 1) * BLOCK + NOTCH
    owned[0, in_last_block : in_last_block + top] = False
    owned[height, in_last_block : in_last_block + bottom] = True
    return owned
