"""Regions, against R: the time of the C recursion on a 4096² board."""

import itertools
import time
from collections import defaultdict
from functools import partial
from operator import itemgetter

import numpy as np
import pytest

from benchmarks import masks
from benchmarks.harness import LIMIT, OTHER, REFERENCE, THREADS, Rival, peer
from puzzlecore import UndecidedError, UntileableError, tromino
from puzzlecore.tromino import Region, Tiling

HUGE = 2**32


@pytest.fixture
def side(scaled):
    return scaled(4096, 256)


def ids_of(mask, threads=1):
    """Go all the way from a mask to an array of ids."""
    return Region(mask).tile(threads=threads).ids.read(threads=threads)


def is_tiling_of(mask):
    return lambda ids: tromino.verify(ids, region=mask, numbered=True)


@pytest.mark.parametrize(
    ("name", "make", "most"),
    [
        ("disc", masks.disc, 2),
        ("Aztec diamond", masks.aztec, 2),
        ("staircase", masks.staircase, 2),
        ("with 0.1% spaced holes", partial(masks.spaced, density=0.001), 10),
        ("with 3% spaced holes", partial(masks.spaced, density=0.03), 40),
        ("caves", masks.caves, 25),
        ("rooms", masks.rooms, 30),
    ],
)
def test_shapes(race, r, side, name, make, most):
    mask = make(side)
    assert is_tiling_of(mask)(ids_of(mask))
    race(
        f"Tile {side}² {name}",
        partial(ids_of, mask),
        [r(most)],
        headline=name in ("disc", "caves"),
    )


