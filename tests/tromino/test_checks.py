import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlecore import InputError, TooLargeError
from puzzlecore._core import memory
from puzzlecore.tromino import Region, Tiling, reference, verify, verify_codes
from puzzlecore.tromino._verifier import pieces as cutting
from puzzlecore.tromino._verifier.ids import IdSet
from tests.tromino import naive

SMALL = [(8, (2, 5)), ((6, 9), None), ((2, 5), (0, 0)), ((7, 4), (6, 3)), (1, (0, 0))]


@pytest.fixture(params=[False, True], ids=["whole", "in pieces"])
def pieces(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(cutting, "_PIECE_CELLS", 6)
        monkeypatch.setattr(cutting, "_PIECE_WIDTH", 3)


def board_of_four():
    return np.array([[2, 0, 3, 3], [2, 2, 1, 3], [4, 1, 1, 5], [4, 4, 5, 5]])


@settings(max_examples=400)
@given(board=st.sampled_from(SMALL), modulus=st.integers(2, 30), data=st.data())
def test_verdict_agrees_with_a_flood_fill(pieces, board, modulus, data):
    labels = np.array(reference.tile(*board)) % modulus
    for _ in range(data.draw(st.integers(0, 2))):
        labels.flat[data.draw(st.integers(0, labels.size - 1))] = data.draw(st.integers(0, 9))
    assert bool(verify(labels, threads=2)) == naive.is_tiling(labels)


@pytest.mark.parametrize("shape", [(1, 4), (4, 1), (2, 3), (3, 2), (2, 4)])
def test_every_tiny_board(shape):
    for cells in np.ndindex((3,) * (shape[0] * shape[1])):
        labels = np.reshape(cells, shape)
        assert bool(verify(labels)) == naive.is_tiling(labels), labels


@pytest.mark.parametrize(
    ("labels", "where", "words"),
    [
        ([[1, 1, 1], [2, 2, 2]], (0, 0), "straight line"),
        ([[1, 2], [1, 2]], (0, 0), "only two cells"),
        ([[1, 1], [1, 1]], (0, 0), "more than three"),
        ([[1, 1, 2], [0, 1, 1]], (0, 0), "more than three"),
        ([[1, 1, 2], [1, 3, 4]], (1, 1), "one hole at most"),
        ([[1, 1, 2, 2], [1, 1, 1, 2]], (0, 0), "more than three"),
    ],
)
def test_each_bad_shape_is_named(pieces, labels, where, words):
    verdict = verify(labels)
    assert (verdict.valid, verdict.where) == (False, where)
    assert words in verdict.reason
    assert f"row {where[0]}, column {where[1]}" in verdict.reason


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (5, 2, "another tile has too"),
        (5, 6, "not one of 1..5"),
        (5, 0, "not one of 1..5"),
        (5, -5, "not one of 1..5"),
        (5, 2**32 + 5, "not one of 1..5"),
        (5, 5.5, "not one of 1..5"),
        (0, 9, "labelled 0"),
    ],
)
def test_each_bad_numbering_is_named(pieces, old, new, words):
    labels = np.where(board_of_four() == old, new, board_of_four())
    assert verify(labels)
    assert words in verify(labels, numbered=True).reason


def test_the_hole_must_be_where_it_is_said_to_be(pieces):
    assert verify(board_of_four(), hole=(0, 1))
    assert "the hole is at row 3, column 3" in verify(board_of_four(), hole=(3, 3)).reason
    assert "covered" in verify([[1, 1, 2], [1, 2, 2]], hole=(0, 0)).reason


@pytest.mark.parametrize("dtype", ["i1", "u2", ">i4", "i8", "u8", "f4", "f8"])
def test_any_numeric_type_and_layout(dtype):
    labels = board_of_four().astype(dtype)
    assert verify(labels, numbered=True)
    assert verify(labels.T[::-1], numbered=True)


def test_labels_need_not_be_numbers():
    assert verify(["AAB", "ABB"])
    assert verify([[None, "x"], ["x", "x"]])
    assert verify([[2**63, 2**63, 2**63 + 1, -1, -1], [2**63, 2**63 + 1, 2**63 + 1, 0, -1]])
    assert "has id A" in verify(["AAB", "ABB"], numbered=True).reason
    assert "labelled None" in verify([[None, 1], [1, 1]], numbered=True).reason
    assert verify(board_of_four().astype(object), numbered=True)


def test_nans_are_uncovered_cells():
    assert verify([[np.nan, 1], [1, 1]])
    assert not verify([[np.nan, np.nan], [np.nan, 1]])


def test_memory_maps_and_lazy_arrays(tmp_path):
    tiling = Tiling(1024, (700, 3))
    np.save(tmp_path / "board.npy", tiling.ids)
    assert verify(tiling.ids, numbered=True)
    mapped = np.load(tmp_path / "board.npy", mmap_mode="r+")
    assert verify(mapped, numbered=True)
    mapped[512, 1000] = 0
    assert np.abs(np.subtract(verify(mapped).where, (512, 1000))).max() <= 1


