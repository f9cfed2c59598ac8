"""Rectangles with many holes, which stay lazy."""

import pickle

import numpy as np
import pytest

from puzzlecore import TooLargeError, UntileableError, tromino
from puzzlecore.tromino import Region, Tiling
from puzzlecore.tromino._search import answers
from puzzlecore.tromino._search.sparse import tiler
from tests.support import guarded, vectors
from tests.tromino import naive

HUGE = 2**32


@pytest.fixture
def always_lazy(monkeypatch):
    monkeypatch.setattr(answers, "_CELLS_PER_HOLE", 0)
    monkeypatch.setattr(answers, "_LARGEST_VARIED", 0)


def evened(shape, holes):
    """Return the region without repeated holes, less as many as leave a multiple of 3 cells."""
    holes = np.unique(holes, axis=0)
    return Region.rectangle(shape, holes[(len(holes) - shape[0] * shape[1]) % 3 :])


def test_one_hole_or_none_is_the_released_table_and_tiling():
    for case in vectors("rectangles"):
        shape = case["rows"], case["cols"]
        for hole in [None, *np.ndindex(shape)]:
            region = Region.rectangle(shape, [hole] if hole else [])
            is_bad = case["bad_holes"] == "all" or list(hole or ()) in case["bad_holes"]
            if not is_bad if hole else case["no_hole"]:
                assert region.tile() == Tiling(shape, hole)
                assert np.array_equal(region.tile().ids[:], tromino.tile(shape, hole))
                assert naive.covers_exactly(region.tile(seed=1).ids[:], region.mask())
            else:
                with pytest.raises(UntileableError):
                    region.tile()
    assert Region(np.ones((6, 9), bool)).tile() == Tiling((6, 9))


@pytest.mark.parametrize("seed", range(4))
def test_small_lazy_boards_are_right_whole(always_lazy, seed):
    rng, tiled = np.random.default_rng(seed), 0
    for _ in range(80):
        shape = tuple(rng.integers(6, rng.choice([20, 70]), 2).tolist())
        holes = rng.integers(0, shape, (rng.integers(5, 16), 2))
        holes[::3, 1] = np.maximum(shape[1] - 1 - holes[::3, 1] % 12, 0)  # where the notches are
        region = evened(shape, holes)
        try:
            tiling = region.tile(seed=seed or None)
        except UntileableError as error:
            window = error.window
        else:
            tiled += 1
            ids = tiling.ids[:]
            assert naive.covers_exactly(ids, region.mask())
            assert np.array_equal(tiling.codes[:], naive.codes_of(ids) * region.mask())
            for tile in tiling.tiles():
                assert [ids[cell] for cell in tile.cells] == [tile.id] * 3
                assert tiling.tile_at(*tile.cells[-1]) == tile
            continue
        assert not naive.can_cover(region.mask(), window)
    assert tiled > 50


@pytest.mark.parametrize("name", ["ids", "codes"])
def test_any_window_is_a_part_of_the_whole(always_lazy, simd, as_if_large, name):
    rng = np.random.default_rng(2)
    for shape in (101, 707), (200, 11), (9, 500):
        holes = rng.integers(2, np.subtract(shape, 2), (40, 2)) // 3 * 3
        cells = getattr(evened(shape, holes).tile(), name)
        whole = cells[:]
        assert np.array_equal(cells[::17, ::19], whole[::17, ::19])
        for _ in range(60):
            window = tuple(slice(*np.sort(rng.choice(n + 1, 2, replace=False))) for n in shape)
            with guarded(whole[window].shape, cells.dtype, 1) as out:
                assert np.array_equal(cells.read(window, out=out), whole[window])


def chain(length, down, across, start=(50, 50)):
    return np.arange(length)[:, None] * (down, across) // 2 + start


@pytest.mark.parametrize(
    "holes",
    [
        chain(700, 2, 2),
        chain(700, 2, 1),
        chain(100, 14, 13),
        np.vstack([chain(600, 2, 0), chain(600, 0, 2)]),
        np.vstack([chain(600, 2, 2), chain(600, 2, -2, (50, 649))]),
    ],
)
def test_a_sprawling_patch_is_tiled_plot_by_plot(always_lazy, monkeypatch, holes):
    monkeypatch.setattr(tiler, "_CANVAS_CELLS", 0)
    monkeypatch.setattr(tiler, "_SPRAWLING", 0)
    region = evened((800, 803), np.vstack([[(0, 0), (3, 3)], holes]))
    tiling = region.tile()
    ids = tiling.ids[:]
    assert naive.covers_exactly(ids, region.mask())
    for id in range(tiling.tile_count, tiling.tile_count - 6000, -37):
        assert ids[tiling.tile_by_id(id).cells[0]] == id


