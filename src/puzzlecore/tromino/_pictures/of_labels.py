"""The scene of anybody's board: whole tiles are drawn as ours are, and other cells as faulty."""

from collections.abc import Callable
from typing import Any

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore._grids.labels import Labels, read_block
from puzzlecore._grids.shapes import Cell
from puzzlecore.tromino._pictures import scene
from puzzlecore.tromino._pictures.colouring import FAULTY_CODE, HOLE_CODE, OUTSIDE_CODE, RED
from puzzlecore.tromino._pictures.scene import Ring, Scene
from puzzlecore.tromino._verifier.pieces import Piece
from puzzlecore.tromino._verifier.regions import Outline
from puzzlecore.verdict import Verdict

_LABELLED_UP_TO = 64  # cells a side. A larger invalid board is shown only round its fault.
_SIDE_ROUND_A_FAULT = 32
_LONGEST_LABEL = 10  # characters that are drawn


def scene_of(
    board: Any,
    holds_codes: bool,
    verdict: Verdict,
    window: Window | None,
    cell: int | None,
    outline: Outline | None,
) -> Scene:
    """Take what `as_board` returns, and the other arguments of `draw`."""
    fault = None if verdict.where is None else (verdict.where[0], verdict.where[1])
    if window is None and fault and max(board.shape) > _LABELLED_UP_TO:
        window = scene.around(fault, _SIDE_ROUND_A_FAULT, board.shape)
    ranges = slicing.resolve_solid(window, board.shape, "draw")

    def read_labels(where: Ranges) -> Callable[[Cell], str]:
        block = read_block(board, slicing.as_slices(where))
        return lambda place: block.spelt(place)[:_LONGEST_LABEL]

    length = None
    if max(shape := slicing.shape_of(ranges)) <= _LABELLED_UP_TO and not holds_codes:
        label_at = read_labels(ranges)
        length = max(len(label_at((row, col))) for row, col in np.ndindex(shape))
    cell = integer(
        scene.default_cell(ranges, length) if cell is None else cell, "cell", 1, scene.MAX_CELL
    )
    has_labels = length is not None and scene.font_size(cell, length) >= scene.SMALLEST_FONT

    def all_codes(where: Ranges) -> Array:
        piece = Piece.read(board, where)
        codes = (_sound_codes if holds_codes else _codes_of)(piece.block)
        if outline:
            _fit_to_region(codes, outline.outside(piece), piece.block, outline.mark_on(board))
        return codes[piece.part]

    # Where several cells stand alone, nothing says which is the hole, so all show their labels.
    is_small = max(shape) <= _LABELLED_UP_TO
    lone_cells_are_faulty = not verdict and (
        not is_small or (all_codes(ranges) == HOLE_CODE).sum() > 1
    )

    def read_codes(where: Ranges) -> Array:
        codes = all_codes(where)
        if lone_cells_are_faulty:
            codes[codes == HOLE_CODE] = FAULTY_CODE
        return codes

    return Scene(
        ranges,
        cell,
        read_codes,
        "shape" if outline else "any",
        read_labels=read_labels if has_labels else None,
        label_length=length or 1,
        ring=fault and Ring(fault, RED),
    )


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
