import pickle
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from puzzlecore import InputError, TooLargeError, UntileableError
from puzzlecore.tromino import (
    Region,
    Tiling,
    draw,
    is_tileable,
    reference,
    tile,
    verify,
    verify_codes,
)
from tests.support import guarded, vectors
from tests.tromino import naive

BOARDS = [
    (512, (300, 129)),
    (512, (127, 128)),
    (256, (0, 0)),
    (64, (17, 40)),
    ((301, 640), (151, 333)),
    ((23, 1001), (22, 0)),
    ((5, 800), (2, 7)),
    ((399, 9), None),
    ((701, 2), (4, 1)),
    ((1400, 5), (700, 2)),
    ((901, 40), (3, 20)),
]


@cache
def expected(size, hole):
    ids = np.array(reference.tile(size, hole))
    return {"ids": ids, "codes": naive.codes_of(ids)}


@st.composite
def spans(draw, length, longest=None):
    start = draw(st.integers(0, length - 1))
    return slice(start, draw(st.integers(start + 1, min(length, start + (longest or length)))))


@st.composite
def huge_tilings(draw):
    sides = st.integers(2, 12) | st.integers(2, 2**32) | st.integers(2**32 - 6, 2**32)
    side = 2 ** draw(st.integers(1, 32))
    shape = draw(st.just((side, side)) | st.tuples(sides, sides))
    hole = tuple(draw(st.integers(0, n - 1)) for n in shape) if shape[0] * shape[1] % 3 else None
    assume(is_tileable(shape, hole))
    return Tiling(shape, hole)


@pytest.mark.parametrize("side", [1, 2, 4, 8, 16])
def test_every_hole_of_a_small_square_matches_the_reference(side):
    for hole in product(range(side), repeat=2):
        assert tile(side, hole).tolist() == reference.tile(side, hole)


@pytest.mark.parametrize("case", vectors("tromino_boards"))
def test_published_boards(case):
    board = tile(case["side"], case["hole"])
    assert naive.groups(board) == naive.groups(case["board"])
    assert (board.tolist() == case["board"]) == case["same_numbers"]


@given(board=st.sampled_from(BOARDS), name=st.sampled_from(["ids", "codes"]), data=st.data())
def test_window_equals_that_slice_of_the_reference(simd, as_if_large, board, name, data):
    cells = getattr(Tiling(*board), name)
    window = tuple(data.draw(spans(length)) for length in cells.shape)
    wanted = expected(*board)[name][window]
    with guarded(wanted.shape, cells.dtype, data.draw(st.integers(0, 63))) as out:
        assert cells.read(window, out=out, threads=data.draw(st.integers(1, 4))) is out
    assert_array_equal(out, wanted)


@pytest.mark.parametrize("board", BOARDS)
def test_whole_boards_match_the_reference(simd, board):
    assert_array_equal(tile(*board), expected(*board)["ids"])
    assert_array_equal(Tiling(*board).codes, expected(*board)["codes"])


def test_a_board_large_enough_to_stream_is_valid(simd):
    out = np.zeros((4096, 4096), np.uint32)
    assert verify(tile(4096, (1234, 77), out=out), hole=(1234, 77), numbered=True)


@given(tiling=huge_tilings(), data=st.data())
def test_windows_of_huge_boards_hold_whole_tiles(simd, as_if_large, tiling, data):
    starts = [
        data.draw(st.integers(0, n - 1) | st.sampled_from([max(0, at - 20), max(0, n - 20)]))
        for n, at in zip(tiling.shape, tiling.hole or (0, 0), strict=True)
    ]
    window = (slice(starts[0], starts[0] + 40), slice(starts[1], starts[1] + 400))
    assert verify(tiling.ids, hole=tiling.hole, window=window)
    assert verify_codes(tiling.codes, hole=tiling.hole, window=window)
    ids = tiling.ids.read(window, out=np.empty_like(tiling.ids[window]))
    row, col = (data.draw(st.integers(0, n - 1)) for n in ids.shape)
    cell = (starts[0] + row, starts[1] + col)
    found = tiling.tile_at(*cell)
    assert int(ids[row, col]) == (found.id if found else 0)
    if found:
        assert cell in found.cells
        assert tiling.tile_by_id(found.id) == found


