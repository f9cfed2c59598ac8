import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlecore import InputError, TooLargeError
from puzzlecore.tromino import Tiling, checks, reference, verify, verify_codes
from tests.tromino import naive

SMALL = [(8, (2, 5)), ((6, 9), None), ((2, 5), (0, 0)), ((7, 4), (6, 3)), (1, (0, 0))]


@pytest.fixture(params=[False, True], ids=["whole", "in pieces"])
def pieces(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(checks, "_PIECE_CELLS", 6)
        monkeypatch.setattr(checks, "_PIECE_WIDTH", 3)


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
