"""Notice when what is no tiling is probably something else that describes one."""

from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.labels import read_block, spell_label
from puzzlecore._grids.shapes import box_round
from puzzlecore.tromino._verifier.judge import Judge
from puzzlecore.verdict import Verdict

LIST_OF_TILES = (
    "this may be a list of tiles, one to a line; "
    "a board is needed, with each cell's label in its place"
)

_SAMPLE_SIDE = 64
_LONGEST_TILE_LINE = 7  # an id, and three cells' rows and columns


def hint_for(judge: Judge, verdict: Verdict) -> str:
    board = judge.board
    corner = tuple(range(min(side, _SAMPLE_SIDE)) for side in board.shape)
    if (
        board.dtype.kind in "iu"
        and min(board.shape) > 1
        and Judge(board, corner, 1).verdict_on_codes()
    ):
        return "these look like shape codes; check them with `verify_codes`"
    if looks_like_a_list_of_tiles(board):
        return LIST_OF_TILES
    return _hint_on_gaps(judge, verdict)


def _hint_on_gaps(judge: Judge, verdict: Verdict) -> str:
    if verdict.where is None or judge.hole or judge.hole_label is not None:
        return ""
    cell = verdict.where[0], verdict.where[1]
    label = read_block(judge.board, box_round(cell)).label((0, 0))
    if not judge.outline:
        is_gap = label in (0, -1) and (
            "alone, as" in verdict.reason or "more than" in verdict.reason
        )
        return "for several holes or another shape, give `region=`" if is_gap else ""
    if cell == judge.outline.cells.first_gap() and not judge.numbered:
        return f"if {spell_label(label)} marks the cells outside, give `hole_label=`"
    return ""


def looks_like_a_list_of_tiles(board: Any) -> bool:
    """Whether it gives the cells of one L after another, or is tall, with few equal neighbours."""
    rows, cols = board.shape
    if not 2 <= cols <= _LONGEST_TILE_LINE:
        return False
    keys = read_block(board, (slice(_SAMPLE_SIDE), slice(None))).keys
    if cols >= 6 and (_are_ls(keys[:, :6]) or _are_ls(keys[:, -6:])):
        return True
    if cols == 2 and rows >= 3 and _are_ls(keys[: len(keys) // 3 * 3]):
        return True
    links = np.count_nonzero(keys[1:] == keys[:-1]) + np.count_nonzero(keys[:, 1:] == keys[:, :-1])
    return rows > cols and bool(links < 0.5 * keys.size)  # a tile has two links to its three cells


def _are_ls(numbers: Array) -> bool:
    """Whether each six numbers are three different cells of one 2x2 box."""
    cells = numbers.reshape(-1, 3, 2)
    are_different = (cells != np.roll(cells, 1, axis=1)).any(axis=2).all()
    return bool(are_different and (np.ptp(cells, axis=1) == 1).all())
