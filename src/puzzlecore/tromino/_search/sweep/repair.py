"""Cover a stuck cell by large neighbourhood search: CDCL in ever wider windows round it."""

import math
from collections.abc import Iterator

from puzzlecore._grids.shapes import Cell, box_shape
from puzzlecore.tromino._search.board import Board
from puzzlecore.tromino._search.cdcl.solver import MAX_CELLS, cover_cell
from puzzlecore.tromino._search.proofs.windows import Problem, Refuted

# A search in a window has a heavy-tailed running time, and which window is the lucky one cannot
# be told. So a stuck cell gets passes over many radii, each pass wider and more patient.
_FIRST_RADIUS, _RADIUS_GROWTH = 14, 1.25
_FIRST_WIDEST, _WIDEST_GROWTH = 40, 1.5
_FIRST_CONFLICTS, _CONFLICTS_GROWTH = 1000, 3
_CONFLICTS_PER_EFFORT = 81_000  # in the last pass, for each window
_CUT_PASS = 0  # after which a cut is looked for
# After this pass, windows double up to the whole board, since a room's area may settle it at any
# size. On a large board that takes longer than all the passes so far, so it comes no sooner.
_DOUBLING_PASS = 2


class Stalled(Exception):
    """The effort ran out at `cell`."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell


def _passes(effort: int) -> Iterator[tuple[float, int]]:
    """Yield the widest radius of each pass, and the conflicts that it allows a window."""
    widest, conflicts = float(_FIRST_WIDEST), _FIRST_CONFLICTS
    while conflicts < _CONFLICTS_PER_EFFORT * effort:
        yield widest, conflicts
        widest, conflicts = widest * _WIDEST_GROWTH, conflicts * _CONFLICTS_GROWTH
    yield widest, _CONFLICTS_PER_EFFORT * effort or _FIRST_CONFLICTS


def repair(board: Board, problem: Problem, effort: int, cell: Cell) -> None:
    """Cover `cell`, or raise `Refuted` or `Stalled`."""

    def attempt(radius: int, conflicts: int, seed: int, must_refute: bool) -> bool | None:
        window = problem.round(cell, radius)
        outcome = cover_cell(board, cell, radius, conflicts, seed)
        # With the tiles round it fixed, a window that fails proves nothing. But it is a clue.
        if outcome is False or (outcome is None and must_refute):
            problem.try_to_refute(window, cell, conflicts)
        if outcome is False and window == problem.whole:
            raise Refuted(window, cell)
        return outcome

    def radii(radius: int, growth: float) -> Iterator[int]:
        while math.prod(box_shape(window := problem.round(cell, radius))) <= MAX_CELLS:
            yield radius
            if window == problem.whole:
                return
            radius = int(radius * growth)

    least = _FIRST_RADIUS  # smaller windows are known to be too small
    for number, (widest, conflicts) in enumerate(_passes(effort)):
        for radius in radii(least, _RADIUS_GROWTH):
            is_last = radius >= widest or problem.round(cell, radius) == problem.whole
            outcome = attempt(radius, conflicts, number, is_last or radius == least)
            if outcome:
                return
            if outcome is False:
                least = radius + 1
            elif is_last:
                break
        if number == _CUT_PASS:
            problem.try_cut(cell)
        elif number == _DOUBLING_PASS:
            for radius in radii(2 * int(widest), 2):
                if attempt(radius, _FIRST_CONFLICTS, number, must_refute=True):
                    return
    raise Stalled(cell)
