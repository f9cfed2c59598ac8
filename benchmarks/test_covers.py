"""Best covers, and thin regions: the frontier engine's jobs."""

from contextlib import suppress
from functools import partial

from benchmarks import masks
from benchmarks.harness import peer
from benchmarks.test_regions import covering, placements
from puzzlecore import UntileableError
from puzzlecore.tromino import Region
from tests.data import stalls
from tests.support import vectors


def cp_sat(mask):
    """Write out the problem, and return a call that gives the fewest cells left."""
    from ortools.sat.python import cp_model

    model, tiles = cp_model.CpModel(), placements(mask)
    laid = [model.new_bool_var("") for _ in tiles]
    for cell in covering(tiles):
        model.add_at_most_one(laid[index] for index in cell)
    model.maximize(sum(laid))

    def solve():
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 8  # for its full portfolio of searches
        assert solver.solve(model) == cp_model.OPTIMAL
        return int(mask.sum() - 3 * solver.objective_value)

    return solve


def test_small_masks(race, scaled):
    known = [Region(row["mask"]).mask() for row in vectors("covers")][: scaled(None, 1)]

    def prove_all():
        covers = [Region(mask).cover(threads=1) for mask in known]
        assert all(cover.cells_left == cover.least_left for cover in covers)
        return [cover.cells_left for cover in covers]

    def prepare():
        problems = list(map(cp_sat, known))
        return lambda: [solve() for solve in problems]

    rival = peer("ortools", "CP-SAT", prepare, faster=20)
    race(f"Prove the best covers of {len(known)} small masks", prove_all, [rival], headline=True)


def test_map(race, scaled, r):
    region = Region(masks.coasts(side := scaled(16384, 256)))
    race(f"Cover a {side}² map", partial(region.cover, threads=1), [r()], rounds=2)


def test_clusters(race, scaled, r):
    side, holes = stalls.clusters(scaled(5000, 50))
    cover = partial(Region.rectangle(side, holes).cover, threads=1)
    race(f"Cover a 2^17 board with {len(holes):,} holes in clusters", cover, [r()], rounds=2)


def test_snake(race, scaled, r):
    region = Region(stalls.snake(side := scaled(299, 99)))

    def decide():
        with suppress(UntileableError):
            region.tile(threads=1)

    race(f"Decide a winding corridor in {side}²", decide, [r()])


def test_thin_count(race, scaled, r):
    region = Region(masks.maze(side := scaled(300, 30), width=4))
    race(f"Count the tilings of a maze in {side}²", region.count, [r()])
