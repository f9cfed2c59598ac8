"""The scene of anybody's board: whole tiles are drawn as ours are, and other cells as faulty."""

from collections.abc import Callable
from typing import Any

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.slicing import Ranges, Window
from puzzlecore._grids.labels import read_block
from puzzlecore._grids.pictures import scene
from puzzlecore._grids.pictures.scene import Ring, Scene
from puzzlecore._grids.pictures.style import RED, Mark, Style
from puzzlecore._grids.shapes import Cell
from puzzlecore.verdict import Verdict

_LABELLED_UP_TO = 64  # cells a side. A larger invalid board is shown only round its fault.
_SIDE_ROUND_A_FAULT = 32
_LONGEST_LABEL = 10  # characters that are drawn


def scene_of(
    board: Any,
    all_codes: Callable[[Ranges], Array],
    style: Style,
    verdict: Verdict,
    window: Window | None,
    cell: int | None,
    labelled: bool,
) -> Scene:
    """Take what `as_board` returns. `all_codes` finds its tiles, and marks lone cells as holes."""
    fault = None if verdict.where is None else (verdict.where[0], verdict.where[1])
    if window is None and fault and max(board.shape) > _LABELLED_UP_TO:
        window = scene.around(fault, _SIDE_ROUND_A_FAULT, board.shape)
    ranges = slicing.resolve_solid(window, board.shape, "draw")

    def read_labels(where: Ranges) -> Callable[[Cell], str]:
        block = read_block(board, slicing.as_slices(where))
        return lambda place: block.spelt(place)[:_LONGEST_LABEL]

    length = None
    if max(shape := slicing.shape_of(ranges)) <= _LABELLED_UP_TO and labelled:
        label_at = read_labels(ranges)
        length = max(len(label_at((row, col))) for row, col in np.ndindex(shape))
    cell = integer(
        scene.default_cell(ranges, length) if cell is None else cell, "cell", 1, scene.MAX_CELL
    )
    has_labels = length is not None and scene.font_size(cell, length) >= scene.SMALLEST_FONT

    # Where several cells stand alone, nothing says which is the hole, so all show their labels.
    hole, faulty = style.code_of(Mark.HOLE), style.code_of(Mark.FAULTY)
    is_small = max(shape) <= _LABELLED_UP_TO
    lone_cells_are_faulty = not verdict and (not is_small or (all_codes(ranges) == hole).sum() > 1)

    def read_codes(where: Ranges) -> Array:
        codes = all_codes(where)
        if lone_cells_are_faulty:
            codes[codes == hole] = faulty
        return codes

    return Scene(
        ranges,
        cell,
        read_codes,
        style,
        read_labels=read_labels if has_labels else None,
        label_length=length or 1,
        ring=fault and Ring(fault, RED),
    )
