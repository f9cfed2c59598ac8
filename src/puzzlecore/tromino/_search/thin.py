"""Put a thin region, or a thin part of a board, to the frontier engine."""

import math
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._cover.frontier import planning
from puzzlecore._cover.frontier.decomposition import Decomposition
from puzzlecore._cover.frontier.engine import Frontier
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.keys import keys_in, keys_of, rows_and_cols
from puzzlecore._grids.shapes import Box, Cell, whole_box
from puzzlecore.tromino._search.board import Board
from puzzlecore.tromino._search.placements import Placements

MEMORY = 1 << 30  # bytes of states. What is free must not decide which tiling is found.

_WORK_PER_CELL = 4000  # states, for each unit of effort
_LEAST_WORK = 1 << 24
# Most states of a thin region cannot be reached, so its estimate may be so many times too high.
_PESSIMISM = 100
MAX_CELLS = 1 << 22  # that are planned whole, which takes some seconds
_CROP = 64  # cells a side


class Thin(NamedTuple):
    placements: Placements
    plan: Decomposition

    def sample(self, seed: int, components: Array, memory: float) -> tuple[Array, Array]:
        """Return uniformly random codes for some components, and the logarithms of their counts."""
        chosen, totals = Frontier(self.plan, memory).sample(seed, np.where(components, np.inf, 0))
        return self.placements.codes(chosen), totals


def planned(cells: Footprint, most_states: float) -> Thin | None:
    """Plan a region, unless it is too large, or its densest crop alone has over `most_states`."""
    if cells.area > MAX_CELLS or not planning.fits(cells.area):
        return None
    keys = keys_in(cells[whole_box(cells.shape)])
    if len(keys) > _CROP**2:
        crops = keys_of(*((places - places.min()) // _CROP for places in rows_and_cols(keys)))
        found, counts = np.unique(crops, return_counts=True)
        densest = Placements(keys[crops == found[counts.argmax()]], cells.shape)
        if densest.decomposed().estimates.sum() > most_states:
            return None
    placements = Placements(keys, cells.shape)
    return Thin(placements, placements.decomposed())


class Solved(NamedTuple):
    cells: Array  # a mask of the component
    codes: Array


def decide(board: Board, cell: Cell, effort: int) -> Solved | Box | None:
    """Cover a cell's component, or return a box whose cells cannot all be covered.

    Return None if the component is too wide for the effort.
    """
    free = board.free
    if not planning.fits(int(np.count_nonzero(free))):
        return None
    placements = Placements.on(free)
    placements.keep_live(board.live)
    plan, cells = placements.decomposed(), np.flatnonzero(free)
    component = plan.components[np.searchsorted(cells, cell[0] * board.cols + cell[1])]
    members = cells[plan.components == component]
    budgets = np.zeros(len(plan.estimates))
    budgets[component] = (_LEAST_WORK + _WORK_PER_CELL * len(members)) * max(1, effort)
    if plan.estimates[component] > _PESSIMISM * budgets[component]:
        return None

    frontier = Frontier(plan, MEMORY)
    chosen, totals = frontier.cheapest(np.where(board.secondary.flat[cells], 0, np.inf), budgets)
    if math.isnan(totals[component]):
        return None
    if math.isinf(totals[component]):
        rows, cols = np.divmod(cells[frontier.obstacle()], board.cols)
        top, left = int(rows.min()), int(cols.min())
        return slice(top, int(rows.max()) + 1), slice(left, int(cols.max()) + 1)
    solved = Solved(np.zeros_like(free), placements.codes(chosen))
    solved.cells.flat[members] = True
    return solved
