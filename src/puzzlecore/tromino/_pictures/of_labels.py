"""Find the trominoes on anybody's board, so as to draw it."""

from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._grids.labels import Labels
from puzzlecore.tromino._pictures.colouring import FAULTY_CODE, HOLE_CODE, OUTSIDE_CODE
from puzzlecore.tromino._verifier.pieces import Piece
from puzzlecore.tromino._verifier.regions import Outline


def read_codes(board: Any, holds_codes: bool, outline: Outline | None, where: Ranges) -> Array:
    """Return the codes that draw a window of what `as_board` returns."""
    piece = Piece.read(board, where)
    codes = (_sound_codes if holds_codes else _codes_of)(piece.block)
    if outline:
        _fit_to_region(codes, outline.outside(piece), piece.block, outline.mark_on(board))
    return codes[piece.part]


def _fit_to_region(codes: Array, outside: Array, block: Labels, mark: Any) -> None:
    """Blank the gaps of a region. Tiles on them are faulty, as are its cells that have no tile."""
    is_bare = codes == HOLE_CODE
    if mark is not None:
        is_bare |= block.where(mark)
    codes[outside | is_bare] = FAULTY_CODE
    codes[outside & is_bare] = OUTSIDE_CODE


def _codes_of(block: Labels) -> Array:
    """Give the cells of whole tiles their codes. Lone cells become holes, and the rest faulty."""
    keys = block.keys
    across, down = keys[:, 1:] == keys[:, :-1], keys[1:] == keys[:-1]
    links = np.zeros(keys.shape, np.uint8)
    for cells, linked in (
        (links[:, 1:], across),
        (links[:, :-1], across),
        (links[1:], down),
        (links[:-1], down),
    ):
        cells += linked
    codes = np.where(links == 0, np.uint8(HOLE_CODE), np.uint8(FAULTY_CODE))
    for missing in range(4):
        elbow = 3 - missing
        is_tile = _corner(links, elbow) == 2
        for end in elbow ^ 1, elbow ^ 2:
            is_tile &= (_corner(links, end) == 1) & (_corner(keys, end) == _corner(keys, elbow))
        _lay(codes, missing, is_tile)
    return codes


def _sound_codes(block: Labels) -> Array:
    """Do the same for a board that holds codes already."""
    codes = np.where(block.keys == 0, np.uint8(HOLE_CODE), np.uint8(FAULTY_CODE))
    for missing in range(4):
        owns = {0, 1, 2, 3} - {missing}
        is_tile = np.all([_corner(block.keys, own) == 4 * missing + own for own in owns], axis=0)
        _lay(codes, missing, is_tile)
    return codes


def _lay(codes: Array, missing: int, boxes: Array) -> None:
    for own in {0, 1, 2, 3} - {missing}:
        _corner(codes, own)[boxes] = 4 * missing + own


def _corner(cells: Array, corner: int) -> Array:
    """Return a view of one corner of every 2x2 box."""
    near_and_far = slice(None, -1), slice(1, None)
    return cells[near_and_far[corner // 2], near_and_far[corner % 2]]
