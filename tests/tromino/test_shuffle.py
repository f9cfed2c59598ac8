"""Shuffled tilings are valid, repeatable and fair, and a step is what the manual says."""

import pickle
from collections import Counter
from itertools import product

import numba
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from puzzlecore import InputError, TooLargeError, jit
from puzzlecore.tromino import Region, RegionTiling, Tiling, reference
from puzzlecore.tromino._shuffle import sweeps
from tests.support import guarded, python
from tests.tromino import naive

COMPILED = numba.njit(lambda codes, row, col, choice: jit.retile(codes, row, col, choice))


def assert_tiles(tiling, mask):
    assert naive.covers_exactly(tiling.ids[:], mask)
    assert_array_equal(tiling.codes[:], naive.codes_of(tiling.ids[:]))


def start_of(region):
    """Tile by formula or by plain backtracking, so that a change to the search moves no test."""
    if region.mask().size - region.area <= 1:
        return region.tile()
    return region.tile()._with_codes(naive.codes_of(reference.tile_region(region.mask().tolist())))


def draws(tiling, count, sweeps=64):
    rng = np.random.default_rng(1)
    return [tiling.shuffle(sweeps, seed=rng).codes[:] for _ in range(count)]


def assert_uniform(boards, count):
    """Chi-squared must be within four standard deviations of its mean."""
    seen, fair = Counter(board.tobytes() for board in boards), len(boards) / count
    assert len(seen) == count
    chi_squared = sum((times - fair) ** 2 / fair for times in seen.values())
    assert abs(chi_squared - (count - 1)) < 4 * (2 * (count - 1)) ** 0.5


@pytest.mark.parametrize(
    "region",
    [
        Region.rectangle(6),
        Region.rectangle((2, 18)),
        Region.rectangle((12, 3)),
        Region.rectangle((4, 9)),
        Region.rectangle((5, 9)),
        Region.rectangle((5, 8), [(1, 1)]),
        Region.rectangle(7, [(1, 2)]),
    ],
    ids=repr,
)
def test_every_tiling_is_as_likely_as_any_other(region):
    count = reference.count(region.mask().tolist())
    assert count > 30
    assert_uniform(draws(region.tile(), 25 * count), count)


def test_districts_leave_no_seams(monkeypatch):
    monkeypatch.setattr(sweeps, "_DISTRICT_CELLS", 16)
    monkeypatch.setattr(sweeps, "_DISTRICT_COLS", 4)
    start = Tiling(6).codes[:]
    assert_uniform([sweeps.shuffled(start, 48, seed, 1) for seed in range(2000)], 162)


@pytest.mark.parametrize(("holes", "sweeps"), [([], 64), ([(2, 3), (4, 9), (6, 5)], 1024)])
def test_each_cell_has_each_code_as_often_as_in_exact_samples(holes, sweeps):
    """Between holes, 64 sweeps leave a trace of some starts, as the manual says."""
    region, count = Region.rectangle((9, 14), holes), 1000
    exact = [region.sample(seed=seed).codes[:] for seed in range(count)]
    ours, theirs = (
        (np.array(boards)[..., None] == np.arange(16)).sum(axis=0)
        for boards in (draws(start_of(region), count, sweeps), exact)
    )
    variance = (ours + theirs) * (1 - (ours + theirs) / (2 * count))
    scores = (ours - theirs)[variance > 0] / np.sqrt(variance[variance > 0])
    assert 0.8 < scores.std() < 1.2
    assert abs(scores).max() < 4.5


