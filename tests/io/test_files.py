import os

import pytest

from puzzlecore import InputError, storage, tromino
from puzzlecore._io import files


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
