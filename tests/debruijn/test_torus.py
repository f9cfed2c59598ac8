import pickle
import random
from itertools import product

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_array_equal
from PIL import Image

from puzzlecore import InputError, OutputExistsError, TooLargeError, storage
from puzzlecore.debruijn import Torus, read, reference, verify
from puzzlecore.debruijn._formats import grid_writing
from puzzlecore.debruijn._tori import cock
from tests.support import guarded

SMALL = [
    (k, (rows, cols))
    for k in (1, 2, 3, 4, 5, 17)
    for rows in range(1, 5)
    for cols in range(1, 5)
    if max(k, 2) ** (rows * cols) <= 4096
]


@pytest.mark.parametrize(("k", "block"), [*SMALL, (300, (1, 1))])
def test_every_block_is_found_where_it_lies(k, block):
    flat = Torus(k, block, flat=True)
    blocks = sliding_window_view(flat.cells[...], block)
    places = list(np.ndindex(blocks.shape[:2]))
    assert len(places) == k ** (block[0] * block[1])
    assert [flat.find(blocks[place]) for place in places] == places

    if block != (2, 2) or k % 2:
        torus = Torus(k, block)
        wrapped = np.pad(torus.cells[...], [(0, side - 1) for side in block], "wrap")
        assert_array_equal(wrapped, flat.cells[...])
        assert torus.find(blocks[places[-1]]) == places[-1]


@pytest.mark.parametrize("k", [2, 4, 6, 8, 10])
def test_2x2_blocks_of_an_even_k_wrap_in_a_square(as_if_large, k):
    torus = Torus(k, (2, 2))
    cells = torus.cells.read(threads=2)
    blocks = sliding_window_view(np.pad(cells, (0, 1), "wrap"), (2, 2))
    assert cells.shape == torus.shape == (k * k, k * k)
    assert sorted(map(tuple, blocks.reshape(-1, 4).tolist())) == list(product(range(k), repeat=4))
    assert all(torus.find(blocks[place]) == place for place in np.ndindex(cells.shape))
    for key in np.s_[1:, 2:], np.s_[3, 1:], np.s_[:, -2], np.s_[::-3, 1::2]:
        assert_array_equal(torus.cells[key], cells[key])


def test_cells_can_count_from_1():
    torus = Torus(2, (3, 3))
    assert torus.find(torus.cells[2:5, 7:10], one_based=True) == (3, 8)
    repeated = verify(["010", "010"], block=(2, 1), linear=True, partial=True, one_based=True)
    assert "row 1, column 3" in repeated.reason
    assert repeated.where == (0, 2)
    foreign = verify(["01", "x1"], block=(1, 1), alphabet="01", one_based=True)
    assert "row 2, column 1" in foreign.reason
    with pytest.raises(InputError, match="cells of a grid"):
        verify("0011", one_based=True)


def test_the_largest_2x2_torus_finds_any_block():
    torus = Torus(256, (2, 2))
    for block in np.random.default_rng(0).integers(256, size=(200, 2, 2)):
        row, col = torus.find(block)
        found = [
            [torus.cells[(row + i) % 2**16, (col + j) % 2**16] for j in (0, 1)] for i in (0, 1)
        ]
        assert_array_equal(found, block)


@pytest.mark.parametrize(("k", "block"), [(2, (3, 5)), (2, (6, 3)), (3, (3, 3)), (257, (1, 2))])
def test_pieces_and_windows_match_the_reference(monkeypatch, as_if_large, k, block):
    monkeypatch.setattr(cock, "_SHIFTS_AT_A_TIME", 333)
    cells, plain = Torus(k, block, flat=True).cells, np.array(reference.torus(k, *block))
    with guarded(cells.shape, cells.dtype) as out:
        assert_array_equal(cells.read(out=out, threads=2), plain)
    for key in np.s_[3:, 77:], np.s_[-1], np.s_[:, -2], np.s_[::-3, 5::101]:
        assert_array_equal(cells[key], plain[key])


@pytest.mark.parametrize(
    ("k", "block"),
    [
        (2, (5, 5)),
        (2, (16, 16)),
        (2, (40, 3)),
        (2, (40, 2)),
        (2, (100, 1)),
        (2, (1, 100)),
        (255, (2, 2)),
        (65536, (1, 2)),
        (1000, (5, 1)),
    ],
)
def test_blocks_of_huge_tori_are_found(k, block):
    torus, rng = Torus(k, block, flat=True), random.Random(k)
    height, width = Torus(k, block).shape
    for row, col in (height - 1, width - 1), (rng.randrange(height), rng.randrange(width)):
        assert torus.find(torus.cells[row : row + block[0], col : col + block[1]]) == (row, col)


