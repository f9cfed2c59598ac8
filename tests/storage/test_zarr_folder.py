"""A store among other things: rival saves, leftovers, copies and replacements."""

import os
import pickle
import shutil
import stat
import subprocess
from pathlib import Path

import numpy as np
import pytest
import zarr
from numpy.testing import assert_array_equal

from puzzlecore import InputError, PuzzleError, WriteError, storage
from puzzlecore.storage._zarr import drafts, record
from puzzlecore.tromino import Tiling
from tests.support import COMMAND, wait_until

pytestmark = pytest.mark.usefixtures("folder")

IDS = Tiling(64, (5, 7)).ids
OTHER = Tiling(64, (5, 8)).ids


def test_a_second_save_is_refused_until_the_first_is_killed():
    command = "tromino tile 262144 --hole 0,0 --codes --threads 1 -o a.zarr"
    with subprocess.Popen([*COMMAND, *command.split()]) as first:
        try:
            wait_until(Path("a.zarr/c").exists)
            with pytest.raises(WriteError, match="another save is writing"):
                storage.save(IDS, "a.zarr", overwrite=True)
        finally:
            first.kill()
    storage.save(IDS, "a.zarr", overwrite=True)
    assert_array_equal(storage.load("a.zarr"), IDS)
    assert os.listdir() == ["a.zarr"]


def test_no_chunk_gets_in_once_its_save_is_over(folder):
    with drafts.folder_in(folder) as draft_folder:
        drafts.put(memoryview(b"early"), draft_folder, folder / "chunk")
    with pytest.raises(FileNotFoundError):
        drafts.put(memoryview(b"late"), draft_folder, folder / "chunk")
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == {"chunk": b"early"}


@pytest.mark.parametrize("name", ["a::b.zarr", "x::y/a.zarr", "a" * 250 + ".zarr"])
def test_any_local_name_will_do(name):
    Path(name).parent.mkdir(exist_ok=True)
    storage.save(IDS, name)
    assert_array_equal(storage.load(name), IDS)


@pytest.mark.parametrize("call", [storage.load, lambda url: storage.save(IDS, url)])
def test_a_url_is_refused_as_one(call):
    with pytest.raises(PuzzleError, match="URLs are not supported"):
        call("s3://bucket/a.zarr")


def test_a_replacement_keeps_the_mode_and_group():
    storage.save(IDS, "a.zarr")
    group = 50 if os.geteuid() == 0 else max(os.getgroups(), default=os.getegid())
    os.chown("a.zarr", -1, group)
    os.chmod("a.zarr", 0o700)
    storage.save(OTHER, "a.zarr", overwrite=True)
    status = os.stat("a.zarr")
    assert (stat.S_IMODE(status.st_mode), status.st_gid) == (0o700, group)


@pytest.mark.parametrize("left", [IDS, OTHER])
@pytest.mark.parametrize("finished", [False, True])
def test_a_killed_replacement_is_cleared_unless_it_is_whole_and_different(left, finished):
    storage.save(left, "left.zarr")
    attributes = zarr.open_array("left.zarr").attrs
    attributes[record.KEY] = attributes[record.KEY] | {"complete": finished}
    os.rename("left.zarr", "a.zarr.partial")
    storage.save(IDS, "a.zarr")
    assert_array_equal(storage.load("a.zarr"), IDS)
    assert Path("a.zarr.partial").exists() == (finished and left is OTHER)


@pytest.mark.parametrize("rows", [16, 64])
@pytest.mark.parametrize(
    "layout",
    [
        {"shards": (64, 64)},
        {"shards": (32, 32)},
        {"chunk_key_encoding": {"name": "v2", "separator": "."}},
        {"chunk_key_encoding": {"name": "default", "separator": "."}},
    ],
)
def test_a_copy_in_another_layout_is_read_or_cured(layout, rows):
    storage.save(IDS, "a.zarr")
    like = {"shape": IDS.shape, "dtype": IDS.dtype, "attributes": zarr.open("a.zarr").attrs}
    like["attributes"] = dict(like["attributes"])
    zarr.create_array("b.zarr", chunks=(16, 16), **like, **layout)[:rows] = IDS[:rows]
    if rows < len(IDS):
        with pytest.raises(InputError, match="saving it again"):
            storage.load("b.zarr")[20]
        storage.save(IDS, "b.zarr")
    assert_array_equal(storage.load("b.zarr"), IDS)
    storage.save(OTHER, "b.zarr", overwrite=True)
    assert_array_equal(storage.load("b.zarr"), OTHER)


@pytest.mark.parametrize("how", ["replaced", "deleted"])
def test_a_handle_never_shows_another_store(how):
    storage.save(IDS, "a.zarr")
    handle = storage.load("a.zarr")
    storage.save(OTHER, "a.zarr", overwrite=True) if how == "replaced" else shutil.rmtree("a.zarr")
    with pytest.raises(InputError, match="has been changed"):
        handle[:]


@pytest.mark.parametrize("zarr_format", [2, 3])
def test_a_handle_never_misreads_the_replacement_of_somebody_elses_store(zarr_format):
    zarr.create_array("a.zarr", data=np.arange(4), zarr_format=zarr_format)
    handle = storage.load("a.zarr")
    zarr.create_array("a.zarr", data=np.arange(4.0), zarr_format=zarr_format, overwrite=True)
    with pytest.raises(InputError, match="has been changed"):
        handle[:]


def test_notes_on_a_store_do_not_change_it():
    storage.save(IDS, "a.zarr")
    handle = storage.load("a.zarr")
    zarr.open_array("a.zarr").attrs["note"] = float("nan")
    assert_array_equal(handle, IDS)
    assert_array_equal(pickle.loads(pickle.dumps(storage.load("a.zarr"))), IDS)
