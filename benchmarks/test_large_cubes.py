"""Solving cubes of order 4 and more, against R: the time of the C recursion on a 4096² board."""

from functools import cache, partial

import numpy as np
import pytest

from benchmarks.harness import LIMIT, OTHER, Rival
from puzzlecore import cube
from puzzlecore.cube import Cube

# For each order: the cubes in the mean, RCube's moves, and the moves required and aimed for.
MOVES = {
    4: (20, 1_253, 130, 100),
    5: (20, 1_829, 215, 170),
    6: (10, 2_242, 330, 270),
    7: (10, 2_830, 480, 390),
    10: (10, 4_339, 1_000, 800),
    32: (3, 23_196, 10_000, 8_500),
    100: (3, 133_647, 72_000, 65_000),
    1000: (1, 7_825_040, 3_600_000, 3_300_000),
}


def scrambled(n, seed=0):
    """A cube after 60 N random turns of single layers."""
    turns = np.random.default_rng(seed).integers((0, 1, 1), (3, n + 1, 4), (60 * n, 3)).tolist()
    return Cube(n).apply(" ".join(f"{layer}{'URF'[axis]}{q}" for axis, layer, q in turns))


@cache
def solution(n, seed=0):
    moves = cube.solve(scrambled(n, seed), threads=1)
    assert scrambled(n, seed).apply(moves).is_solved()
    return moves


def skip_if_quick(n, scaled):
    if n > scaled(1000, 100):
        pytest.skip("quick mode")


@pytest.mark.parametrize("n", MOVES)
def test_moves(tally, scaled, n):
    skip_if_quick(n, scaled)
    cubes, rcube, required, aim = MOVES[n]
    seeds = range(scaled(cubes, 1))
    case = f"Solve a cube of order {n:,}"
    tally(case, lambda seed: solution(n, seed).count("layers", n), seeds, required, aim, rcube)


# Order 40 is the slowest up to 100, as the largest whose centres are solved by inserts.
@pytest.mark.parametrize(
    ("n", "at_most"), [(4, 3), (7, 3), (10, 3), (32, 15), (40, 15), (100, 15), (1000, 35)]
)
def test_time(race, r, scaled, n, at_most):
    skip_if_quick(n, scaled)
    solution(n)  # which also makes the tables that a process needs only once
    case, ours = (
        f"Solve a cube of order {n:,}, 1 thread",
        partial(cube.solve, scrambled(n), threads=1),
    )
    race(case, ours, [r(at_most)], rounds=scaled(3, 1), headline=n == 1000)


def test_replay(race, scaled):
    """The aim is half of five times the time of finding the moves."""
    n = scaled(1000, 50)
    start, moves = scrambled(n), solution(n)
    finding = Rival("finding it", LIMIT, partial(cube.solve, start, threads=1), at_most=2.5)

    def portably():
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PUZZLECORE_SIMD", "portable")
            return start.copy().apply(moves)

    rivals = [finding, Rival("portable kernel", OTHER, portably, Cube.is_solved, faster=2)]
    race(f"Replay the solution of order {n:,}", lambda: start.copy().apply(moves), rivals, rounds=2)


def test_memory(weigh, scaled):
    n = scaled(1000, 50)
    source = f"from puzzlecore import cube; cube.solve(cube.random_state({n}, seed=0), threads=1)"
    weigh(f"solving a cube of order {n:,}", source, 300e6)