@pytest.mark.parametrize("board", SMALL[:4])
def test_any_one_wrong_code_is_found(pieces, board):
    codes = naive.codes_of(reference.tile(*board))
    assert verify_codes(codes, hole=board[1])
    for cell in list(np.ndindex(codes.shape))[:14]:
        for code in {*range(17), 255, 256 + int(codes[cell]), -1} - {codes[cell]}:
            wrong = codes.astype(np.uint8 if 0 <= code < 256 else np.int64)
            wrong[cell] = code
            assert not verify_codes(wrong), (cell, code)


def test_a_window_is_checked_with_the_cells_around_it():
    labels = np.array(reference.tile(16, (0, 0)))
    labels[12, 12] = 999
    assert verify(labels, window=(slice(3, 8), slice(1, 9)))
    assert not verify(labels, window=(slice(9, 15), slice(9, 15)))


@pytest.mark.parametrize("labels", [[[1, 1], [1]], [1, 2, 3], [[]], np.zeros((2, 2, 2))])
def test_what_is_no_board_is_refused(labels):
    with pytest.raises(InputError):
        verify(labels)


def test_a_board_that_would_take_years_is_refused():
    with pytest.raises(TooLargeError, match="window"):
        verify_codes(Tiling(2**32, (0, 0)).codes)


@pytest.mark.parametrize("dtype", ["u1", "i2", "u4", "i8"])
@pytest.mark.parametrize("cols", [63, 64, 65, 128, 131])
def test_a_fault_is_found_in_every_column_of_every_word(simd, dtype, cols):
    labels = np.array(reference.tile((6, cols)))
    labels = (labels % 251).astype(dtype)
    assert verify(labels)
    for col in range(cols):
        for row, source in (0, (1, col)), (3, (3, col - 1)), (5, (2, col)):
            wrong = labels.copy()
            wrong[row, col] = labels[source]
            verdict = verify(wrong)
            assert verdict.valid == (wrong[row, col] == labels[row, col])
            assert verdict or abs(verdict.where[1] - col) <= 2


@pytest.mark.parametrize("size", [2, 4, 8])
def test_labels_that_differ_in_any_one_byte_are_different(simd, size):
    small = np.array(reference.tile((6, 70))).astype(f"u{size}")
    for byte in range(size):
        assert verify(small << 8 * byte)


def test_a_wrong_code_is_found_in_every_column(simd):
    codes = naive.codes_of(reference.tile((6, 101)))
    assert verify_codes(codes)
    for col in range(101):
        wrong = codes.copy()
        wrong[col % 6, col] ^= 4
        assert abs(verify_codes(wrong).where[1] - col) <= 1


def test_any_repeated_id_is_found(pieces, tmp_path):
    labels = np.lib.format.open_memmap(tmp_path / "a.npy", "w+", np.int32, (7, 10))
    right = np.array(reference.tile((7, 10), (2, 3)))
    labels[:] = right
    assert verify(labels, numbered=True)
    for id in range(1, 24):
        labels[:] = np.where(right == id, (id + 11) % 23 + 1, right)
        assert not verify(labels, numbered=True, threads=2)


@pytest.mark.parametrize("dtype", ["u4", "u8"])
@given(seed=st.integers(0, 10**6), highest=st.sampled_from([0, 1, 63, 64, 2**16, 200_001]))
def test_the_set_of_ids_counts_each_in_range_once(dtype, seed, highest):
    random, seen, expected = np.random.default_rng(seed), IdSet(highest, highest // 8), set()
    for spread in 70, 5000, 300_000, np.iinfo(dtype).max:
        ids = random.integers(0, spread, (5, random.integers(1, 1100)), dtype)
        ids[0] += np.array(max(0, highest - 35), dtype)
        seen.add(ids, highest)
        expected |= {id for id in ids[::2].ravel().tolist() if 1 <= id <= highest}
        assert seen.size == len(expected)


@pytest.mark.parametrize("order", ["kept", "reversed", "shuffled"])
def test_a_repeat_is_named_among_many_ids_in_any_order(order):
    ids = np.arange(1, 2**20 // 3 + 1)
    ids = {
        "kept": ids,
        "reversed": ids[::-1],
        "shuffled": np.random.default_rng(0).permutation(ids),
    }
    tiling = Tiling(1024, (700, 3))
    right = np.r_[0, ids[order]][tiling.ids[:]]
    assert verify(right, numbered=True, threads=2)
    last = tiling.tile_at(1023, 1023)
    for cell in (0, 0), (200, 200), (600, 900):  # whose pages are full by then, or are not
        wrong = np.where(right == right[1023, 1023], right[cell], right)
        verdict = verify(wrong, numbered=True, threads=2)
        assert f"has id {right[cell]}, which another tile has too" in verdict.reason
        assert verdict.where in last.cells


@pytest.fixture
def room_for_few_ids(monkeypatch):
    """Leave the set of ids 128 KiB, which is a bit each for a million."""
    monkeypatch.setattr(memory, "fits_in_memory", lambda needed: False)
    monkeypatch.setattr(memory, "free_memory", lambda: 256 << 10)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Tiling(4096, (3, 5)),
        lambda: Tiling((200, 60_000)),
        lambda: Region.rectangle(3600, [(9, 9), (2000, 77), (3599, 5)]).tile(),
        lambda: Region(np.tri(3600, k=1, dtype=bool)).cover(),
    ],
    ids=["square", "bricks", "patches", "searched"],
)
def test_our_numberings_need_far_less_than_a_bit_for_each_tile(request, make):
    tiling = make()
    request.getfixturevalue("room_for_few_ids")
    assert tiling.tile_count > 2_000_000
    assert verify(tiling, numbered=True, threads=1)


