"""Solve the places where cells are lost, each exactly and alone.

A *part* is some cells, whose tiles may reach out of it. Any cover of the region leaves at least as
many of them as the part's best does, so those minima add up to a lower bound. The cells that the
best leaves, its *holes*, are also a good guess at what a best cover of the whole leaves.
"""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._cover.frontier import planning
from puzzlecore._grids.footprints import Footprint
from puzzlecore._grids.keys import NO_KEYS, index_of, stepped, united, without
from puzzlecore._grids.shapes import Cell
from puzzlecore.tromino._search.cover.allowance import Allowance
from puzzlecore.tromino._search.placements import Placements

_SIDES = (-1, 0), (0, -1), (0, 1), (1, 0)
_ROUND = *_SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1)
_HOLE = 255  # in place of a code
_SWEEPS_REACH = 8  # placements from a part's rim, within which a sweep finds the tiles itself
_FIRST_REACH, _FIRST_DEPTH, _FIRST_STATES = 2, 2, 256  # the last is for each cell

LEVELS = range(10)


class Parts:
    """Parts of a region, at first none."""

    def __init__(self, region: Footprint, allowance: Allowance) -> None:
        self._region, self._allowance = region, allowance
        self._keys, self._codes, self._numbers = NO_KEYS, np.empty(0, np.uint8), np.empty(0, int)

    @property
    def holes(self) -> Array:
        holes: Array = self._keys[self._codes == _HOLE]
        return holes

    def tiles(self) -> tuple[Array, Array]:
        """Return the keys and the codes of tiles so deep in parts that a sweep may miss them."""
        is_laid = (self._codes != 0) & (self._codes != _HOLE)
        return self._keys[is_laid], self._codes[is_laid]

    def unexplained(self, left: Array) -> Array:
        """Return those of a cover's cells `left` that are in no part with as many holes."""
        numbers = np.append(self._numbers + 1, 0)[index_of(left, self._keys)]  # 0 is for no part
        excess = np.bincount(numbers, minlength=self._numbers.max(initial=0) + 2)
        np.subtract.at(excess, self._numbers[self._codes == _HOLE] + 1, 1)
        unexplained: Array = left[excess[numbers] > 0]
        return unexplained

    def grow(self, seeds: Array, level: int, is_shallow: bool = False) -> bool:
        """Add the cells along the coast from `seeds`, and some inland. Each level goes further.

        If it `is_shallow`, it goes no further inland than the first. The parts that change are
        solved. One that is too wide for that stays as it was. Return whether any has changed.
        """
        coast = self._spread(seeds, _FIRST_REACH << level, is_coastal=True)
        depth = _FIRST_DEPTH if is_shallow else _FIRST_DEPTH + level
        required = united(self._keys, self._spread(coast, depth))
        keys = united(required, *(self._beside(required, step) for step in _ROUND))
        if not planning.fits(len(keys)):
            return False
        is_required, before = index_of(keys, required) >= 0, index_of(keys, self._keys)
        placements = Placements(keys, self._region.shape)
        placements.keep(_touching(placements, is_required))
        plan, is_old = placements.decomposed(), before >= 0

        changed = np.flatnonzero(np.bincount(plan.components[is_required & ~is_old]))
        chosen, is_solved = self._allowance.best_covers(
            plan, is_required, changed, _FIRST_STATES * 4**level
        )
        codes = placements.cell_codes(chosen)
        codes[codes == 0] = _HOLE
        is_near_rim = ~is_required
        for _ in range(_SWEEPS_REACH):
            is_near_rim[placements.rows[_touching(placements, is_near_rim)]] = True
        codes[placements.rows[chosen[_touching(placements, is_near_rim)[chosen]]]] = 0

        codes[is_old & ~is_solved] = self._codes[before[is_old & ~is_solved]]
        is_kept = is_old | is_required & is_solved
        self._keys, self._codes = keys[is_kept], codes[is_kept]
        self._numbers = plan.components[is_kept]
        return bool(is_solved.any())

    def _spread(self, seeds: Array, steps: int, is_coastal: bool = False) -> Array:
        """Search breadth first. If `is_coastal`, go on only from cells that touch a gap."""
        layers = [NO_KEYS, seeds]
        for _ in range(steps):
            front = layers[-1]
            if is_coastal:
                front = front[~np.all([self._has(front, step) for step in _ROUND], axis=0)]
            if not len(front):
                break
            front = united(*(self._beside(front, step) for step in _SIDES))
            layers.append(without(without(front, layers[-1]), layers[-2]))
        return united(*layers)

    def _has(self, keys: Array, step: Cell) -> Array:
        others, has = stepped(keys, step, self._region.shape)
        has[has] = self._region.holds(others[has])
        return has

    def _beside(self, keys: Array, step: Cell) -> Array:
        return stepped(keys[self._has(keys, step)], step, self._region.shape)[0]


def _touching(placements: Placements, cells: Array) -> Array:
    marks = cells[placements.rows]
    touching: Array = marks[:, 0] | marks[:, 1] | marks[:, 2]
    return touching
