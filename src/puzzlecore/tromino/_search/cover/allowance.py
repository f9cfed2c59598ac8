"""Share out the work that an effort allows. It is counted in states, so that results repeat."""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import map_ordered
from puzzlecore._cover.frontier.decomposition import Decomposition
from puzzlecore._cover.frontier.engine import Frontier
from puzzlecore.tromino._search.sweep.stages import Settings
from puzzlecore.tromino._search.thin import MEMORY

_STATES = 1 << 25
_MOST_AT_ONCE = MEMORY // 8  # bytes for the way back from each
_PLANNING = 100  # states that cost as much as decomposing a cell
_WORTH_THREADS = 1 << 20


class Allowance:
    """Each unit of effort allows a second or so, and some `states` that go with the region."""

    def __init__(self, states: float, settings: Settings) -> None:
        self.left, self._threads = settings.effort * (_STATES + states), settings.threads

    def can_plan(self, cell_count: int) -> bool:
        return _PLANNING * cell_count < self.left

    def best_covers(
        self, plan: Decomposition, costs: Array, wanted: Array, per_cell: float
    ) -> tuple[Array, Array]:
        """Solve the `wanted` components, the cheapest first, unless they take over `per_cell`.

        Return the placements that are chosen, and mask the cells of the components that are solved.
        """

        def solve(share: Array) -> tuple[Array, Array, float]:
            frontier, budgets = Frontier(plan, MEMORY), np.zeros(len(plan.estimates))
            budgets[share] = np.inf
            return *frontier.cheapest(costs.astype(float), budgets), frontier.work

        most = np.minimum(per_cell * np.bincount(plan.components)[wanted], _MOST_AT_ONCE)
        wanted = wanted[plan.estimates[wanted] <= most]
        wanted = wanted[np.argsort(plan.estimates[wanted], kind="stable")]
        wanted = wanted[np.cumsum(plan.estimates[wanted]) <= self.left]
        threads = self._threads if plan.estimates[wanted].sum() >= _WORTH_THREADS else 1
        shares = (wanted[first::threads] for first in range(threads))
        chosen, totals, work = zip(*map_ordered(solve, shares, threads), strict=True)
        self.left -= sum(work) + _PLANNING * len(costs)
        return np.concatenate(chosen), ~np.isnan(np.fmin.reduce(totals))[plan.components]
