"""The general engine on the suites of tests/data/goals.jsonl: cold, on one thread, in 512 MB."""

from functools import partial

import pytest

from benchmarks import native, twsearch
from puzzlecore import cube
from puzzlecore._io import cache
from tests.support import vectors

START_UP_IS_ALL = "cross", "x-cross"


@pytest.mark.parametrize("suite", vectors("goals"), ids=lambda suite: suite["name"])
def test_suite(race, scaled, scratch, monkeypatch, suite):
    suite = {**suite, "cases": scaled(suite["cases"], [{"scramble": "R U"}])}
    n, goal = suite["n"], suite["goal"] and cube.Goal.pieces(suite["goal"])
    monkeypatch.setenv(cache.VARIABLE, str(scratch))

    def ours():
        options = {key: suite[key] for key in ("moves", "metric")}
        states = [cube.Cube(n).apply(case["scramble"]) for case in suite["cases"]]
        solver = cube.Solver(n, goal=goal, memory="512MB", **options)
        return [solver.solve(state, threads=1).count(suite["metric"], n) for state in states]

    # Its symmetries speed up every suite whose goal is the solved cube.
    (path := scratch / "cube.tws").write_text(twsearch.definition(suite, symmetric=not goal))
    theirs = partial(twsearch.lengths, path=path, suite=suite)
    faster = None if suite["name"] in START_UP_IS_ALL else 2
    rival = native.rival("twsearch", "twsearch", theirs, faster=faster)
    case = f"Shortest solutions of {len(suite['cases'])} cubes, cold: {suite['name']}"
    race(case, ours, [rival], rounds=3, headline=suite["name"] in ("R U", "R U F"))
    assert list(scratch.iterdir()) == [path]  # so every round was cold


def test_warm_crosses(race, scaled):
    rows, _ = cube.MoveTable(3).random_walks(scaled(100_000, 100), 40, seed=0)
    solver = cube.Solver(goal=cube.Goal.step("cross"))
    ours = partial(solver.distances, rows, threads=1)
    ours()
    race(f"The best cross of {len(rows):,} cubes, warm", ours, [])
