"""Count or sample by the dense transfer matrix or by the frontier engine, whichever is faster."""

from __future__ import annotations  # naming np.random in a signature would import it

import math
from functools import cache, partial

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import free_memory, require_memory
from puzzlecore._cover import symmetry
from puzzlecore._cover.frontier import counting as general
from puzzlecore._cover.frontier import planning
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.shapes import box_shape
from puzzlecore.errors import TooLargeError
from puzzlecore.tromino._search import thin
from puzzlecore.tromino._search.count import counting, sampling
from puzzlecore.tromino._search.count.narrow import MAX_WIDTH
from puzzlecore.tromino._search.placements import Placements

_UPDATES_PER_STATE = 16  # of the transfer matrix, which take as long as a state of the engine
_PLANNING, _PLANNING_PER_CELL = 1 << 22, 1 << 11  # updates that take as long
_BYTES_PER_STATE = 4  # for the way back from each, of which about half are reached
_BYTES_PER_BOX_CELL = 10


def count(cells: Footprint, threads: int) -> int:
    bounds = cells.bounds()
    most = min(counting.work_of(box_shape(bounds)) / _UPDATES_PER_STATE, general.MOST_WORK)
    if most * _UPDATES_PER_STATE > _PLANNING + _PLANNING_PER_CELL * cells.area:
        found = thin.planned(cells, most)
        if found and general.work_of(found.plan) <= most:
            general.check(found.plan, "counting")
            return general.count(found.plan, "counting")
    counting.check_countable(box_shape(bounds))
    return counting.count(cells[bounds], threads)


def count_distinct(cells: Footprint, threads: int) -> int:
    bounds, count_all = cells.bounds(), cache(partial(count, cells, threads))
    rows, cols = shape = box_shape(bounds)
    if min(shape) > MAX_WIDTH and not count_all():  # which refuses sooner than planning would
        return 0
    what, advice = f"counting the distinct tilings of {cells.area} cells", "choose fewer"
    if cells.area > planning.MAX_CELLS:
        raise TooLargeError(f"{what} is past the limit of {planning.MAX_CELLS}: {advice}")
    needed = planning.BYTES_PER_CELL * cells.area + _BYTES_PER_BOX_CELL * math.prod(shape)
    require_memory(needed, what, advice)
    mask = cells[bounds].T if cols > rows else cells[bounds]
    placements, group = Placements.on(mask).rows, symmetry.symmetries(mask)
    return symmetry.count_distinct(placements, mask, group, count_all, trusts_estimates=True)


def sample(cells: Footprint, rng: np.random.Generator) -> Array | None:
    """Return the codes of a uniformly random tiling, or None if there is none."""
    bounds, most = cells.bounds(), float(free_memory() // _BYTES_PER_STATE)
    if min(shape := box_shape(bounds)) <= MAX_WIDTH:
        most = min(most, (math.prod(shape) << min(shape)) / _UPDATES_PER_STATE)
    if (found := thin.planned(cells, most)) and found.plan.estimates.sum() <= most:
        everything = np.ones(len(found.plan.estimates), bool)
        codes, totals = found.sample(int(rng.integers(2**63)), everything, free_memory())
        if not np.isnan(totals).any():
            return None if np.isinf(totals).any() else codes
    sampling.check_samplable(shape)
    if (drawn := sampling.sample(cells[bounds], rng)) is None:
        return None
    codes = np.zeros(cells.shape, np.uint8)
    codes[bounds] = drawn
    return codes
