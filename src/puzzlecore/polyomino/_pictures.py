"""How polyominoes look: a colour for each kind, on one board or on a contact sheet of many."""

import colorsys
import math
from collections.abc import Callable, Sequence

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.slicing import Ranges
from puzzlecore._draw.colours import Colour
from puzzlecore._draw.palettes import Palette, checked_palette
from puzzlecore._grids.pictures import scene
from puzzlecore._grids.pictures.scene import Scene
from puzzlecore._grids.pictures.style import FIXED_INKS, PALETTE, Mark, Part, Style
from puzzlecore._grids.shapes import Cell
from puzzlecore.errors import InputError
from puzzlecore.polyomino._problem import TileSet

_MARKS = list(Mark)  # which have the first codes of a picture
_MOST_COLOURS = 256 - len(FIXED_INKS)
_GOLDEN_ANGLE = 0.381966  # as a share of a turn, which keeps any run of hues apart
_LONGEST_NAME = 10  # characters that are drawn


def colours_for(count: int) -> list[Colour]:
    """Begin with those for colour-blind readers, but for the grey, which would pass for a gap."""
    colours = PALETTE[:-1]
    for number in range(len(colours), min(count, _MOST_COLOURS)):
        saturation, value = ((0.3, 1.0), (0.75, 0.55), (0.5, 0.8))[number % 3]
        red, green, blue = colorsys.hsv_to_rgb(number * _GOLDEN_ANGLE % 1, saturation, value)
        colours.append((round(255 * red), round(255 * green), round(255 * blue)))
    return colours


def shown(codes: Array, is_hole: Array) -> Array:
    """Turn a board's codes into those of a picture."""
    gaps = np.where(is_hole, _MARKS.index(Mark.HOLE), _MARKS.index(Mark.OUTSIDE))
    return np.where(codes, codes + np.int32(len(_MARKS) - 1), gaps).astype(np.int32)


def sheet(boards: Sequence[Array], columns: int | None) -> Array:
    """Lay out boards in rows, with a blank cell between them."""
    rows, cols = (side + 1 for side in boards[0].shape)
    if columns is None:
        columns = math.ceil(math.sqrt(1.4 * len(boards) * rows / cols))
    columns = min(integer(columns, "columns", 1), len(boards))
    lines = slicing.divide_up(len(boards), columns)
    paper = np.full((lines, rows, columns, cols), _MARKS.index(Mark.OUTSIDE), np.int32)
    for number, board in enumerate(boards):
        paper[number // columns, :-1, number % columns, :-1] = board
    return paper.reshape(lines * rows, -1)[:-1, :-1]


def scene_of(
    board: Array, tiles: TileSet, cell: int | None, names: bool, palette: Palette | None
) -> Scene:
    colours = colours_for(len(tiles.names)) if palette is None else checked_palette(palette)
    inks = [*FIXED_INKS, *colours[:_MOST_COLOURS]]
    kinds = tiles.kinds[tiles.shape_of_part]
    of_marks = [inks.index(mark.colour) for mark in _MARKS]
    ink_of = np.array(
        [*of_marks, *len(FIXED_INKS) + kinds % (len(inks) - len(FIXED_INKS))], np.uint8
    )
    legend: list[Part | Mark] = [
        *_MARKS,
        *(Part(shape, own) for shape in tiles.shapes for own in shape),
    ]

    ranges = tuple(map(range, board.shape))
    length = min(max(map(len, tiles.names)), _LONGEST_NAME)
    cell = scene.default_cell(ranges, length if names else None) if cell is None else cell
    cell = integer(cell, "cell", 1, scene.MAX_CELL)
    if names and scene.font_size(cell, length) < scene.SMALLEST_FONT:
        raise InputError(f"names do not fit cells of {cell} pixels: give a larger `cell=`")

    def read_codes(where: Ranges) -> Array:
        return board[slicing.as_slices(where)]

    def read_labels(where: Ranges) -> Callable[[Cell], str]:
        return lambda place: tiles.names[kinds[read_codes(where)[place] - len(_MARKS)]][:length]

    style = Style(legend, inks, lambda codes, _: ink_of[codes])
    return Scene(ranges, cell, read_codes, style, read_labels if names else None, length)
