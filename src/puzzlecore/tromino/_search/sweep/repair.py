"""Cover a stuck cell by large neighbourhood search: retile ever wider windows round it.

A window is retiled by CDCL, by the frontier engine if it is thin, or by a fresh sweep. With the
tiles round it fixed, one that fails proves nothing. But it is a clue to where a proof may be.
"""

import math
from collections.abc import Callable, Iterator

from puzzlecore._core.arguments import Array
from puzzlecore._grids.shapes import Cell, box_shape
from puzzlecore.tromino._search import thin
from puzzlecore.tromino._search.board import Board
from puzzlecore.tromino._search.cdcl.solver import MAX_CELLS, cover_cell
from puzzlecore.tromino._search.proofs.windows import Problem, Refuted

# A search in a window has a heavy-tailed running time, and which window is the lucky one cannot
# be told. So a stuck cell gets passes over many radii, each pass wider and more patient.
_FIRST_RADIUS, _RADIUS_GROWTH = 14, 1.25
_FIRST_WIDEST, _WIDEST_GROWTH = 40, 1.5
_FIRST_CONFLICTS, _CONFLICTS_GROWTH = 1000, 3
_CONFLICTS_PER_EFFORT = 81_000  # in the last pass, for each window
_CONFLICTS_PER_RESTART = 250  # a pass ends with fresh sweeps, which take about as long again
_RESTART_RADII = 0.5, 0.75, 1, 1.5  # as shares of its widest
_THIN_GROWTH = 4
# After this pass, windows double up to the whole board, since a room's area may settle it at any
# size. On a large board that takes longer than all the passes so far, so it comes no sooner.
_DOUBLING_PASS = 2


class Stalled(Exception):
    """The effort ran out at `cell`."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell


def repair_briefly(board: Board, cell: Cell) -> None:
    """Cover `cell`, or soon raise `Stalled`."""
    if not any(cover_cell(board, cell, r, _FIRST_CONFLICTS) for r in (_FIRST_RADIUS, 22)):
        raise Stalled(cell)


class Repairs:
    """For the stuck cells of one board. `sweep` takes a board and a seed, and may give codes."""

    def __init__(
        self,
        board: Board,
        problem: Problem,
        effort: int,
        sweep: Callable[[Board, int], Array | None],
    ) -> None:
        self._board, self._problem, self._effort, self._sweep = board, problem, effort, sweep
        self._restarts, self._may_be_thin = 0, True

    def __call__(self, cell: Cell) -> None:
        """Cover `cell`, or raise `Refuted` or `Stalled`."""
        problem, least = self._problem, _FIRST_RADIUS  # smaller windows are known to be too small
        for number, (widest, conflicts) in enumerate(self._passes()):
            for radius in self._radii(cell, least, _RADIUS_GROWTH):
                is_last = radius >= widest or problem.round(cell, radius) == problem.whole
                outcome = self._by_cdcl(cell, radius, conflicts, number, is_last or radius == least)
                if outcome:
                    return
                if outcome is False:
                    least = radius + 1
                if is_last and (outcome is None or not number):
                    break
            if not number:
                problem.try_cut(cell)
                if self._by_frontier(cell):
                    return
            for restart in range(conflicts // _CONFLICTS_PER_RESTART):
                share = _RESTART_RADII[restart % len(_RESTART_RADII)]
                if self._by_restart(cell, max(least, int(share * widest))):
                    return
            if number == _DOUBLING_PASS:
                for radius in self._radii(cell, 2 * int(widest), 2):
                    if self._by_cdcl(cell, radius, _FIRST_CONFLICTS, number, must_refute=True):
                        return
        raise Stalled(cell)

    def _passes(self) -> Iterator[tuple[float, int]]:
        """Yield the widest radius of each pass, and the conflicts that it allows a window."""
        widest, conflicts = float(_FIRST_WIDEST), _FIRST_CONFLICTS
        while conflicts < _CONFLICTS_PER_EFFORT * self._effort:
            yield widest, conflicts
            widest, conflicts = widest * _WIDEST_GROWTH, conflicts * _CONFLICTS_GROWTH
        yield widest, _CONFLICTS_PER_EFFORT * self._effort or _FIRST_CONFLICTS

    def _radii(self, cell: Cell, radius: int, growth: float) -> Iterator[int]:
        while math.prod(box_shape(window := self._problem.round(cell, radius))) <= MAX_CELLS:
            yield radius
            if window == self._problem.whole:
                return
            radius = int(radius * growth)

    def _by_cdcl(
        self, cell: Cell, radius: int, conflicts: int, seed: int, must_refute: bool
    ) -> bool | None:
        window = self._problem.round(cell, radius)
        outcome = cover_cell(self._board, cell, radius, conflicts, seed)
        if outcome is False or (outcome is None and must_refute):
            self._problem.try_to_refute(window, cell, conflicts)
        if outcome is False and window == self._problem.whole:
            raise Refuted(window, cell)
        return outcome

    def _by_frontier(self, cell: Cell) -> bool:
        """Widen the window while it is thin. If all the board is, finish the cell's component."""
        problem, radius, solved = self._problem, _FIRST_WIDEST, None
        while True:
            rows, cols = window = problem.round(cell, radius)
            is_whole = window == problem.whole
            part = self._board.cut_out(window, requires_all=is_whole)
            found = thin.decide(part, (cell[0] - rows.start, cell[1] - cols.start), self._effort)
            if isinstance(found, thin.Solved):
                solved = window, *found
            elif found:
                problem.try_frontier(window, cell, self._effort)
                if is_whole:
                    raise Refuted(window, cell)
            if found is None:
                self._may_be_thin = False
            if found is None or is_whole or (solved and not self._may_be_thin):
                break
            radius *= _THIN_GROWTH
        if solved:
            self._board.paste(*solved)
        return solved is not None

    def _by_restart(self, cell: Cell, radius: int) -> bool:
        window = self._problem.round(cell, radius)
        part = self._board.cut_out(window)
        lifted = part.free
        self._restarts += 1
        if (codes := self._sweep(part, self._restarts)) is not None:
            self._board.paste(window, lifted, codes)
        return codes is not None