@given(tiling=huge_tilings(), data=st.data())
def test_every_id_names_a_tile(tiling, data):
    id = data.draw(st.integers(1, tiling.tile_count) | st.just(tiling.tile_count))
    assert [int(tiling.ids[cell]) for cell in tiling.tile_by_id(id).cells] == [id] * 3


@pytest.mark.parametrize("id", range(2**32 - 2, 2**32 + 3))
def test_ids_around_two_to_the_32(id):
    tiling = Tiling(2**17, (3, 5))
    for row, col in tiling.tile_by_id(id).cells:
        assert naive.classic_id(2**17, (3, 5), (row, col)) == id == tiling.ids[row, col]


@pytest.mark.parametrize("hole", [(0, 0), (2**32 - 1, 2**32 - 1), (2**31, 2**31 - 1)])
def test_corners_of_the_largest_board(hole):
    ids = Tiling(2**32, hole).ids
    for top, left in product([0, 2**31 - 2, 2**32 - 4], repeat=2):
        wanted = [naive.classic_id(2**32, hole, (top + r, left + c)) for r, c in np.ndindex(4, 4)]
        assert ids[top : top + 4, left : left + 4].ravel().tolist() == wanted


def test_ids_widen_when_they_must():
    assert Tiling(2**16, (0, 0)).ids.dtype == np.uint32
    assert Tiling(2**17, (0, 0)).ids.dtype == np.uint64
    assert Tiling((3, 2**32 - 2)).ids.dtype == np.uint32
    assert Tiling((3, 2**32 - 2)).ids[-1, -1] == 2**32 - 2
    assert Tiling((3, 2**32)).ids[-1, -1] == 2**32


@pytest.mark.parametrize("board", [(16, (9, 2)), ((17, 23), (8, 12)), ((9, 15), None), (1, (0, 0))])
def test_tiles_come_in_the_order_of_their_ids(board):
    ids = np.array(reference.tile(*board))
    wanted = [(i, tuple(map(tuple, np.argwhere(ids == i)))) for i in range(1, ids.max() + 1)]
    assert list(Tiling(*board).tiles()) == wanted


def test_lazy_arrays_pickle_small():
    for tiling in Tiling(2**32, (5, 6)), Tiling((2**32 - 3, 2**32), (99, 7)):
        pickled = pickle.dumps(tiling.ids)
        assert len(pickled) < 500
        assert_array_equal(pickle.loads(pickled)[-9:, :9], tiling.ids[-9:, :9])
        assert pickle.loads(pickle.dumps(tiling)) == tiling


def test_numpy_takes_a_tiling_for_its_ids():
    assert_array_equal(np.asarray(Tiling(8, (2, 5))), reference.tile(8, (2, 5)))
    assert np.array(Tiling((2, 3)), float).dtype == float
    assert np.asarray(Region(["##.#", "#.##"]).tile()).tolist() == [[1, 1, 0, 2], [1, 0, 2, 2]]
    with pytest.raises(ValueError, match="no memory to share"):
        np.asarray(Tiling(6), copy=False)


def test_a_huge_tiling_is_never_made_an_array_unasked():
    tiling, window = Tiling(2**32, (1, 1)), np.s_[:8, :8]
    with pytest.raises(TooLargeError):
        np.asarray(tiling)
    assert (verdict := verify(tiling, window=window))
    assert draw(tiling, window=window, cell=4, verdict=verdict).size == (32, 32)


