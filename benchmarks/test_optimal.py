"""Optimal solutions of the 3x3x3, on one thread, in no more memory than vcube's table takes."""

import itertools
import shutil
import tempfile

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
    held = balls.within(MEMORY[table])[0].memory()
    case = f"Solve {count} {what} optimally, {held / 1e6:,.0f} MB of tables loaded"
    race(case, ours, rivals, rounds=1, headline=True)


def test_building(race, scaled, scratch, monkeypatch, table):
    """vcube's larger table takes a quarter of an hour, so only its smaller one is timed."""

    def ours():
        monkeypatch.setenv(cache.VARIABLE, tempfile.mkdtemp(dir=scratch))
        monkeypatch.setattr(table_cache, "shared", table_cache.TableCache())
        cube.prepare(memory=MEMORY[table], threads=1)

    def theirs(program):
        """It keeps its tables beside itself, so a copy has none."""
        copy = shutil.copy(program, tempfile.mkdtemp(dir=scratch))
        native.run(copy, "--coord=108 --workers=1 --no-input")

    rival = native.rival("vcube 108", "vc-optimal", theirs, check=lambda _: True, faster=5)
    held = balls.within(MEMORY[table])[0].memory()
    case = f"Build and save {held / 1e6:,.0f} MB of tables for optimal solutions, 1 thread"
    rivals = [rival] if table == 108 and scaled(True, False) else []
    race(case, ours, rivals, rounds=1, headline=table == 108)
