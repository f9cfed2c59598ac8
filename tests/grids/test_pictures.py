"""Tiles of any shape can be drawn, in a colour for each kind."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from puzzlecore import Verdict
from puzzlecore._grids.pictures import as_png, as_svg, of_labels
from puzzlecore._grids.pictures.style import FIXED_INKS, OUTLINE, Mark, Part, Style

# The twelve pentominoes; a ring; a tile whose hole touches its outside; and smaller ones.
ROWS = [
    "IPPYYYYVVVaaabbb",
    "IPPXYLLLLVacabdb",
    "IPXXXFZZLVaaabbe",
    "ITWXFFFZUUffggee",
    "ITWWNNFZZUfhhgee",
    "TTTWWNNNUUffggee",
]
BOARD = np.array([list(row) for row in ROWS])
NAMES, KINDS = np.unique(BOARD.ravel(), return_inverse=True)
KINDS = KINDS.reshape(BOARD.shape).astype(np.uint8)
COLOURS = [(10 * kind, 200, 100) for kind in range(len(NAMES))]


def scene(cell, labelled=False):
    parts = []
    for place, name in np.ndenumerate(BOARD):
        cells = np.argwhere(name == BOARD)
        corner = cells.min(axis=0)
        tile = tuple(map(tuple, (cells - corner).tolist()))
        parts.append(Part(tile, tuple((place - corner).tolist())))
    style = Style([*parts, *Mark], COLOURS + FIXED_INKS, lambda codes, _: KINDS.take(codes))
    codes = np.arange(BOARD.size).reshape(BOARD.shape)
    return of_labels.scene_of(
        BOARD, lambda where: codes[np.ix_(*where)], style, Verdict(True), None, cell, labelled
    )


@pytest.mark.parametrize(("cell", "line"), [(1, 0), (3, 0), (7, 1), (64, 2)])
def test_a_png_outlines_each_tile_from_within(cell, line):
    as_png.paint(scene(cell), file := io.BytesIO(), threads=1)
    kinds = KINDS.repeat(cell, axis=0).repeat(cell, axis=1)
    padded = np.pad(kinds, line, constant_values=255)
    near = np.lib.stride_tricks.sliding_window_view(padded, (2 * line + 1,) * 2)
    is_inner = (near == kinds[..., None, None]).all(axis=(2, 3))
    wanted = np.where(is_inner[..., None], np.array(COLOURS)[kinds], OUTLINE)
    assert_array_equal(Image.open(file).convert("RGB"), wanted)


def winding_numbers(path):
    """Count how often a path goes clockwise round each cell."""
    winding = np.zeros(BOARD.shape, int)
    x = y = 0
    for command, rest in re.findall(r"([Mmhvz])([-\d ]*)", path):
        numbers = [*map(int, rest.split())]
        if command in "Mm":
            x, y = start = numbers if command == "M" else (x + numbers[0], y + numbers[1])
        elif command == "h":
            x += numbers[0]
        else:
            to_x, to_y = (x, y + numbers[0]) if command == "v" else start
            winding[min(y, to_y) : max(y, to_y), :x] += np.sign(to_y - y)
            x, y = to_x, to_y
    return winding


def test_an_svg_fills_each_tile_and_labels_it_once():
    svg = ElementTree.fromstring(as_svg.paint(scene(32, labelled=True)))
    paths = {path.get("fill"): path.get("d") for path in svg.findall(".//{*}path")}
    for name, colour in zip(NAMES, COLOURS, strict=True):
        assert_array_equal(winding_numbers(paths["#" + bytes(colour).hex()]), name == BOARD)
    assert sorted(text.text for text in svg.findall(".//{*}text")) == NAMES.tolist()