def test_a_large_board_forgets_its_bricks():
    bricks = Tiling(96)
    boards = np.array(draws(bricks, 20))
    assert abs(np.bincount(boards.ravel() // 4) / boards.size - 0.25).max() < 0.006
    assert abs((boards == bricks.codes[:]).mean() - (boards[1:] == boards[:-1]).mean()) < 0.01


@pytest.mark.parametrize(
    ("region", "count", "in_reach"),
    [
        (Region.rectangle((4, 12)), 468, 452),
        (Region.rectangle((6, 8), [(0, 0), (1, 2), (5, 4)]), 96, 68),
        (Region.rectangle(7, [(3, 3)]), 736, 16),
    ],
    ids=repr,
)
def test_in_a_cramped_region_only_the_tilings_in_reach_are_drawn(region, count, in_reach):
    """The manual gives this as the limit of the method."""
    assert reference.count(region.mask().tolist()) == count
    assert_uniform(draws(start_of(region), 15 * in_reach), in_reach)


@pytest.mark.parametrize("shape", [(1, 1), (2, 2), (2, 3), (3, 2), (2, 71), (13, 4), (31, 34)])
def test_the_result_tiles_the_same_cells(shape):
    tiling = Tiling(shape, (0, 0) if shape[0] * shape[1] % 3 else None)
    shuffled = tiling.shuffle(3, seed=1)
    assert (type(shuffled), shuffled.hole, shuffled.cells_left) == (RegionTiling, tiling.hole, 0)
    assert_tiles(shuffled, tiling.ids[:] > 0)
    assert_array_equal(tiling.shuffle(0).codes[:], tiling.codes[:])
    assert pickle.loads(pickle.dumps(shuffled)) == shuffled


@pytest.mark.parametrize("shape", [(600, 300), (70, 4503), (2, 99_999), (99_999, 2)])
def test_the_seed_decides_and_threads_do_not(shape):
    tiling = Tiling(shape)
    one, many, other = (tiling.shuffle(2, seed=s, threads=t) for s, t in ((1, 1), (1, 5), (2, 1)))
    assert one == many != other
    assert naive.covers_exactly(many.ids[:], np.ones(shape, bool))
    assert tiling.shuffle(1) != tiling.shuffle(1)


def test_a_cover_keeps_what_it_left_and_how_it_is_drawn():
    cover = Region(["..######", *["########"] * 7]).cover()
    shuffled = cover.shuffle(seed=1)
    assert (
        (shuffled.cells_left, shuffled.least_left) == (cover.cells_left, cover.least_left) == (2, 2)
    )
    assert shuffled.region == cover.region
    assert shuffled != cover
    assert_tiles(shuffled, cover.region.mask())
    assert cover.shuffle(0).picture().png() == cover.picture().png()


def test_bad_arguments():
    with pytest.raises(InputError, match="sweeps must be at least 0, not -1"):
        Tiling(6).shuffle(-1)
    with pytest.raises(TypeError, match="sweeps must be an integer"):
        Tiling(6).shuffle(1.5)
    with pytest.raises(InputError, match="seed must be at least 0"):
        Tiling(6).shuffle(seed=-1)
    with pytest.raises(TooLargeError, match="shuffling this board needs"):
        Tiling(2**32, (0, 0)).shuffle()


def test_the_table_is_not_built_at_import():
    assert "_shuffle" not in python("import sys, puzzlecore.tromino; print(*sys.modules)")


def tilings_of(cells):
    """Backtrack on the first cell, and yield each tiling as the codes of its cells."""
    if not cells:
        yield {}
        return
    row, col = min(cells)
    for missing in range(4):
        left = col - (missing == 0)
        tile = {(row + o // 2, left + o % 2): 4 * missing + o for o in range(4) if o != missing}
        if tile.keys() <= cells:
            yield from (tile | rest for rest in tilings_of(cells - tile.keys()))


def steps_of(codes, row, col):
    """List the boards that one step can make of any bytes."""
    lifted = set()
    for top, left, missing in product(range(row - 2, row + 2), range(col - 2, col + 2), range(4)):
        tile = {(top + o // 2, left + o % 2): 4 * missing + o for o in range(4) if o != missing}
        if 0 <= top < len(codes) - 1 and 0 <= left < codes.shape[1] - 1:
            lifted |= tile.keys() if all(codes[at] == tile[at] for at in tile) else set()
    boards = []
    for tiling in tilings_of(lifted):
        boards.append(codes.copy())
        for at, code in tiling.items():
            boards[-1][at] = code
    return boards


def splitmix(seed, counter):
    bits = (seed + counter * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    return (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64


@pytest.mark.parametrize(("rows", "cols"), [(2, 9), (12, 11), (6, 345)])
def test_a_sweep_is_a_step_for_each_cell(rows, cols):
    codes = start = Tiling((rows, cols)).codes[:]
    for sweep, turn in np.ndindex(2, 25):
        top, left = 2 * turn % 5, (turn + turn // 5) % 5
        for row, col in product(range(top, rows, 5), range(left, cols, 5)):
            boards = steps_of(codes, row, col)
            number = splitmix(7, (sweep * (rows + 3) + row) * (cols + 3) + col) >> 32
            codes = boards[number * len(boards) >> 32]
    assert_array_equal(sweeps.shuffled(start, 2, 7, 1), codes)
    assert (codes != start).any()


@pytest.mark.parametrize("retile", [jit.retile, COMPILED], ids=["python", "njit"])
@pytest.mark.parametrize("damage", [0, 0.05, 1])
def test_a_step_lays_the_chosen_tiling_and_can_be_undone(retile, damage):
    rng, most = np.random.default_rng(1), 0
    for seed in range(6):
        with guarded((9, 24), np.uint8) as room:
            codes = room[::-1, ::2] if seed % 2 else room.reshape(18, 12)
            codes[:] = Tiling(codes.shape).shuffle(seed=seed).codes[:]
            is_damaged = rng.random(codes.shape) < damage
            codes[is_damaged] = rng.integers(256 if seed < 3 else 16, size=is_damaged.sum())
            for row, col in np.ndindex(codes.shape):
                before, boards = codes.copy(), steps_of(codes, row, col)
                choice, most = int(rng.integers(2**63)), max(most, len(boards))
                undo = retile(codes, row, col, choice)
                assert_array_equal(codes, boards[choice % len(boards)])
                assert_array_equal(before, boards[undo])
                retile(codes, row, col, undo)
                assert_array_equal(codes, before)
    assert most > 8 or damage == 1


def test_a_step_can_count_from_1():
    first, second = Tiling(6).codes[:], Tiling(6).codes[:]
    assert jit.retile(first, 5, 5, 0) == jit.retile(second, 6, 6, 0, one_based=True)
    assert first.tolist() == second.tolist() != Tiling(6).codes[:].tolist()


@pytest.mark.parametrize("retile", [jit.retile, COMPILED], ids=["python", "njit"])
def test_a_bad_step_writes_nothing(retile):
    codes = Tiling(6).codes[:]
    for cell in (-1, 0), (0, 6), (6, 0), (0, -(2**63)), (2**63 - 1, 0):
        with pytest.raises(IndexError, match="off the board"):
            retile(codes, *cell, 0)
    with pytest.raises(IndexError, match="off the board"):
        retile(codes[:0], 0, 0, 0)
    with pytest.raises(InputError, match="choice must be at least 0"):
        retile(codes, 2, 2, -1)
    for unfit in codes[0], codes.astype(int), np.broadcast_to(codes, (6, 6)):
        with pytest.raises((TypeError, InputError, numba.TypingError)):
            retile(unfit, 2, 2, 0)
    assert_array_equal(codes, Tiling(6).codes[:])
