import errno
import os
import shutil
from collections import namedtuple

import pytest
from numpy.testing import assert_array_equal

from puzzlecore import InputError, TooLargeError, storage, tromino
from puzzlecore._io import files
from tests.support import linux_only


def test_files_are_whole_where_the_system_has_no_nameless_ones(folder, monkeypatch):
    monkeypatch.setattr(files, "_open_nameless", lambda folder: None)
    with files.whole_file("a", False) as file:
        file.write(b"old")
    with pytest.raises(KeyboardInterrupt), files.whole_file("a", True):
        raise KeyboardInterrupt
    assert (os.listdir(), (folder / "a").read_text()) == (["a"], "old")


@pytest.mark.parametrize(
    "url", ["s3://bucket/a.zarr", "simplecache::gs://b/a.npy", "file:///a.zarr"]
)
def test_urls_are_refused_by_name(folder, url):
    tiling = tromino.Tiling((2, 3))
    for call in tiling.save, storage.load, tromino.read, lambda url: storage.save(tiling.ids, url):
        with pytest.raises(InputError, match="URLs are not supported"):
            call(url)


def save_and_replace(name):
    for hole in (0, 0), (1, 1):
        ids = tromino.Tiling(8, hole).ids
        storage.save(ids, name, overwrite=True)
        assert_array_equal(storage.load(name), ids)
    assert os.listdir() == [name]


@pytest.mark.parametrize("name", ["a.npy", "a.zarr"])
@pytest.mark.parametrize("code", [errno.EPERM, errno.ENOTSUP, errno.ENOSYS])
def test_saving_where_modes_and_groups_cannot_be_set(folder, monkeypatch, name, code):
    def refuse(*arguments, **options):
        raise OSError(code, os.strerror(code))

    for call in "chmod", "fchmod", "chown":
        monkeypatch.setattr(os, call, refuse, raising=False)
    save_and_replace(name)


def test_saving_where_there_is_no_chown(folder, monkeypatch):
    monkeypatch.delattr(os, "chown", raising=False)
    save_and_replace("a.zarr")


@pytest.mark.parametrize("name", ["a.npy", "a.zarr"])
def test_a_disk_of_unknown_size_is_not_full(folder, monkeypatch, name):
    usage = namedtuple("usage", "total used free")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage(4096, 4096, 0))
    with pytest.raises(TooLargeError, match="the disk has 0 bytes free"):
        save_and_replace(name)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage(0, 0, 0))
    save_and_replace(name)


@linux_only
def test_a_replaced_file_keeps_its_mode(folder):
    (folder / "a.npy").touch(0o600)
    save_and_replace("a.npy")
    assert os.stat("a.npy").st_mode & 0o777 == 0o600
