import operator as op

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import basic_indices
from numpy.testing import assert_array_equal

from puzzlecore import InputError, TooLargeError, debruijn, lazy, storage, tromino
from puzzlecore._core import virtual_array

IDS = tromino.Tiling((40, 61), (7, 9)).ids
PAIRS = [
    (IDS, np.array(tromino.reference.tile((40, 61), (7, 9)), np.uint32)),
    (tromino.Tiling(32, (7, 9)).ids, np.array(tromino.reference.tile(32, (7, 9)), np.uint32)),
    (debruijn.DeBruijnSequence(3, 6).symbols, np.array(debruijn.reference.generate(3, 6), "u1")),
]


@pytest.mark.parametrize("dense_ratio", [256, 0], ids=["dense", "sampled"])
@given(pair=st.sampled_from(PAIRS), data=st.data())
def test_indexing_is_numpys(monkeypatch, dense_ratio, pair, data):
    monkeypatch.setattr(lazy, "_DENSE_RATIO", dense_ratio)
    monkeypatch.setattr(lazy, "_STEPPED_PIECE_CELLS", 25)
    array, whole = pair
    key = data.draw(basic_indices(whole.shape))
    assert_array_equal(array[key], whole[key], strict=True)


@pytest.mark.parametrize("name", ["a.npy", "a.zarr"])
@given(key=basic_indices(IDS.shape))
@example(key=np.s_[-100::-1])
def test_stored_arrays_index_alike(tmp_path, name, key):
    if not (tmp_path / name).exists():
        storage.save(IDS, tmp_path / name)
    assert_array_equal(storage.load(tmp_path / name)[key], PAIRS[0][1][key], strict=True)


def test_steps_across_a_huge_board():
    tiling = tromino.Tiling(2**32, (1, 1))
    rows, cols = range(2**32)[:: -(2**30)], range(2**32)[5 :: 2**31]
    wanted = [[tiling.tile_at(row, col).id for col in cols] for row in rows]
    assert tiling.ids[:: -(2**30), 5 :: 2**31].tolist() == wanted
    assert tiling.ids[:: 10**30, :: 10**30].tolist() == [[tiling.tile_at(0, 0).id]]


def test_conversion_and_iteration():
    for array, whole in PAIRS:
        assert_array_equal(np.asarray(array), whole, strict=True)
        assert_array_equal(np.asarray(array, float), whole.astype(float), strict=True)
        assert_array_equal(list(array), whole)
        assert (len(array), array.ndim, array.nbytes) == (len(whole), whole.ndim, whole.nbytes)


@pytest.mark.parametrize(
    ("key", "error"),
    [
        (40, IndexError),
        ((0, -62), IndexError),
        ((0, 0, 0), IndexError),
        (1.0, TypeError),
        (True, TypeError),
        ([1, 2], TypeError),
        (slice(0.5), TypeError),
        (slice(0, 5, 0), InputError),
    ],
)
def test_bad_indices(key, error):
    with pytest.raises(error):
        IDS[key]


@pytest.mark.parametrize(
    "out",
    [
        np.zeros((40, 60), np.uint32),
        np.zeros((40, 61), np.int32),
        np.zeros((40, 61), np.dtype(np.uint32).newbyteorder()),
        np.zeros((40, 61), np.uint32, order="F"),
        np.zeros((40, 122), np.uint32)[:, ::2],
        np.frombuffer(bytes(4 * 40 * 61), np.uint32).reshape(40, 61),
        np.zeros(4 * 40 * 61 + 1, np.uint8)[1:].view(np.uint32).reshape(40, 61),
    ],
    ids=["shape", "dtype", "byte order", "Fortran", "strided", "read-only", "unaligned"],
)
def test_a_wrong_out_is_refused_unwritten(out):
    with pytest.raises(InputError, match="out "):
        IDS.read(out=out)
    assert not out.any()


def test_an_unknown_simd_level_is_refused(monkeypatch):
    monkeypatch.setenv("PUZZLECORE_SIMD", "sse9")
    with pytest.raises(InputError, match="PUZZLECORE_SIMD"):
        IDS.read()


@pytest.mark.parametrize("compare", [op.eq, op.ne, op.lt, op.le, op.gt, op.ge])
@pytest.mark.parametrize("kind", ["lazy", "a.npy", "a.zarr"])
def test_comparisons_are_numpys(folder, monkeypatch, compare, kind):
    monkeypatch.setattr(virtual_array, "_COMPARED_CELLS", 500)
    array, whole = PAIRS[0]
    if kind != "lazy":
        storage.save(array, kind)
        array = storage.load(kind)
    other = tromino.Tiling((40, 61), (30, 50)).ids
    for value in 0, -1, 2**70, 7.5, np.uint8(3), whole[5], whole[:, :1], whole[None], other:
        plain = other[:] if value is other else value
        assert_array_equal(compare(array, value), compare(whole, plain), strict=True)
        assert_array_equal(compare(value, array), compare(plain, whole), strict=True)


def test_a_lazy_array_still_works_as_a_key_and_beside_none():
    huge = tromino.Tiling(2**32, (0, 0)).ids
    assert {huge: 1, IDS: 2}[huge] == 1
    assert huge in (None, "ids", huge)
    assert (0 in huge, 10**6 in IDS) == (True, False)
    with pytest.raises(TooLargeError, match="compare a window"):
        op.eq(huge, 0)
    with pytest.raises(InputError, match="cannot compare"):
        op.eq(IDS, [1, 2])