def test_blocks_in_the_type_of_the_alphabet():
    place = Torus(3, (2, 2)).find([[0, 1], [2, 2]])
    assert Torus("-XO", (2, 2)).find(["-X", "OO"]) == place
    assert Torus("-XO", (2, 2)).find(np.array([[0, 1], [2, 2]])) == place
    assert Torus(["sea", "sand", "rock"], (2, 2)).find([["sea", "sand"], ["rock"] * 2]) == place


@pytest.mark.parametrize("name", ["a.txt", "a.npy", "a.zarr", "a.png"])
@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize(
    ("alphabet", "block"),
    [
        (2, (3, 2)),
        (4, (2, 2)),
        ("-Xé", (2, 2)),
        (11, (1, 2)),
        (257, (1, 2)),
        (["a b", "c"], (2, 3)),
    ],
)
def test_what_is_saved_reads_back(folder, monkeypatch, name, flat, alphabet, block):
    monkeypatch.setattr(grid_writing, "BAND_SYMBOLS", 100 if alphabet == 257 else 4)
    torus = Torus(alphabet, block, flat=flat)
    torus.save(name)
    saved = read(name, alphabet=alphabet if isinstance(alphabet, list) else None, grid=True)
    verdict = verify(saved, block=block)
    assert verdict
    assert verdict.assumed == verify(torus).assumed


def test_text_and_pictures_show_the_cells(folder):
    torus = Torus(3, (2, 2))
    torus.save("a.txt", window=np.s_[2:5, 1:])
    lines = (folder / "a.txt").read_text().splitlines()
    assert [list(map(int, line)) for line in lines] == torus.cells[2:5, 1:].tolist()
    torus.save("a.png", cell=4)
    greys = np.array([0, 128, 255])[torus.cells[...]]
    assert_array_equal(Image.open("a.png"), np.kron(greys, np.ones((4, 4))))
    assert_array_equal(read("a.png", grid=True).symbols, torus.cells[...])


def test_a_store_has_a_recipe_of_its_own(folder):
    Torus(2, (2, 3)).save("a.zarr")
    assert storage.load("a.zarr").content["kind"] == "de Bruijn torus"
    assert verify(read("a.zarr")).assumed == "k = 2, 2x3 blocks, wrapping"
    with pytest.raises(OutputExistsError):
        Torus(4, (1, 3)).save("a.zarr")  # of the same shape


def test_it_is_a_value():
    torus = Torus("ab", (2, 3), flat=True)
    assert eval(repr(torus)) == pickle.loads(pickle.dumps(torus)) == torus != Torus("ab", (2, 3))
    assert (pickle.loads(pickle.dumps(torus.cells)) == torus.cells).all()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Torus(2, (17, 17)), InputError, "too large"),
        (lambda: Torus(258, (2, 2)), InputError, "too large"),
        (lambda: Torus(2, (0, 3)), InputError, "at least 1"),
        (lambda: Torus(2, 3), TypeError, "pair"),
        (lambda: Torus(3, (2, 2)).find([[0, 1]]), InputError, "2 rows of 2 symbols, not 1 of 2"),
        (lambda: Torus(3, (2, 2)).find([[0, 1], [0, 3]]), InputError, "not in the alphabet"),
        (lambda: Torus("abc", (2, 2)).find("abca"), TypeError, "list of rows"),
        (lambda: Torus(2, (8, 8)).cells[...], TooLargeError, "read a window"),
        (lambda: Torus(2, (8, 8)).save("a.txt"), TooLargeError, "disk"),
        (lambda: verify(Torus(2, (8, 8))), TooLargeError, "checking"),
        (lambda: Torus(2, (5, 5)).save("a.png"), InputError, "save a window"),
        (lambda: Torus(3, (2, 2)).save("a.txt", cell=3), InputError, "only a picture"),
        (lambda: Torus("a\nb", (2, 2)).save("a.txt"), InputError, "line break"),
    ],
)
def test_what_cannot_be_had_is_refused(folder, call, error, words):
    with pytest.raises(error, match=words):
        call()
    assert not list(folder.iterdir())
