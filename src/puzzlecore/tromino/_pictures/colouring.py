"""How trominoes look. Those that share an edge differ in colour, in any window of any board.

A tile's colour depends only on where its 2x2 box lies, which each of its cells knows from its
code. No two tiles have the same box.
"""

from functools import cache, partial
from typing import Literal, TypeAlias

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._draw.colours import Colour
from puzzlecore._grids.pictures.style import FIXED_INKS, PALETTE, Mark, Part, Style

MID_GREY: Colour = (150, 150, 150)
INKS = [*PALETTE, *FIXED_INKS, MID_GREY]

# No cell of a tile has a code whose own corner is the missing one, so pictures use those too.
HOLE_CODE, UNLAID_CODE, FAULTY_CODE, OUTSIDE_CODE = 0, 5, 10, 15
_MARKS = {
    HOLE_CODE: Mark.HOLE,
    UNLAID_CODE: Mark.UNLAID,
    FAULTY_CODE: Mark.FAULTY,
    OUTSIDE_CODE: Mark.OUTSIDE,
}
_CORNERS = (0, 0), (0, 1), (1, 0), (1, 1)
LEGEND = [
    _MARKS.get(4 * missing + own)
    or Part(_CORNERS[:missing] + _CORNERS[missing + 1 :], _CORNERS[own])
    for missing, own in np.ndindex(4, 4)
]

# Three colours for the recursion on a 2^k square; eight for any tiling; or those eight for a shape
# on white paper, against which the light grey would pass for a gap.
Colouring: TypeAlias = Literal["classic", "any", "shape"]

_CODES = 16
_PERIOD = 8  # cells, after which the colours repeat both ways


@cache
def style_of(colouring: Colouring) -> Style:
    return Style(LEGEND, INKS, partial(_colour_cells, colouring))


def _colour_of_box(row: int, col: int, colouring: Colouring) -> int:
    if colouring == "classic":
        # The smallest squares' tiles alternate like a chessboard; no two other tiles touch.
        is_aligned = row % 2 == 0 and col % 2 == 0
        return (row // 2 + col // 2) % 2 if is_aligned else 2
    # Boxes of touching tiles are at most two apart, and never two apart both ways. None of
    # those offsets is a multiple of 8 in this sum.
    colour = (3 * row + col) % 8
    return INKS.index(MID_GREY) if colouring == "shape" and colour == 7 else colour


def _colour_cells(colouring: Colouring, codes: Array, where: Ranges) -> Array:
    """Return each cell's index into INKS, given its code and its place on the board."""
    colours = np.empty_like(codes)
    phases = (np.arange(codes.shape[1]) + where[1].start % _PERIOD) % _PERIOD
    table_starts = (_CODES * phases).astype(np.uint8)
    for offset, row in enumerate(where[0][:_PERIOD]):
        table = _tables(colouring)[row % _PERIOD]
        colours[offset::_PERIOD] = table.take(codes[offset::_PERIOD] + table_starts)
    return colours


@cache
def _tables(colouring: Colouring) -> Array:
    """Tabulate the colours by row phase, then by 16 * column phase + code."""
    colours = [
        INKS.index(_MARKS[code].colour)
        if code in _MARKS
        else _colour_of_box(row - code % 4 // 2, col - code % 2, colouring)
        for row, col, code in np.ndindex(_PERIOD, _PERIOD, _CODES)
    ]
    return np.array(colours, np.uint8).reshape(_PERIOD, -1)
