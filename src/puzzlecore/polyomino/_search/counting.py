"""List, count or sample the tilings, by the frontier engine or by backtracking."""

from __future__ import annotations  # naming np.random in a signature would import it

from collections.abc import Iterator
from functools import partial

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import free_memory
from puzzlecore._cover import symmetry
from puzzlecore._cover.backtracking import listing
from puzzlecore._cover.frontier import counting
from puzzlecore._cover.frontier.engine import Frontier
from puzzlecore._cover.quotas import Tallies
from puzzlecore.errors import TooLargeError, UntileableError
from puzzlecore.polyomino._problem import Problem
from puzzlecore.polyomino._search import exhaustive, finding, rules
from puzzlecore.polyomino._search.finding import Settings

_QUICK_WORK, _MOST_WORK = 1 << 24, 1 << 42  # of Algorithm X. The second takes about an hour.
_WHAT = "counting these tilings"


def batches(problem: Problem, distinct: bool, settings: Settings) -> Iterator[Array]:
    """Return the tilings as arrays with a row of placements for each."""
    if len(problem.limited):
        if not exhaustive.suits(problem):
            raise TooLargeError(
                "tilings with limited numbers of tiles are listed on at most "
                f"{exhaustive.MAX_CELLS} cells, and for {exhaustive.MAX_KINDS} kinds: choose fewer"
            )
        return exhaustive.batches(problem, distinct)

    def complete(laid: Array) -> Array:
        rest = Problem(problem.mask & (problem.codes(laid) == 0), problem.tiles)
        return problem.chosen(finding.tile(rest, settings))

    try:
        known = complete(np.empty(0, int))
    except UntileableError:
        return iter(())
    group = problem.group if distinct else None
    return listing.batches(problem.placements, problem.mask, known, group, complete)


def count(problem: Problem, distinct: bool, threads: int) -> int:
    try:
        rules.check(problem, 0)
    except UntileableError:
        return 0
    tallies, distinct = _tallies(problem), distinct and len(problem.group) > 1
    if _suits_the_frontier(problem) and not (distinct and tallies):
        count_all = partial(counting.count, problem.plan, _WHAT, tallies)
        try:
            if not distinct:
                return count_all()
            return symmetry.count_distinct(
                problem.placements, problem.mask, problem.group, count_all, trusts_estimates=False
            )
        except TooLargeError:
            if not _suits_backtracking(problem):
                raise
    _require_backtracking(problem, "counted")
    if distinct:
        return sum(map(len, exhaustive.batches(problem, distinct)))
    return exhaustive.count(problem, threads)


def sample(problem: Problem, rng: np.random.Generator, base: int) -> Array:
    rules.check(problem, base)
    if _suits_the_frontier(problem):
        frontier = Frontier(problem.plan, free_memory(), _tallies(problem))
        chosen, totals = frontier.sample(
            int(rng.integers(2**63)), np.full(len(frontier.estimates), np.inf)
        )
        if np.isinf(totals).any():
            raise finding.exhausted(problem)
        if not np.isnan(totals).any():
            return problem.codes(chosen)
    _require_backtracking(problem, "sampled")
    seen, picked = 0, None
    for batch in exhaustive.batches(problem, distinct=False):
        seen += len(batch)
        if (index := int(rng.integers(seen))) < len(batch):
            picked = batch[index]
    if picked is None:
        raise finding.exhausted(problem)
    return problem.codes(picked)


def _tallies(problem: Problem) -> Tallies | None:
    return problem.quotas.tallies(problem.plan.state_bits) if len(problem.limited) else None


def _suits_the_frontier(problem: Problem) -> bool:
    """It gains by merging states, which seldom meet if each tile is laid once at most."""
    if len(problem.limited) and exhaustive.suits(problem):
        is_jigsaw = problem.tiles.most.max() == 1
        if is_jigsaw or exhaustive.estimated_work(problem) <= _QUICK_WORK:
            return False
    has_room = not len(problem.limited) or _tallies(problem) is not None
    return has_room and bool(np.isfinite(problem.plan.estimates).all())


def _suits_backtracking(problem: Problem) -> bool:
    return exhaustive.suits(problem) and exhaustive.estimated_work(problem) <= _MOST_WORK


def _require_backtracking(problem: Problem, done: str) -> None:
    if not _suits_backtracking(problem):
        advice = (
            "use `tile(seed=...)`" if done == "sampled" else "choose a smaller or narrower region"
        )
        raise TooLargeError(
            f"these tilings cannot be {done}: the region is too wide to sweep, and to try every "
            f"way would take hours. Instead, {advice}"
        )
