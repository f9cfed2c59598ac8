"""Notice when what is no tiling is probably something else that describes one."""

from typing import Any

import numpy as np

from puzzlecore.tromino._labels import read_block
from puzzlecore.tromino._verifier.judge import Judge

LIST_OF_TILES = (
    "this may be a list of tiles, one to a line; "
    "a board is needed, with each cell's label in its place"
)

_SAMPLE_SIDE = 64
_LONGEST_TILE_LINE = 7  # an id, and three cells' rows and columns


def hint_for(board: Any) -> str:
    corner = tuple(range(min(side, _SAMPLE_SIDE)) for side in board.shape)
    if (
        board.dtype.kind in "iu"
        and min(board.shape) > 1
        and Judge(board, corner, 1).verdict_on_codes()
    ):
        return "these look like shape codes; check them with --codes (verify_codes)"
    return LIST_OF_TILES if looks_like_a_list_of_tiles(board) else ""


def looks_like_a_list_of_tiles(board: Any) -> bool:
    """Whether it is tall and narrow, with far fewer equal neighbours than a tiling has."""
    rows, cols = board.shape
    if not 2 <= cols <= _LONGEST_TILE_LINE or rows <= cols:
        return False
    keys = read_block(board, (slice(_SAMPLE_SIDE), slice(None))).keys
    links = np.count_nonzero(keys[1:] == keys[:-1]) + np.count_nonzero(keys[:, 1:] == keys[:, :-1])
    return bool(links < 0.5 * keys.size)  # a tile has two links to its three cells
