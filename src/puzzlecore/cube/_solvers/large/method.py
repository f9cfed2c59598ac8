"""The steps that solve a cube of order 4 or more, unless it is `near` to solved.

1. A *skeleton* of a few turns solves the corners, and an odd cube's middle edges.
2. Insertions into it solve the wings, an orbit at a time. They mend any parity on the way.
3. The centres are solved by insertions too. If they are too many for that, a sorting network first
   solves nearly all of them.
"""

from collections.abc import Iterable

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.threads import run_all
from puzzlecore._core.words import counted
from puzzlecore.cube._solvers.large import targets, tuning
from puzzlecore.cube._solvers.large.centres.sorting import sort_centres
from puzzlecore.cube._solvers.large.insertion.algs import library_for
from puzzlecore.cube._solvers.large.insertion.search import solve_target
from puzzlecore.cube._solvers.large.near import near_solution
from puzzlecore.cube._solvers.large.sequences import applied
from puzzlecore.cube._solvers.large.skeleton import skeleton
from puzzlecore.cube._solvers.large.targets import Target
from puzzlecore.cube._solvers.large.turns import merge
from puzzlecore.cube._solvers.states import check_reachable

_REPLAYED_UP_TO = 100  # a replay grows as N^3, so at last it takes longer than the search
# Ctrl-C has to wait for the cubes on other threads. Up to this order times effort, not for long.
_MOST_ON_THREADS = 300
# For each sticker: a few copies of it and of its 0.6 moves, and at last the moves alone.
_WORKING_BYTES, _SOLUTION_BYTES = 12, 4


def solve_rows(rows: Array, n: int, effort: int, threads: int) -> Iterable[Array]:
    """Give packed turns for each row of colours, if all are reachable. Threads take a cube each."""
    at_once = min(threads, len(rows)) if n * effort <= _MOST_ON_THREADS else 1
    _require_room(n, len(rows), at_once)
    cubes = rows.reshape(-1, 6, n, n)
    check_reachable(rows, n, threads)
    if len(cubes) == 1:  # the bar is then free to show its steps
        return [_solve(cubes[0], effort)]

    solutions: dict[int, Array] = {}

    def solve_row(row: int) -> None:
        solutions[row] = _solve(cubes[row], effort)
        advance(1)

    with progress.task("solving", len(cubes)) as advance:
        run_all(solve_row, range(len(cubes)), at_once)
    return map(solutions.pop, range(len(cubes)))  # so that each is freed once it has been used


def _require_room(n: int, cubes: int, at_once: int) -> None:
    needed = 6 * n * n * (at_once * _WORKING_BYTES + cubes * _SOLUTION_BYTES)
    advice = "free some memory" if cubes == 1 else "work in smaller batches"
    require_memory(needed, f"solving {counted(cubes, 'cube')} of order {n}", advice)


def _solve(faces: Array, effort: int) -> Array:
    """Solve a reachable cube, given as (6, N, N) colours."""
    n = faces.shape[1]
    if (turns := near_solution(faces)) is None:
        turns = skeleton(faces)
        wings = targets.unsolved_wings(_after(turns, faces))
        turns = _with_insertions(turns, wings, n, tuning.WINGS, effort, "wings")
        turns = _with_centres(turns, targets.centres_of(_after(turns, faces)), n, effort)
    turns = turns[: merge(turns, n)]
    if n <= _REPLAYED_UP_TO and np.ptp(applied(turns, faces).reshape(6, -1), axis=1).any():
        raise AssertionError("a solution that was found does not solve its cube")
    return turns


def _with_centres(turns: Array, centres: Array, n: int, effort: int) -> Array:
    if targets.wrong_centres(centres).sum() <= effort * tuning.MOST_WRONG_CENTRES:
        unsolved = targets.unsolved_centres(centres)
        return _with_insertions(turns, unsolved, n, tuning.CENTRES, effort, "centres")
    *parts, last = turns, *sort_centres(centres, n)
    unsolved = targets.unsolved_centres(centres)
    last = _with_insertions(last, unsolved, n, tuning.LAST_CENTRES, effort, "last centres")
    return np.concatenate([*parts, last])


def _with_insertions(
    turns: Array, unsolved: list[Target], n: int, budget: tuning.Budget, effort: int, what: str
) -> Array:
    count = max(1, len(unsolved))
    share = budget.share(effort, count)
    with progress.task(f"solving the {what}", count) as advance:
        for kind, depths, homes in unsolved:
            layers = sorted({layer for depth in (0, *depths) for layer in (depth, n - 1 - depth)})
            real_layers = np.array(layers, np.int32)
            turns = solve_target(turns, library_for(kind), real_layers, homes, *share)
            advance(1)
    return turns


def _after(turns: Array, faces: Array) -> Array:
    """Make turns that solve the corners, and rename each colour after the face that it is for."""
    turned = applied(turns, faces)
    names = np.argsort(turned[:, 0, 0]).astype(np.uint8)
    renamed = turned.tobytes().translate(names.tobytes().ljust(256))  # quicker than indexing
    return np.frombuffer(renamed, np.uint8).reshape(faces.shape)
