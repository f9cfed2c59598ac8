"""Regions, against R: the time of the C recursion on a 4096² board."""

import itertools
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from benchmarks import masks
from benchmarks.harness import LIMIT, OTHER, REFERENCE, THREADS, Rival, peer
from benchmarks.test_tromino import recursion
from puzzlecore import UndecidedError, UntileableError, tromino
from puzzlecore.tromino import Region, Tiling

HUGE = 2**32


@pytest.fixture
def side(scaled):
    return scaled(4096, 256)


@pytest.fixture
def times_r(compiled, side):
    return lambda most: replace(recursion(compiled, side), name="R", role=LIMIT, at_most=most)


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
def test_shapes(race, times_r, side, name, make, most):
    mask = make(side)
    assert is_tiling_of(mask)(ids_of(mask))
    race(
        f"Tile {side}² {name}",
        partial(ids_of, mask),
        [times_r(most)],
        headline=name in ("disc", "caves"),
    )


def test_planted(race, times_r, side):
    mask, small = masks.planted(side, 0.1), masks.planted(side // 4, 0.1)
    per_cell = Rival(
        f"{side // 4}², per cell", OTHER, partial(ids_of, small), is_tiling_of(small), 1 / 16, 2
    )
    race(f"Tile {side}² planted 10%", partial(ids_of, mask), [times_r(40), per_cell])


def test_threads(race, side):
    if THREADS < 2:
        pytest.skip("needs two cores")
    tile = partial(ids_of, masks.planted(side, 0.1))
    rival = Rival("one thread", OTHER, tile, faster=1.7)
    race(f"Tile {side}² planted 10%, 2 threads", partial(tile, 2), [rival])


def test_dense(race, long, scaled, times_r):
    side, solved = scaled(1024, 64), set()
    dense = [masks.planted(side, 0.3, seed) for seed in range(scaled(10, 1))]

    def tile_all():
        for seed, mask in enumerate(dense):
            with suppress(UndecidedError):
                ids_of(mask)
                solved.add(seed)

    race(f"Tile {len(dense)} boards, {side}² planted 30%", tile_all, [times_r(None)], rounds=1)
    assert len(solved) >= 0.9 * len(dense)


def test_refusal(race, times_r, side):
    mask = masks.holes(side, 0.03 if side > 1000 else 0.1)

    def refuse():
        with pytest.raises(UntileableError):
            ids_of(mask)

    race(f"Refuse {side}² with 3% random holes", refuse, [times_r(2)])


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


def test_general_solvers(race, scaled):
    """The peers are timed on the search alone, with their problem already written out."""
    mask = masks.disc(side := scaled(120, 20))
    tiles = placements(mask)

    def xcover():
        from xcover import covers

        next(covers([[1]]))  # compiles it
        return lambda: next(covers(tiles))

    def cadical():
        from pysat.solvers import Cadical195

        covering = defaultdict(list)
        for number, tile in enumerate(tiles, 1):
            for cell in tile:
                covering[cell].append(number)
        clauses = list(covering.values())
        clauses += {(-a, -b) for cell in clauses for a, b in itertools.combinations(cell, 2)}

        def solve():
            with Cadical195(bootstrap_with=clauses) as solver:
                solver.solve()
                return [number - 1 for number in solver.get_model() if number > 0]

        return solve

    def check(chosen):
        ids = np.zeros(mask.shape, int)
        for id, index in enumerate(chosen, 1):
            ids[tuple(np.transpose(tiles[index]))] = id
        return is_tiling_of(mask)(ids)

    rivals = [
        peer("xcover", "xcover", xcover, check=check, faster=500),
        peer("pysat", "CaDiCaL", cadical, check=check, faster=500),
    ]
    race(f"Tile a {side}² disc", partial(ids_of, mask), rivals, headline=True)


def spread_holes(count, span):
    """Return holes within `span` of the middle of a 2^32 board, none of them touching."""
    holes = np.random.default_rng(0).integers(0, span // 3, (2 * count, 2)) * 3
    firsts = np.sort(np.unique(holes, axis=0, return_index=True)[1])
    return holes[firsts[:count]] + (HUGE - span) // 2


@pytest.mark.parametrize(
    ("where", "span", "most"), [("anywhere", HUGE, 25), ("within 20,000²", 20_000, None)]
)
def test_many_holes(race, scaled, times_r, where, span, most):
    holes = spread_holes(scaled(100_000, 1000), span)

    def build():
        return Region.rectangle(HUGE, holes).tile(threads=1)

    race(f"Build a 2^32 board with {len(holes):,} holes {where}", build, [times_r(most)])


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


def test_count(race, scaled, times_r):
    side = scaled(18, 9)
    count = partial(Region.rectangle(side).count, threads=1)
    race(f"Count the tilings of {side}×{side}", count, [times_r(12)])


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
