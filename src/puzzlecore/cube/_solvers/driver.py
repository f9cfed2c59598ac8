"""The driver of the 3x3x3: which search runs when.

Every cube first gets a quick try, many to a call of the kernels. The few that are left are then
searched one at a time, in branches. Both go in the same order, and so give the same answer.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import run_all
from puzzlecore.cube import _targets
from puzzlecore.cube._solvers.branches import BranchedSearch, OutOfWorkError
from puzzlecore.cube._solvers.cubies import group
from puzzlecore.cube._solvers.general.moves import MoveSet
from puzzlecore.cube._solvers.general.search import Search
from puzzlecore.cube._solvers.optimal import ida_star
from puzzlecore.cube._solvers.states import Solutions
from puzzlecore.cube._solvers.tables import table_cache
from puzzlecore.cube._solvers.tables.lookups import MOST_MOVES, NO_SOLUTION, OUT_OF_WORK
from puzzlecore.cube._solvers.tables.small_tables import corner_table
from puzzlecore.cube._solvers.two_phase import kociemba

# No cube needs more moves (Rokicki, Kociemba, Davidson and Dethridge, 2010).
ALWAYS_ENOUGH = 20
# A cube this near to solved gets its shortest solution. Looking usually costs microseconds.
NEAR = 10
# The work that each unit of effort buys: several seconds' worth.
EFFORT_WORK = 2**29

# A two-phase search that stops this far short of a length costs a fraction of an optimal one.
_SHORTEST_PHASE_2 = 4
# From this length an optimal search first tries two phases, which may save its longest stage. A
# phase 2 this long costs a few percent of that stage, and finds most solutions of 18 moves.
_SHORT_CUT_FROM, _SHORT_CUT_PHASE_2 = 15, 5
# The work of one cube's quick try: fifty times what a random cube needs with the large tables.
_QUICK_WORK = 1 << 19
_PIECE_CUBES = 16
# The general engine takes a few milliseconds to decide whether any cube is near, in this memory.
_NEAR_WORK, _NEAR_MEMORY = 1 << 18, 4 << 20
# What a random cube costs with the small tables at 20 moves. At 21 it is a third of that.
_TYPICAL_WORK = 500_000


class Options(NamedTuple):
    """The arguments of `cube.solve` that say which solutions will do."""

    max_length: int = ALWAYS_ENOUGH
    optimal: bool = False
    effort: int = 1
    memory: int | None = None


def solve(cubes: Array, options: Options, threads: int) -> Solutions:
    """Solve each cube. After one that has NO_SOLUTION or is OUT_OF_WORK, the rest mean nothing."""
    options = options._replace(max_length=min(options.max_length, MOST_MOVES))
    if options.optimal:
        table_cache.shared.check_room(options.memory)
    solutions = Solutions.none_yet(len(cubes))
    _try_quickly(cubes, options, solutions, threads)
    left = (solutions.lengths < 0).nonzero()[0].tolist()
    if len(left) == 1:  # the bar is then free to show the search itself
        _finish(cubes, left[0], options, solutions, threads)
    elif left:
        with progress.task("solving the harder cubes", len(left)) as advance:
            for row in left:
                if not _finish(cubes, row, options, solutions, threads):
                    break
                advance(1)
    return solutions


def prepare(memory: int | None, threads: int) -> None:
    """Make every table that a search would otherwise make when it first wanted it."""
    table_cache.shared.settle(threads, memory)
    corner_table()


def _try_quickly(cubes: Array, options: Options, solutions: Solutions, threads: int) -> None:
    max_length = options.max_length
    near, deepest = min(NEAR, max_length), _deepest_two_phase(max_length)
    near_only = options.optimal or max_length <= NEAR
    if not near_only:  # the cubes to come may already repay the large tables
        spare_moves = max(0, max_length - ALWAYS_ENOUGH)
        table_cache.shared.spend((len(cubes) - 1) * _TYPICAL_WORK // 3**spare_moves)
    tables, _ = table_cache.shared.tables(threads, options.memory)

    def try_piece(first: int) -> None:
        rows = slice(first, first + _PIECE_CUBES)
        piece, found = cubes[rows], (solutions.moves[rows], solutions.lengths[rows])
        ida_star.solve_rows(tables, piece, near, _NEAR_WORK, *found)
        for row in (found[1] == OUT_OF_WORK).nonzero()[0].tolist():
            found[1][row] = _solve_by_general_engine(piece[row], near, found[0][row])
        if not near_only:
            work = kociemba.solve_rows(tables, piece, max_length, deepest, _QUICK_WORK, *found)
            table_cache.shared.spend(work)

    if len(cubes) <= _PIECE_CUBES:
        try_piece(0)
        return
    with progress.task("solving", len(cubes)) as advance:

        def try_and_report(first: int) -> None:
            try_piece(first)
            advance(_PIECE_CUBES)

        run_all(try_and_report, range(0, len(cubes), _PIECE_CUBES), threads)


def _solve_by_general_engine(cube: Array, max_length: int, moves: Array) -> int:
    """Write the solution that IDA* would, for a cube on which its bounds are weak. Count it.

    Such are the cubes that are through phase 1, as after half turns or a few swaps.
    """
    colours = np.arange(54, dtype=np.uint8) // 9
    colours[group.places()] = colours[group.places()[cube]]
    paths = _general_engine().paths(colours, range(max_length + 1), threads=1, all_of_them=False)
    if (path := next(paths, None)) is None:
        return NO_SOLUTION
    moves[: len(path)] = path
    return len(path)


@cache
def _general_engine() -> Search:
    return Search(_targets.solved(3), MoveSet(group.FACE_TURNS, 3, "htm"), _NEAR_MEMORY)


def _finish(cubes: Array, row: int, options: Options, solutions: Solutions, threads: int) -> bool:
    """Search at length for one cube, and record the outcome. Returns whether it is solved."""
    try:
        moves = _search(cubes[row], options, threads)
    except OutOfWorkError:
        solutions.lengths[row] = OUT_OF_WORK
        return False
    if moves is None:
        solutions.lengths[row] = NO_SOLUTION
        return False
    solutions.lengths[row] = len(moves)
    solutions.moves[row, : len(moves)] = np.frombuffer(moves, np.uint8)
    return True


def _search(cube: Array, options: Options, threads: int) -> bytes | None:
    """Return a solution, or None if there is provably none.

    A search that outlasts the small tables begins again with the large ones, and only that work
    counts against the effort. So whether it gives up does not depend on what was loaded before.
    """
    must_end = options.optimal or options.max_length >= ALWAYS_ENOUGH
    budget = math.inf if must_end else options.effort * EFFORT_WORK
    while True:
        tables, patience = table_cache.shared.tables(threads, options.memory)
        search = BranchedSearch(cube, tables, budget if patience == math.inf else patience, threads)
        try:
            return next(filter(None, _attempts(search, options, threads)), None)
        except OutOfWorkError:
            if patience == math.inf:  # there are no better tables to wait for
                raise
        finally:
            table_cache.shared.spend(search.work)


def _attempts(search: BranchedSearch, options: Options, threads: int) -> Iterator[bytes | None]:
    """Yield the outcome of each search in turn. The first solution among them will do."""
    if not options.optimal and options.max_length > NEAR:
        for depth in range(_deepest_two_phase(options.max_length) + 1):
            label = f"looking for {options.max_length} moves, at depth {depth}"
            yield search.two_phase(options.max_length, depth, label)
    for length in range(NEAR + 1, min(options.max_length, ALWAYS_ENOUGH) + 1):
        label = f"{length - 1} moves are too few; trying {length}"
        if options.optimal and length >= _SHORT_CUT_FROM:
            for depth in range(length - _SHORT_CUT_PHASE_2 + 1):
                yield search.two_phase(length, depth, f"{label}, by a short cut")
        # A search that may give up has no ball, lest its outcome depend on what the cache holds.
        ball = table_cache.shared.ball(length, threads, options.memory) if options.optimal else None
        yield search.optimal(length, label, ball)


def _deepest_two_phase(max_length: int) -> int:
    return min(max_length - _SHORTEST_PHASE_2, kociemba.MAX_DEPTH)
