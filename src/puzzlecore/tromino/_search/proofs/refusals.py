"""Put into words, and draw, why a region has no tiling or why the search gave up."""

from puzzlecore._core.words import counted
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.refusals import (
    drawing,
    more_effort,
    named,
    part,
    spans,
    uncoverable,
    untileable,
)
from puzzlecore._grids.shapes import Cell
from puzzlecore.errors import UndecidedError, UntileableError
from puzzlecore.tromino._search.proofs.windows import Refuted


def of_proof(cells: Footprint, proof: Refuted, base: int) -> UntileableError:
    """Explain what refutes a region. Messages count rows and columns from `base`."""
    window, component, cut = proof.window, proof.component, proof.cut
    if component and cut:
        reason = (
            f"the only way into {part(component, base)} is through {spans(cut, base)}. That part "
            f"has {counted(component.area, 'cell')}, and no tiles that cover the way in leave it a "
            "multiple of 3"
        )
    elif component and component.area > 1:
        reason = (
            f"{part(component, base)} is cut off from the rest, and has {component.area} cells, "
            "which is not a multiple of 3"
        )
    else:
        reason = uncoverable(window, cells.shape, base)
    return untileable(reason + drawing(cells, cut or window), window)


def of_area(cells: Footprint) -> UntileableError:
    change = f"take away {cells.area % 3}, or add {-cells.area % 3}"
    reason = f"the region has {counted(cells.area, 'cell')}, which is not a multiple of 3: {change}"
    return untileable(reason, cells.bounds())


def undecided(cell: Cell, effort: int, base: int) -> UndecidedError:
    return UndecidedError(
        f"the search found no way to cover the cells round {named(cell, base)}, and no proof that "
        f"there is none: {more_effort(effort)}"
    )