def test_planted(race, r, side):
    mask, small = masks.planted(side, 0.1), masks.planted(side // 4, 0.1)
    per_cell = Rival(
        f"{side // 4}², per cell", OTHER, partial(ids_of, small), is_tiling_of(small), 1 / 16, 2
    )
    race(f"Tile {side}² planted 10%", partial(ids_of, mask), [r(40), per_cell])


@pytest.mark.parametrize(
    ("name", "make", "density"),
    [("with 3% spaced holes", masks.spaced, 0.03), ("planted 10%", masks.planted, 0.1)],
)
def test_threads(race, side, name, make, density):
    if THREADS < 2:
        pytest.skip("needs two cores")
    tile = partial(ids_of, make(side, density))
    rival = Rival("one thread", OTHER, tile, faster=1.7)
    race(f"Tile {side}² {name}, 2 threads", partial(tile, 2), [rival])


def tile_each(boards, given_up):
    for index, mask in enumerate(boards):
        try:
            ids_of(mask)
        except UndecidedError:
            given_up.add(index)


def test_dense(race, long, scaled, r):
    side, given_up = scaled(1024, 64), set()
    dense = [masks.planted(side, 0.3, seed) for seed in range(scaled(10, 1))]
    case, ours = (
        f"Tile {len(dense)} boards, {side}² planted 30%",
        partial(tile_each, dense, given_up),
    )
    race(case, ours, [r()], rounds=1, given_up=given_up)


def test_refusal(race, r, side):
    mask = masks.holes(side, 0.03 if side > 1000 else 0.1)

    def refuse():
        with pytest.raises(UntileableError):
            ids_of(mask)

    race(f"Refuse {side}² with 3% random holes", refuse, [r(2)])


def test_memory(weigh, scratch, side):
    np.save(file := scratch / "mask.npy", masks.planted(side, 0.1))
    start = f"import numpy; from puzzlecore.tromino import Region; mask = numpy.load({str(file)!r})"
    tile = f"{start}; Region(mask).tile().ids[:]"
    weigh(f"Tile {side}² planted 10%, above its mask", tile, 16 * 4096**2, baseline=start)


def placements(mask):
    boxes = (
        itertools.product((r, r + 1), (c, c + 1))
        for r, c in np.ndindex(mask.shape[0] - 1, mask.shape[1] - 1)
    )
    tiles = (tile for box in boxes for tile in itertools.combinations(box, 3))
    return [list(tile) for tile in tiles if all(mask[cell] for cell in tile)]


def covering(tiles):
    """Return, for each cell, the indices of the tiles that cover it."""
    by_cell = defaultdict(list)
    for index, tile in enumerate(tiles):
        for cell in tile:
            by_cell[cell].append(index)
    return by_cell.values()


# Each poses a problem, and returns a call that gives the indices of a tiling's tiles.


def xcover(tiles):
    from xcover import covers

    next(covers([[1]]))  # compiles it
    return lambda: next(covers(tiles))


def cadical(tiles):
    from pysat.solvers import Cadical195

    clauses = [[index + 1 for index in cell] for cell in covering(tiles)]
    clauses += {(-a, -b) for cell in clauses for a, b in itertools.combinations(cell, 2)}
    solver = Cadical195(bootstrap_with=clauses)
    return lambda: solver.solve() and [number - 1 for number in solver.get_model() if number > 0]


def cp_sat(tiles):
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    laid = [model.new_bool_var("") for _ in tiles]
    for cell in covering(tiles):
        model.add_exactly_one(laid[index] for index in cell)

    def solve():
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = THREADS
        solver.solve(model)
        return np.flatnonzero(solver.response_proto.solution)

    return solve


def general_solver(module, name, pose, boards, **options):
    """A peer that is timed on the search alone, with its problems already written out."""
    problems = list(map(placements, boards))

    def search():
        solves = list(map(pose, problems))
        started = time.perf_counter()
        return [solve() for solve in solves], time.perf_counter() - started

    def check(result):
        for mask, tiles, chosen in zip(boards, problems, result[0], strict=True):
            ids = np.zeros(mask.shape, int)
            for id, index in enumerate(chosen, 1):
                ids[tuple(np.transpose(tiles[index]))] = id
            assert is_tiling_of(mask)(ids)
        return True

    return peer(module, name, lambda: search, check=check, clock=itemgetter(1), **options)


def test_easy_region(race, scaled):
    boards = [masks.disc(side := scaled(120, 20))]
    rivals = [
        general_solver("xcover", "xcover", xcover, boards, faster=500),
        general_solver("pysat", "CaDiCaL", cadical, boards, faster=500),
    ]
    race(f"Tile a {side}² disc", partial(ids_of, boards[0]), rivals)


@pytest.mark.parametrize(("side", "density"), [(64, 0.3), (96, 0.2), (128, 0.3)])
def test_hard_regions(race, scaled, side, density):
    """Backtracking does not finish these, so xcover is left out."""
    side, given_up = scaled(side, side // 4), set()
    boards = [masks.planted(side, density, seed) for seed in range(3)]
    rivals = [
        general_solver("pysat", "CaDiCaL", cadical, boards, faster=1),
        general_solver("ortools", "CP-SAT", cp_sat, boards, faster=1),
    ]
    case = f"Tile {len(boards)} boards, {side}² planted {density:.0%}"
    ours = partial(tile_each, boards, given_up)
    race(case, ours, rivals, given_up=given_up, headline=side == 128)


def spread_holes(count, span):
    """Return holes within `span` of the middle of a 2^32 board, none of them touching."""
    holes = np.random.default_rng(0).integers(0, span // 3, (2 * count, 2)) * 3
    firsts = np.sort(np.unique(holes, axis=0, return_index=True)[1])
    return holes[firsts[:count]] + (HUGE - span) // 2


@pytest.mark.parametrize(
    ("where", "span", "most"), [("anywhere", HUGE, 25), ("within 20,000²", 20_000, None)]
)
def test_many_holes(race, scaled, r, where, span, most):
    holes = spread_holes(scaled(100_000, 1000), span)

    def build():
        return Region.rectangle(HUGE, holes).tile(threads=1)

    race(f"Build a 2^32 board with {len(holes):,} holes {where}", build, [r(most)])


@pytest.mark.parametrize("name", ["ids", "codes"])
def test_window_among_holes(race, scaled, name):
    holes = spread_holes(scaled(100_000, 1000), HUGE)
    ours = getattr(Region.rectangle(HUGE, holes).tile(), name)
    plain = getattr(Tiling((HUGE, HUGE - 1)), name)
    window = tuple(slice(at - 512, at + 512) for at in holes[0].tolist())
    out = np.ones((1024, 1024), ours.dtype)
    read, read_plain = (partial(c.read, window, out=out, threads=1) for c in (ours, plain))
    rival = Rival("a plain rectangle", LIMIT, read_plain, faster=0.5)
    race(f"1024² window of {name} round one of those holes", read, [rival], calls=10)


def test_count(race, scaled, r):
    side = scaled(18, 9)
    count = partial(Region.rectangle(side).count, threads=1)
    race(f"Count the tilings of {side}×{side}", count, [r(12)])


def test_count_on_threads(race, scaled):
    if THREADS < 2:
        pytest.skip("needs two cores")
    count = Region.rectangle(shape := scaled((18, 36), (9, 9))).count
    rival = Rival("one thread", OTHER, partial(count, threads=1))
    race("Count the tilings of {}×{}, 2 threads".format(*shape), partial(count, threads=2), [rival])


def test_small_count(race):
    region = Region.rectangle(9)
    rival = Rival("reference", REFERENCE, partial(tromino.reference.count, region.mask().tolist()))
    race(
        "Count the tilings of 9×9, against the reference", partial(region.count, threads=1), [rival]
    )
