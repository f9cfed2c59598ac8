"""Optimal solutions of the 3x3x3, on one thread, in no more memory than vcube's table takes."""

import itertools
import shutil
import tempfile
from functools import partial

import pytest

from benchmarks import native
from puzzlecore import cube
from puzzlecore._io import cache
from puzzlecore.cube import Cube
from puzzlecore.cube._solvers.tables import balls, table_cache

MEMORY = {108: 325_400_000, 112: 2_603_000_000}


@pytest.fixture(params=MEMORY)
def table(request, scaled, long):
    if request.param > scaled(112, 108):
        pytest.skip("quick mode")
    return request.param


def test_solving(race, scaled, scratch, monkeypatch, table):
    """Larger tables solve random cubes, and smaller ones those that need 17 moves."""
    monkeypatch.setenv(cache.VARIABLE, str(scratch))
    for _ in "build", "load":
        monkeypatch.setattr(table_cache, "shared", table_cache.TableCache())
        cube.prepare(memory=MEMORY[table])

    def length(moves):
        return cube.solve(Cube(3).apply(moves), optimal=True, threads=1).count()

    depth, count = scaled((100 if table == 112 else 17, 8), (11, 2))
    scrambles = (str(cube.scramble(3, depth, seed=seed)) for seed in itertools.count())
    scrambles = (moves for moves in scrambles if depth > 20 or length(moves) == depth)
    scrambles = list(itertools.islice(scrambles, count))

    def ours():
        return list(map(length, scrambles))

    rivals = [native.vcube(scrambles, ours(), table, faster=1.5)] if scaled(True, False) else []
    what = "random 3×3×3s" if depth > 20 else f"3×3×3s of {depth} moves"
    held = balls.largest_within(MEMORY[table]).memory()
    case = f"Solve {count} {what} optimally, {held / 1e6:,.0f} MB of tables loaded"
    race(case, ours, rivals, rounds=1, headline=True)


def test_building(race, scaled, scratch, table):
    """vcube's larger table takes a quarter of an hour, so only its smaller one is timed."""
    shape = balls.largest_within(MEMORY[table])

    def build(program):
        """It keeps its tables beside itself, so a copy has none."""
        copy = shutil.copy(program, tempfile.mkdtemp(dir=scratch))
        native.run(copy, "--coord=108 --workers=1 --no-input")

    rival = native.rival("vcube 108", "vc-optimal", build, check=lambda _: True, faster=5)
    case = f"Build the optimal search's table of {shape.size() / 1e6:,.0f} MB, 1 thread"
    rivals = [rival] if table == 108 and scaled(True, False) else []
    race(case, partial(balls.build, shape, 1), rivals, rounds=1, headline=table == 108)
