"""Better a cover by retiling small windows exactly, with the tiles round them fixed.

This proves nothing. It serves a region that is porous all over, where parts would grow together.
"""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.keys import keys_of, repeated, rows_and_cols
from puzzlecore._grids.shapes import Cell
from puzzlecore.tromino._search.cover.allowance import Allowance
from puzzlecore.tromino._search.placements import Placements

_CELLS_AT_ONCE = 1 << 18


def retile(
    mask: Array, codes: Array, left: Array, side: int, offset: Cell, allowance: Allowance
) -> None:
    """Take the windows of a grid that have two or more of the cells `left`.

    It takes three to gain a tile, but fewer are moved about, and may meet others later.
    """
    pitch = side + 1  # a line between two windows keeps them apart
    places = zip(rows_and_cols(left), offset, strict=True)
    windows = repeated(keys_of(*((at + by % pitch) // pitch for at, by in places)))
    step = _CELLS_AT_ONCE // side**2
    for first in range(0, len(windows), step):
        if allowance.left <= 0:
            break
        down, across = rows_and_cols(windows[first : first + step])
        tops, lefts = down * pitch - offset[0] % pitch, across * pitch - offset[1] % pitch
        placements = Placements(_lifted(mask, codes, tops, lefts, side), mask.shape)
        plan, costs = placements.decomposed(), np.ones(len(placements.keys))
        everything = np.arange(len(plan.estimates))
        chosen, is_solved = allowance.best_covers(plan, costs, everything, np.inf)
        codes[rows_and_cols(placements.keys[is_solved])] = placements.cell_codes(chosen)[is_solved]


def _lifted(mask: Array, codes: Array, tops: Array, lefts: Array, side: int) -> Array:
    """Return the cells of some windows that are left, or whose tiles lie wholly inside."""
    down, across = np.divmod(np.arange(side**2), side)
    rows, cols = tops[:, None] + down, lefts[:, None] + across
    place = rows.clip(0, mask.shape[0] - 1), cols.clip(0, mask.shape[1] - 1)
    own = codes[place]
    box_row, box_col = down - (own >> 1 & 1), across - (own & 1)
    is_within = (np.minimum(box_row, box_col) >= 0) & (np.maximum(box_row, box_col) < side - 1)
    is_lifted = mask[place] & (place[0] == rows) & (place[1] == cols) & (is_within | (own == 0))
    return np.sort(keys_of(rows[is_lifted], cols[is_lifted]))
