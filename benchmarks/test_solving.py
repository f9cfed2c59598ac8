"""Solving, against K: the mean time of kociemba on uniformly random cubes."""

import itertools
from functools import partial

import numpy as np
import pytest

from benchmarks import native
from benchmarks.harness import OTHER, REFERENCE, THREADS, Rival, import_numpy, peer, script
from puzzlecore import cube
from puzzlecore._io import cache
from puzzlecore.cube import Cube
from puzzlecore.cube._solvers.branches import BranchedSearch
from puzzlecore.cube._solvers.states import read
from puzzlecore.cube._solvers.tables import large_tables, table_cache

SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"


@pytest.fixture(scope="module", autouse=True)
def _large_tables(tmp_path_factory):
    """Map the large tables from a cache of our own, as a process does that has much to solve."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("tables")
        patch.setenv(cache.VARIABLE, str(folder))
        for _ in "build", "load":
            patch.setattr(table_cache, "shared", table_cache.TableCache())
            table_cache.shared.spend(table_cache.BUILD_WORK)
            table_cache.shared.tables(THREADS)
        yield
        (folder / table_cache.FILE_NAME).unlink()


@pytest.fixture(scope="module")
def states(scaled):
    return [cube.random_state(3, seed=seed).facelets() for seed in range(scaled(200, 4))]


def solve_each(states, **options):
    return [cube.solve(state, threads=1, **options) for state in states]


def kociemba(states, times_k, **target):
    """Kociemba on all of `states`, scaled to `times_k` times its mean."""

    def prepare():
        from kociemba import solve

        return lambda: [solve(state) for state in states]

    def check(solutions):
        pairs = zip(states, solutions, strict=True)
        return all(Cube.from_facelets(state).apply(moves).is_solved() for state, moves in pairs)

    if times_k == len(states):
        return peer("kociemba", "kociemba", prepare, check=check, **target)
    name, share = "K" if times_k == 1 else f"{times_k} K", len(states) / times_k
    return peer("kociemba", name, prepare, OTHER, check=check, share=share, **target)


@pytest.mark.parametrize(("max_length", "count"), [(19, 100), (20, 1000), (21, 1000)])
def test_random_cubes(race, scaled, max_length, count):
    cubes = [cube.random_state(3, seed=seed) for seed in range(scaled(count, 2))]
    ours = partial(cube.solve_many, np.array(cubes), max_length=max_length, threads=1)
    rival = native.rob_twophase([state.facelets() for state in cubes], max_length, faster=1.5)
    case = f"Solve {len(cubes):,} random 3×3×3s in at most {max_length} moves, tables loaded"
    race(case, ours, [rival], rounds=5, headline=True)


def test_one_at_a_time(race, states):
    rivals = [kociemba(states, len(states), faster=20), native.rob_twophase(states, 20)]
    case = f"Solve {len(states)} random 3×3×3s in at most 20 moves, a call each, tables loaded"
    race(case, partial(solve_each, states), rivals)


def test_superflip(race, states):
    """It stands for the cubes that need all 20 moves, whose target is a mean of 5 K."""
    ours = partial(solve_each, [Cube(3).apply(SUPERFLIP)])
    race("Solve the superflip in 20 moves", ours, [kociemba(states, 1, at_most=5)])


@pytest.mark.parametrize(("depth", "count", "at_most"), [(14, 20, 15), (15, 8, None)])
def test_optimal(race, scaled, states, depth, count, at_most):
    depth, count = scaled((depth, count), (depth - 4, 2))
    scrambled = (Cube(3).apply(cube.scramble(3, depth, seed=seed)) for seed in itertools.count())
    as_deep = (c for c in scrambled if cube.solve(c, optimal=True, memory="98MB").count() == depth)
    ours = partial(solve_each, list(itertools.islice(as_deep, count)), optimal=True, memory="98MB")
    rival = kociemba(states, count, at_most=at_most)
    race(f"Solve {count} 3×3×3s optimally, {depth} moves deep, in 98 MB", ours, [rival], rounds=3)


def test_first_command(race, states, scratch, monkeypatch):
    def work(state):
        """Count what a 20-move search does with the small tables, to find the median cube."""
        search = BranchedSearch(
            read(Cube.from_facelets(state).stickers[None], 3)[0], table_cache.small(), 1e99, 1
        )
        next(filter(None, (search.two_phase(20, depth, "") for depth in itertools.count())))
        return search.work

    median = sorted(states, key=work)[len(states) // 2]
    monkeypatch.setenv(cache.VARIABLE, str(scratch))
    ours = script(f"cube solve {median}")
    rivals = [import_numpy(at_most=4), native.rob_twophase([median], 20, by_its_clock=False)]
    case = "The first `puzzlecore cube solve` of a median cube, cold; the rival has its file"
    race(case, ours, rivals, headline=True)
    assert not list(scratch.iterdir())  # so every run was a first


def test_building(race, states):
    case = f"Build the large tables, {large_tables.SIZE / 1e6:.0f} MB"
    race(case, partial(large_tables.build, 1), [kociemba(states, 1, at_most=60)], rounds=3)


def test_threads(race, scaled):
    if THREADS < 2:
        pytest.skip("needs two cores")
    rows, _ = cube.MoveTable(3).random_walks(scaled(2000, 40), 200, seed=0)
    solve = partial(cube.solve_many, rows)
    rival = Rival("one thread", OTHER, partial(solve, threads=1), faster=1.7)
    race(f"`solve_many`, {len(rows):,} 3×3×3s on two threads", partial(solve, threads=2), [rival])


def test_pocket_cubes(race, scaled):
    table = cube.MoveTable(2)
    rows, walks = table.random_walks(scaled(10_000, 100), scaled(40, 5), seed=0)
    first = cube.reference.Cube(2).apply(" ".join(table.names[move] for move in walks[0]))
    length = len(str(cube.solve(rows[0])).split())
    search = partial(cube.reference.distance, first, 11)
    rival = Rival("reference", REFERENCE, search, lambda found: found == length, 1 / len(rows))
    ours = partial(cube.solve_many, rows, threads=1)
    race(f"Solve {len(rows):,} 2×2×2s optimally", ours, [rival])
