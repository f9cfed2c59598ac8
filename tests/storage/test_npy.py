import os
import pickle
import subprocess

import dask.array
import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import basic_indices
from numpy.testing import assert_array_equal

from puzzlecore import InputError, OutputExistsError, TooLargeError, storage
from puzzlecore.debruijn import DeBruijnSequence
from puzzlecore.storage import _npy
from puzzlecore.tromino import Tiling
from tests.support import COMMAND, linux_only, python

IDS = Tiling((100, 301), (5, 7)).ids


@pytest.mark.parametrize(
    ("lazy", "window"),
    [
        (IDS, None),
        (IDS, (slice(90, 3, -7), slice(None, None, 2))),
        (IDS, slice(5, 5)),
        (Tiling(2**32, (0, 0)).codes, (slice(-3, None), slice(2**31, 2**31 + 5000))),
        (DeBruijnSequence(300, 30).symbols, slice(10**40, 10**40 + 3000)),
    ],
)
def test_numpy_reads_back_what_was_saved(folder, monkeypatch, lazy, window):
    monkeypatch.setattr(_npy, "_BAND_BYTES", 1000)
    storage.save(lazy, "a.npy", window=window, threads=3)
    assert_array_equal(np.load("a.npy"), lazy.read(window), strict=True)
    assert_array_equal(np.asarray(storage.load("a.npy")), lazy.read(window), strict=True)
    assert os.listdir() == ["a.npy"]


def test_fortran_order_is_read_rightly(folder):
    np.save("a.npy", np.asfortranarray(IDS))
    assert_array_equal(storage.load("a.npy")[3:9, 20:], IDS[3:9, 20:])


def test_refusals_leave_everything_as_it_was(folder):
    (folder / "a.npy").write_text("mine")
    (folder / "b.npy").mkdir()
    with pytest.raises(OutputExistsError, match="`overwrite=True`"):
        storage.save(IDS, "a.npy")
    with pytest.raises(OutputExistsError, match="not a file"):
        storage.save(IDS, "b.npy", overwrite=True)
    with pytest.raises(TooLargeError, match="the disk has"):
        storage.save(Tiling(2**28, (0, 0)).ids, "a.npy", overwrite=True)
    with pytest.raises(InputError, match="no folder"):
        storage.save(IDS, "missing/a.npy")
    with pytest.raises(InputError, match=r"\.npy, \.zarr"):
        storage.save(IDS, "a.dat")
    with pytest.raises(InputError, match="cluster"):
        storage.save(IDS, "c.npy", client=object())
    assert sorted(os.listdir()) == ["a.npy", "b.npy"]
    assert (folder / "a.npy").read_text() == "mine"


@linux_only
def test_a_write_that_fails_part_way_keeps_the_older_file(folder):
    (folder / "a.npy").write_text("mine")
    command = [*COMMAND, "tromino", "tile", "2048", "--hole", "0,0", "-o", "a.npy", "--force"]
    done = subprocess.run(
        ["sh", "-c", 'ulimit -f 2000; exec "$@"', "sh", *command], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (2, "error: could not write a.npy: File too large\n")
    assert [file.read_text() for file in folder.iterdir()] == ["mine"]


class Bomb:
    def __reduce__(self):
        return os.mkdir, ("exploded",)


def test_pickles_and_broken_files_are_never_loaded(folder):
    np.save("pickle.npy", np.array([[Bomb()]]), allow_pickle=True)
    np.save("short.npy", np.ones((50, 50)))
    os.truncate("short.npy", 1000)
    (folder / "empty.npy").touch()
    for name, words in ("pickle", "pickled"), ("short", "cut short"), ("empty", "not a usable"):
        with pytest.raises(InputError, match=words):
            storage.load(f"{name}.npy")
    assert not os.path.exists("exploded")


@pytest.mark.parametrize("how", ["replaced", "rewritten", "rewritten alike", "removed"])
def test_a_handle_never_shows_another_file(folder, how):
    storage.save(IDS, "a.npy")
    stored = storage.load("a.npy")
    rows, pickled = stored[:2], pickle.dumps(stored)
    if how == "replaced":
        storage.save(Tiling((301, 100), (5, 7)).ids, "a.npy", overwrite=True)
    elif how == "removed":
        os.remove("a.npy")
    else:
        np.save("a.npy", IDS[:] + 1 if "alike" in how else IDS[:1])
    assert_array_equal(rows, IDS[:2])
    with pytest.raises(InputError, match="since it was opened"):
        stored[-1]
    with pytest.raises(InputError):
        pickle.loads(pickled)


@pytest.mark.parametrize("order", ["C", "F"])
@given(key=basic_indices((9, 40, 11)))
def test_any_window_is_read_in_small_pieces(tmp_path, monkeypatch, order, key):
    monkeypatch.setattr(_npy, "_READ_BYTES", 20)
    monkeypatch.setattr(_npy, "_BAND_BYTES", 300)
    whole = np.arange(9 * 40 * 11, dtype="i2").reshape((9, 40, 11), order=order)
    if not (tmp_path / "a.npy").exists():
        np.save(tmp_path / "a.npy", whole)
    assert_array_equal(storage.load(tmp_path / "a.npy")[key], whole[key], strict=True)


@pytest.mark.parametrize("name", ["a.npy", "a.zarr"])
def test_a_stored_array_behaves_like_an_array(folder, name):
    storage.save(IDS, name)
    stored = storage.load(name)
    assert (stored.ndim, stored.size, len(stored)) == (2, 30100, 100)
    assert len(pickle.dumps(stored)) < 2000
    assert_array_equal(pickle.loads(pickle.dumps(stored)), IDS)
    assert_array_equal(dask.array.from_array(stored, 64)[::3].compute(), IDS[::3], strict=True)
    assert dask.array.from_array(stored).max().compute() == 10033
    with pytest.raises(ValueError, match="only be copied"):
        np.asarray(stored, copy=False)


@linux_only
@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="ASan reserves terabytes")
def test_a_file_may_be_larger_than_the_address_space(folder):
    np.lib.format.open_memmap("a.npy", "w+", np.uint8, (2**16, 2**16))[-1, -1] = 7  # sparse
    source = """
import resource
from puzzlecore import storage
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
print(storage.load("a.npy")[-1, -2:])
"""
    assert python(source, env={**os.environ, "OPENBLAS_NUM_THREADS": "1"}) == "[0 7]\n"


@pytest.mark.parametrize(
    ("version", "array"),
    [
        ((1, 0), np.array(5)),
        ((1, 0), np.zeros((0, 3))),
        ((2, 0), np.arange(6, dtype=">u2").reshape(2, 3).T),
        ((3, 0), np.array([(1, 2), (3, 4)], [("αβ", "u1"), ("é", "i4")])),
    ],
)
def test_every_version_of_the_format_is_read(folder, version, array):
    with open("a.npy", "wb") as file:
        np.lib.format.write_array(file, array, version)
    assert_array_equal(storage.load("a.npy")[...], array, strict=True)


@pytest.mark.parametrize(
    ("good", "bad"),
    [(b"(2, 3)", b"(2,-3)"), (b"(2, 3)", b"(2, 4)"), (b"Y\x01", b"Y\x04"), (b"'<i8'", b"'2i4'")],
)
def test_a_header_that_cannot_be_right_is_refused(folder, good, bad):
    np.save("a.npy", np.zeros((2, 3), "<i8"))
    (folder / "a.npy").write_bytes((folder / "a.npy").read_bytes().replace(good, bad))
    with pytest.raises(InputError, match="not a usable"):
        storage.load("a.npy")