def test_scattered_ids_are_refused_when_memory_is_short(room_for_few_ids):
    tiling = Tiling(2048, (3, 5))
    ids = np.r_[0, 1 + np.random.default_rng(0).permutation(tiling.tile_count)]
    with pytest.raises(TooLargeError, match="too scattered"):
        verify(ids.astype(np.uint32)[tiling.ids[:]], numbered=True)


def test_a_lazy_board_is_judged_as_the_same_board_in_memory(pieces):
    tiling, mask = Tiling(16, (9, 5)), np.ones((16, 16), bool)
    mask[9, 5] = mask[13, 2] = False
    for options in {"hole": (2, 2)}, {"hole_label": 70}, {"region": mask, "numbered": True}:
        verdict = verify(tiling, threads=2, **options)
        assert not verdict
        assert verdict == verify(tiling.ids[:], **options)


def test_negative_labels_are_never_taken_for_large_ids():
    labels = np.array(reference.tile((24, 24)))
    assert verify(labels.astype(np.uint8), numbered=True)
    assert "has id -12" in verify(labels.astype(np.int8), numbered=True).reason


@pytest.mark.parametrize("dtype", ["U2", "S2", "f2", "f8", "O"])
@given(cell=st.integers(0, 15), value=st.integers(-1, 7), numbered=st.booleans())
def test_whole_numbers_get_one_verdict_in_any_type(dtype, cell, value, numbered):
    labels = board_of_four()
    labels.flat[cell] = value
    assert verify(labels.astype(dtype), numbered=numbered) == verify(labels, numbered=numbered)


def test_text_and_bools_can_be_numbered():
    assert verify([["1", "0"], ["1", "1"]], numbered=True)
    assert verify([["1", "0"], ["01", "1.0"]], numbered=True)
    assert verify(np.array([[True, False], [True, True]]), numbered=True)


def test_a_tiling_is_checked_as_it_is():
    assert verify(Tiling(16, (3, 5)), hole=(3, 5), numbered=True)
    assert verify_codes(Tiling(16, (3, 5)))
    assert not verify(Tiling(16, (3, 5)), hole=(0, 0))


@pytest.mark.parametrize("label", [-1, "X", "-1"])
def test_the_holes_label_is_on_the_hole_and_on_no_tile(pieces, label):
    labels = board_of_four().astype(object)
    labels[0, 1] = label
    assert verify(labels, hole_label=label, numbered=True)
    assert "only the hole, labelled 9" in verify(labels, hole_label=9).reason
    labels[labels == 5] = label
    assert verify(labels)
    assert verify(labels, hole_label=label).where in [(2, 3), (3, 2)]  # by which piece is first


@given(seed=st.integers(0, 10**6), cols=st.sampled_from([9, 64, 66, 130]))
def test_the_kernel_takes_a_region(simd, seed, cols):
    """Whole tiles may lie outside a region. A tile that crosses its border is a fault."""
    random, labels = np.random.default_rng(seed), np.array(reference.tile((6, cols)))
    outside = np.isin(labels, random.integers(1, labels.max(), labels.size // 6))
    labels[outside] = 0
    piece = cutting.Piece.read(labels, (range(6), range(cols)))
    piece.survey_labels(outside)
    assert (piece.lone_cells, piece.fault) == ([], None)
    row, col = random.choice(np.argwhere(~outside))
    outside[row, col] = True
    piece.survey_labels(outside)
    assert piece.fault == (row, col)


def test_counting_from_one():
    assert verify(board_of_four(), hole=(1, 2), one_based=True)
    verdict = verify(board_of_four(), hole=(4, 4), one_based=True)
    assert "row 1, column 2 stands alone, but the hole is at row 4, column 4" in verdict.reason
    assert verdict.where == (0, 1)
    with pytest.raises(InputError, match="from 1 to 4"):
        verify(board_of_four(), hole=(0, 1), one_based=True)


def test_a_likely_misreading_gets_a_hint():
    assert "`verify_codes`" in verify(Tiling(8, (0, 0)).codes).hint
    tiles = [[i for cell in tile.cells for i in cell] for tile in Tiling(8, (0, 0)).tiles()]
    assert "list of tiles" in verify(tiles).hint
    spoilt = np.array(reference.tile((12, 4)))
    spoilt[5, 2] = 0
    assert (verify(spoilt).valid, verify(spoilt).hint) == (False, "")
