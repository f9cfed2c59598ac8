"""Put into words, and draw, why a region has no tiling or why the search gave up."""

import numpy as np

from puzzlecore._core.words import counted
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.shapes import MAX_EFFORT, Box, Cell, box_shape, grown, within_box
from puzzlecore.errors import UndecidedError, UntileableError
from puzzlecore.tromino._search.proofs.windows import Refuted
from puzzlecore.tromino._search.runs import Component

_LARGEST_DRAWN = 40  # cells a side


def untileable(reason: str, window: Box) -> UntileableError:
    error = UntileableError(reason)
    error.window = window
    return error


def of_proof(cells: Footprint, proof: Refuted, base: int) -> UntileableError:
    """Explain what refutes a region. Messages count rows and columns from `base`."""
    window, component, cut = proof.window, proof.component, proof.cut
    if component and cut:
        reason = (
            f"the only way into {_part(component, base)} is through {_spans(cut, base)}. That part "
            f"has {counted(component.area, 'cell')}, and no tiles that cover the way in leave it a "
            "multiple of 3"
        )
    elif component and component.area > 1:
        reason = (
            f"{_part(component, base)} is cut off from the rest, and has {component.area} cells, "
            "which is not a multiple of 3"
        )
    elif box_shape(window) == (1, 1):
        reason = f"no tile fits on the cell {_named((window[0].start, window[1].start), base)}"
    else:
        reason = f"the cells in {_spans(window, base)} cannot all be covered"
        reason += "" if box_shape(window) == cells.shape else ", even by tiles that reach beyond"
    return untileable(reason + _drawing(cells, cut or window), window)


def of_area(cells: Footprint) -> UntileableError:
    change = f"take away {cells.area % 3}, or add {-cells.area % 3}"
    reason = f"the region has {counted(cells.area, 'cell')}, which is not a multiple of 3: {change}"
    return untileable(reason, cells.bounds())


def undecided(cell: Cell, effort: int, base: int) -> UndecidedError:
    more = min(10 * effort, MAX_EFFORT)
    advice = f"raise the effort from {effort}, say to {more}" if more > effort else "try a seed"
    return UndecidedError(
        f"the search found no way to cover the cells round {_named(cell, base)}, and no proof that "
        f"there is none: {advice}"
    )


def _part(component: Component, base: int) -> str:
    _, first_cell, box = component
    return f"the part that holds {_named(first_cell, base)}, in {_spans(box, base)},"


def _drawing(cells: Footprint, window: Box) -> str:
    if max(box_shape(window)) > _LARGEST_DRAWN:
        return ""
    outer = grown(window, 1, cells.shape)
    inside, inner = cells[outer], within_box(window, outer)
    marks = np.where(inside, "+", ".")
    marks[inner] = np.where(inside[inner], "#", ".")
    key = "# is a cell in there, + a cell beyond, . no cell" if "+" in marks else ". is no cell"
    return f" ({key}):" + "".join(f"\n    {' '.join(row)}" for row in marks)


def _named(cell: Cell, base: int) -> str:
    return f"({cell[0] + base}, {cell[1] + base})"


def _spans(box: Box, base: int) -> str:
    def span(noun: str, indices: slice) -> str:
        first, last = indices.start + base, indices.stop - 1 + base
        return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"

    return f"{span('row', box[0])} and {span('column', box[1])}"