def scattered_holes(kind, count, rng):
    if kind == "anywhere":
        return rng.integers(0, HUGE, (count, 2))
    if kind == "cluster":
        return rng.integers(0, 4 * int(count**0.5), (count, 2)) * 3 + HUGE // 3
    if kind == "diagonal":
        return chain(count, 2, 2, (HUGE - count - 9, 9))
    holes = rng.integers(1, 20 * count, (count, 2)) * 4
    holes[::2, 0], holes[1::2, 1] = 0, HUGE - 1
    return holes


@pytest.mark.parametrize("count", [2000, pytest.param(100_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", ["anywhere", "cluster", "diagonal", "edges"])
def test_huge_boards_are_right_round_their_holes(kind, count):
    rng = np.random.default_rng(3)
    holes = scattered_holes(kind, count, rng)
    region = evened((HUGE, HUGE), holes)
    tiling = pickle.loads(pickle.dumps(region.tile()))
    assert tiling.tile_count == region.area // 3
    places = [*rng.choice(holes, 25).tolist(), (0, 0), (HUGE - 1, HUGE - 1), (HUGE - 1, 0)]
    places += [(row, HUGE - 1) for row, _ in places[:10]]  # where the surplus turns downwards
    for row, col in places:
        window = np.s_[max(0, row - 40) : row + 40, max(0, col - 40) : col + 40]
        assert tromino.verify(tiling.ids, region=region, window=window, hole_label=0)
        assert tromino.verify_codes(tiling, window=window)
        for id in np.unique(tiling.ids[window]).tolist()[1::150]:
            assert tiling.tile_by_id(id).id == id
    for id in 1, tiling.tile_count // 2, tiling.tile_count:
        assert tiling.tile_by_id(id).id == id


def test_a_cell_that_holes_shut_in_is_named():
    far = 2**31
    holes = [(far - 1, far), (far + 1, far), (far, far - 1), (far, far + 1)]
    with pytest.raises(
        UntileableError, match=rf"no tile fits on the cell \({far}, {far}\)"
    ) as caught:
        Region.rectangle(HUGE, holes).tile()
    assert caught.value.window == np.s_[far : far + 1, far : far + 1]


def test_a_wall_across_a_huge_board_must_leave_whole_tiles_on_each_side():
    wall = [(2**31, col) for col in range(30)]
    assert Region.rectangle((HUGE, 30), wall).tile().tile_count == 10 * (HUGE - 1)
    with pytest.raises(UntileableError, match=f"has {30 * (2**31 - 1) - 2} cells") as caught:
        Region.rectangle((HUGE, 30), [*wall, (9, 9), (HUGE - 9, 9), (HUGE - 99, 9)]).tile()
    assert caught.value.window == np.s_[2**31 + 1 : HUGE, 0:30]


def test_a_door_in_a_wall_of_holes_is_named():
    wall = [(row, 103) for row in range(31) if row != 10]
    with pytest.raises(UntileableError, match=r"row 10 and column 103\. That part has 3193 cells"):
        Region.rectangle((31, 2001), wall).tile()
    square = np.argwhere(np.pad(np.zeros((100, 100)), 1, constant_values=1)) + 1000
    room = [cell for cell in square.tolist() if cell != [1000, 1005]]
    with pytest.raises(UntileableError, match="That part has 10000 cells") as caught:
        Region.rectangle(HUGE, room).tile()
    assert caught.value.window == np.s_[1000:1101, 1001:1101]


def test_a_narrow_board_is_solved_whole_if_it_fits():
    holes = [(0, 0), (3, 50_000), (2, 99_000)]
    region = Region.rectangle((4, 99_999), holes)
    assert naive.covers_exactly(region.tile().ids[:], region.mask())
    with pytest.raises(TooLargeError, match="4x4294967295 board needs"):
        Region.rectangle((4, HUGE - 1), holes).tile()


def test_a_seed_varies_a_huge_board():
    region = Region.rectangle(HUGE, [(5, 5)])
    corners = {region.tile(seed=seed).codes[-30:, -30:].tobytes() for seed in (None, 1, 2)}
    assert len(corners) == 3
    assert tromino.verify(Region.rectangle(HUGE - 1).tile(seed=1), window=np.s_[-30:, -30:])
