"""Find a tiling, or prove that there is none.

No method suits every tile, so all take turns, with four times the work at each *level*.
"""

from __future__ import annotations  # naming np.random in a signature would import it

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import map_ordered
from puzzlecore._cover.frontier.engine import Frontier
from puzzlecore._cover.frontier.planning import decompose
from puzzlecore._grids import refusals
from puzzlecore._grids.shapes import Cell, box_round, grown, whole_box, within_box
from puzzlecore.errors import UndecidedError, UntileableError
from puzzlecore.polyomino._problem import Problem
from puzzlecore.polyomino._search import dominoes, exhaustive, local, rules

MEMORY = 1 << 30  # bytes of states. What is free must not decide which tiling is found.

_FIRST_STATES, _STATES_PER_EFFORT = 1 << 14, 1 << 24  # at the first level, and at the last
_WORK_PER_STATE = 32  # of Algorithm X, which takes as long as a state of the frontier
_STATES_PER_STEP = 64  # that take as long as a step of a shuffle
_RESTARTS = 8
_SWEEPS = 64
_LARGEST_BLOCK = 24  # cells a side


@dataclass(frozen=True)
class Settings:
    """How to search. A `seed` of 0 stands for none. Messages count from `base`."""

    seed: int = 0
    effort: float = 1
    threads: int = 1
    base: int = 0
    level: int = 0

    @property
    def states(self) -> int:
        return int(min(_FIRST_STATES << 2 * self.level, _STATES_PER_EFFORT * self.effort))

    def levels(self) -> list[Settings]:
        count = (
            1 + (int(_STATES_PER_EFFORT * self.effort - 1) // _FIRST_STATES * 2).bit_length() // 2
        )
        return [replace(self, level=level) for level in range(count)]

    def rng(self) -> np.random.Generator:
        return np.random.default_rng([self.seed, self.level])


def tile(problem: Problem, settings: Settings) -> Array:
    """Return codes, or raise `UntileableError` or `UndecidedError`."""
    if dominoes.suit(problem):
        rules.check_area(problem)
        try:
            return dominoes.tile(problem, settings.base)
        except UntileableError:
            rules.check(problem, settings.base)  # which may have a plainer reason
            raise
    rules.check(problem, settings.base)
    methods: list[Callable[[Problem, Settings], Array | None]] = [
        _by_sweep,
        _by_frontier,
        _by_blocks,
    ]
    methods.insert(0 if len(problem.limited) else 2, _by_backtracking)
    turns = list(product(settings.levels(), methods))
    for some, threads in (turns[: len(methods)], 1), (turns[len(methods) :], settings.threads):
        with closing(map_ordered(lambda turn: turn[1](problem, turn[0]), some, threads)) as found:
            for codes in found:
                if codes is not None:
                    return codes
    advice = refusals.more_effort(int(settings.effort))
    raise UndecidedError(f"the search found no tiling, and no proof that there is none: {advice}")


def varied(problem: Problem, codes: Array, settings: Settings) -> Array:
    """With a seed, shuffle for a moment: a matching and a repeated block take no heed of one."""
    if not settings.seed:
        return codes
    return local.shuffled(codes, problem.tiles, settings.seed, _SWEEPS * problem.area, brief=True)


def is_within_limits(problem: Problem, codes: Array) -> bool:
    if not problem.tiles.has_limits:
        return True
    tally = problem.tiles.tally(codes)
    return bool(((problem.tiles.least <= tally) & (tally <= problem.tiles.most)).all())


def balanced(problem: Problem, codes: Array, settings: Settings) -> Array:
    if is_within_limits(problem, codes):
        return codes
    steps = settings.states // _STATES_PER_STEP + (problem.area << settings.level)
    return local.shuffled(codes, problem.tiles, settings.seed + settings.level, steps, True)


def frontier_for(problem: Problem, settings: Settings) -> tuple[Frontier, Array] | None:
    """Return the engine and its budgets, unless planning alone would take too long."""
    if problem.area * len(problem.tiles.shapes) > min(settings.states // 4, MEMORY >> 8):
        return None
    tallies = problem.quotas.tallies(problem.plan.state_bits) if len(problem.limited) else None
    if len(problem.limited) and not tallies:
        return None
    frontier = Frontier(problem.plan, MEMORY, tallies)
    shares = np.ones(1) if tallies else np.bincount(problem.plan.components) / problem.area
    return frontier, shares * settings.states


def _by_sweep(problem: Problem, settings: Settings) -> Array | None:
    codes, stuck = local.sweep(problem, settings.seed + settings.level, settings.level, False)
    if stuck:
        _refute_round(stuck, problem, settings)
        return None
    codes = balanced(problem, codes, settings)
    return codes if is_within_limits(problem, codes) else None


def _refute_round(cell: Cell, problem: Problem, settings: Settings) -> None:
    """Raise `UntileableError` if a window cannot be covered, even by tiles that reach out of it."""
    for radius in range(1, 3 + settings.level):
        window = grown(box_round(cell), radius, problem.shape)
        outer = grown(window, problem.tiles.reach, problem.shape)
        near, is_required = (
            Problem(problem.mask[outer], problem.tiles),
            np.zeros(problem.mask[outer].shape, bool),
        )
        is_required[within_box(window, outer)] = True
        is_required = is_required[near.mask]
        plan = decompose(
            near.placements[is_required[near.placements].any(axis=1)], *np.nonzero(near.mask)
        )
        budgets = np.full(len(plan.estimates), settings.states / 16)
        totals = Frontier(plan, MEMORY).cheapest(np.where(is_required, np.inf, 0), budgets)[1]
        if np.isinf(totals).any():
            raise rules.of_window(problem, window, settings.base)
        if np.isnan(totals).any():
            return


def _by_frontier(problem: Problem, settings: Settings) -> Array | None:
    if not (found := frontier_for(problem, settings)):
        return None
    chosen, totals = found[0].sample(settings.seed, found[1])
    if np.isinf(totals).any():
        raise exhausted(problem)
    return None if np.isnan(totals).any() else problem.codes(chosen)


def _by_backtracking(problem: Problem, settings: Settings) -> Array | None:
    """Make one long run, which may exhaust the search, after short ones, which may be lucky."""
    if not exhaustive.suits(problem):
        return None
    work, rng = _WORK_PER_STATE * settings.states, settings.rng()
    for share in [*[2 * _RESTARTS] * _RESTARTS * (settings.level > 0), 2]:
        found = exhaustive.first(problem, rng, work // share, is_fair=not settings.level)
        if found is False:
            raise exhausted(problem)
        if found is not True:
            return problem.codes(found)
    return None


def _by_blocks(problem: Problem, settings: Settings) -> Array | None:
    """Repeat a small rectangle. That serves rigid tiles, whose tilings no sweep would come upon."""
    rows, cols = problem.shape
    if len(problem.limited) or problem.area < rows * cols:
        return None
    downs, acrosses = (
        [side for side in range(1, _LARGEST_BLOCK + 1) if whole % side == 0]
        for whole in (rows, cols)
    )
    blocks = sorted(
        set(product(downs, acrosses)) - {(rows, cols)},
        key=lambda block: (block[0] * block[1], block),
    )
    for height, width in blocks:
        block = Problem(np.ones((height, width), bool), problem.tiles)
        if rules.most_covered(block.tiles, block.area) == block.area:
            work = _WORK_PER_STATE * settings.states // len(blocks)
            found = exhaustive.first(block, settings.rng(), work, is_fair=True)
            if not isinstance(found, bool):
                return np.tile(block.codes(found), (rows // height, cols // width))
    return None


def exhausted(problem: Problem) -> UntileableError:
    reason = "every way to lay the tiles was tried, and none covers the region"
    return refusals.untileable(reason, whole_box(problem.shape))