def test_cells_can_count_from_1():
    tiling = Tiling((4, 7), (4, 7), one_based=True)
    assert tiling == Tiling((4, 7), (3, 6))
    assert tile(2, (1, 2), one_based=True).tolist() == [[1, 0], [1, 1]]
    for ours, plain in zip(tiling.tiles(one_based=True), tiling.tiles(), strict=True):
        assert ours.cells == tuple((row + 1, col + 1) for row, col in plain.cells)
        assert ours == tiling.tile_by_id(ours.id, one_based=True)
    with pytest.raises(InputError, match="run from 1 to 4"):
        tile(4, (0, 1), one_based=True)
    with pytest.raises(UntileableError, match=r"hole \(1, 2\).*both 1, 3 or 5"):
        Tiling(5, (1, 2), one_based=True)


def test_the_reference_can_count_from_1():
    assert reference.tile(2, (1, 2), one_based=True) == [[1, 0], [1, 1]]
    assert reference.tile((4, 7), (4, 7), one_based=True) == reference.tile((4, 7), (3, 6))
    with pytest.raises(InputError, match=r"hole \(0, 1\) is off"):
        reference.tile(4, (0, 1), one_based=True)
    with pytest.raises(UntileableError, match=r"hole \(1, 2\)"):
        reference.tile(5, (1, 2), one_based=True)


def test_numpy_integers_are_integers():
    assert tile(np.int8(4), np.array([0, 1])).tolist() == reference.tile(4, (0, 1))


@pytest.mark.parametrize(
    ("size", "hole", "error", "message"),
    [
        (
            8,
            (8, 0),
            InputError,
            r"hole \(8, 0\) is off the 8x8 board: rows and columns run from 0 to 7",
        ),
        (8, (0, -1), InputError, "off the 8x8 board"),
        (8, None, UntileableError, "needs a hole"),
        (8, (1, 2, 3), InputError, "not 3 numbers"),
        (0, None, InputError, "from 1 to 2\\^32"),
        (2**33, (0, 0), InputError, "from 1 to 2\\^32"),
        pytest.param(10**5000, None, InputError, "from 1 to 2\\^32", id="too long to print"),
        (2**20, (0, 0), TooLargeError, r"a 2\^20 board of ids needs 8.0 TiB and .* is free"),
        (2**32, (0, 0), TooLargeError, "read a window"),
        (8.0, (0, 0), TypeError, "float"),
        (True, (0, 0), TypeError, "bool"),
        ("8", (0, 0), TypeError, "str"),
        (8, (0.0, 0), TypeError, "float"),
        (8, 3, TypeError, "hole must be"),
    ],
)
def test_bad_boards_are_refused(size, hole, error, message):
    with pytest.raises(error, match=message):
        tile(size, hole)


def test_lookups_off_the_board_are_index_errors():
    tiling = Tiling(8, (0, 0))
    for cell in (8, 0), (0, -1):
        with pytest.raises(IndexError, match="off the 8x8 board"):
            tiling.tile_at(*cell)
    for id in 0, 22:
        with pytest.raises(IndexError, match="from 1 to 21"):
            tiling.tile_by_id(id)


@pytest.mark.parametrize(
    "tiling", [Tiling(16, (3, 5)), Tiling((13, 10), (4, 4)), Tiling(12).shuffle(seed=1)], ids=repr
)
def test_tile_cells_lists_the_tiles_that_touch_a_window(tiling):
    ids = tiling.ids[:]
    spans = [slice(None), slice(0, 1), slice(3, 4), slice(4, 9), slice(5, 6), slice(7, None)]
    for window in product(spans, spans):
        wanted = [np.argwhere(ids == id).tolist() for id in np.unique(ids[window]) if id]
        assert tiling.tile_cells(window).tolist() == wanted
    assert_array_equal(tiling.tile_cells(one_based=True), tiling.tile_cells() + 1)


def test_tile_cells_at_the_extremes():
    assert Tiling(1, (0, 0)).tile_cells().shape == (0, 3, 2)
    huge, last = Tiling(2**32, (0, 0)), 2**32 - 1
    [cells] = huge.tile_cells((slice(last, None),) * 2).tolist()
    assert tuple(map(tuple, cells)) == huge.tile_at(last, last).cells
    with pytest.raises(TooLargeError, match="choose a window"):
        huge.tile_cells()
