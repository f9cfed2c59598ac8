"""Shapes as sorted cells in their bounding box; their orientations, and their usual names."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from puzzlecore._core.words import quoted
from puzzlecore._grids.shapes import Cell
from puzzlecore.errors import InputError

Shape: TypeAlias = tuple[Cell, ...]

MAX_CELLS = 64
SIDES = (-1, 0), (0, -1), (0, 1), (1, 0)

_DRAWINGS = {
    "L3": "#. ##",
    "O4": "## ##",
    "T4": "### .#.",
    "L4": "#. #. ##",
    "J4": ".# .# ##",
    "S4": ".## ##.",
    "Z4": "##. .##",
    "F5": ".## ##. .#.",
    "L5": "#. #. #. ##",
    "N5": ".# .# ## #.",
    "P5": "## ## #.",
    "T5": "### .#. .#.",
    "U5": "#.# ###",
    "V5": "#.. #.. ###",
    "W5": "#.. ##. .##",
    "X5": ".#. ### .#.",
    "Y5": ".# ## .# .#",
    "Z5": "##. .#. .##",
}
_SETS = {
    "monominoes": "I1",
    "dominoes": "I2",
    "trominoes": "I3 L3",
    "tetrominoes": "I4 O4 T4 L4 S4",
    "pentominoes": "F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5",
    "hexominoes": " ".join(f"6-{number}" for number in range(1, 36)),
}
_SYNONYMS = {"O1": "I1", "V3": "L3", "N4": "S4"}


def normalised(cells: Iterable[Cell]) -> Shape:
    cells = sorted(cells)
    top, left = cells[0][0], min(col for _, col in cells)
    return tuple((row - top, col - left) for row, col in cells)


def turns(shape: Shape) -> list[Shape]:
    """Return the eight images, in the order of `symmetry.images`."""
    images = []
    for image in shape, normalised((col, row) for row, col in shape):
        for _ in range(4):
            images.append(image)
            image = normalised((-col, row) for row, col in image)
    return images


def orientations(shape: Shape, rotate: bool, reflect: bool) -> list[Shape]:
    """To reflect without rotating is to swap left and right."""
    images = turns(shape)
    allowed = images[: 8 if reflect else 4] if rotate else [shape, images[7]][: 1 + reflect]
    return list(dict.fromkeys(allowed))


def is_connected(shape: Shape) -> bool:
    reached, rest = [shape[0]], set(shape[1:])
    for row, col in reached:
        beside = rest & {(row + down, col + right) for down, right in SIDES}
        reached += beside
        rest -= beside
    return not rest


def by_names(text: str) -> list[tuple[str, Shape]]:
    """Look up tiles and sets of them, whose names have spaces or commas between them."""
    found = []
    for word in text.replace(",", " ").split():
        names = _SETS.get(word.lower()) or _SETS.get(f"{word.lower()}es") or word
        found += [(name.upper(), _by_name(name)) for name in names.split()]
    return found


def _by_name(word: str) -> Shape:
    name = _SYNONYMS.get(word.upper(), word.upper())
    if name in _DRAWINGS:
        rows = enumerate(_DRAWINGS[name].split())
        return tuple((r, c) for r, row in rows for c, mark in enumerate(row) if mark == "#")
    if re.fullmatch("I[1-9][0-9]?", name) and int(name[1:]) <= MAX_CELLS:
        return tuple((0, col) for col in range(int(name[1:])))
    if name in _SETS["hexominoes"].split():
        return _free_polyominoes(6)[int(name[2:]) - 1]
    raise InputError(
        f"there is no tile or set named {quoted(word)}: give a letter and a size, as in I1 to "
        f"I{MAX_CELLS}, {', '.join(_DRAWINGS)}; a hexomino from 6-1 to 6-35; or one of "
        f"{', '.join(_SETS)}"
    )


@cache
def _free_polyominoes(size: int) -> list[Shape]:
    """Each is the least of its images, and they are in order. Names depend on that."""
    if size == 1:
        return [((0, 0),)]
    grown = (
        normalised({*shape, (row + down, col + right)})
        for shape in _free_polyominoes(size - 1)
        for row, col in shape
        for down, right in SIDES
    )
    return sorted({min(turns(shape)) for shape in grown if len(shape) == size})
