"""Words and drawings for the reasons why a region has no tiling."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.runs import Component
from puzzlecore._grids.shapes import MAX_EFFORT, Box, Cell, box_shape, grown, within_box
from puzzlecore.errors import UntileableError

LARGEST_DRAWN = 40  # cells a side


def untileable(reason: str, window: Box) -> UntileableError:
    error = UntileableError(reason)
    error.window = window
    return error


def more_effort(effort: int) -> str:
    more = min(10 * effort, MAX_EFFORT)
    return f"raise the effort from {effort}, say to {more}" if more > effort else "try a seed"


def uncoverable(window: Box, shape: Cell, base: int) -> str:
    """Messages count rows and columns from `base`."""
    if box_shape(window) == (1, 1):
        return f"no tile fits on the cell {named((window[0].start, window[1].start), base)}"
    beyond = "" if box_shape(window) == shape else ", even by tiles that reach beyond"
    return f"the cells in {spans(window, base)} cannot all be covered{beyond}"


def part(component: Component, base: int) -> str:
    _, first_cell, box = component
    return f"the part that holds {named(first_cell, base)}, in {spans(box, base)},"


def drawing(cells: Footprint, window: Box) -> str:
    if max(box_shape(window)) > LARGEST_DRAWN:
        return ""
    outer = grown(window, 1, cells.shape)
    inside, inner = cells[outer], within_box(window, outer)
    marks = np.where(inside, "+", ".")
    marks[inner] = np.where(inside[inner], "#", ".")
    key = "# is a cell in there, + a cell beyond, . no cell" if "+" in marks else ". is no cell"
    return drawn(marks, key)


def drawn(marks: Array, key: str) -> str:
    return f" ({key}):" + "".join(f"\n    {' '.join(row)}" for row in marks)


def named(cell: Cell, base: int) -> str:
    return f"({cell[0] + base}, {cell[1] + base})"


def spans(box: Box, base: int) -> str:
    def span(noun: str, indices: slice) -> str:
        first, last = indices.start + base, indices.stop - 1 + base
        return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"

    return f"{span('row', box[0])} and {span('column', box[1])}"
