"""Saving and loading, by the suffix of the path."""

import os
from typing import Any

from puzzlecore._core import slicing
from puzzlecore._core.slicing import Window
from puzzlecore._core.threads import thread_count
from puzzlecore._io.files import PathLike, suffix_among
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray
from puzzlecore.storage import _npy, _zarr
from puzzlecore.storage.stored import StoredArray

__all__ = ["load", "save"]

SUFFIXES = (".npy", ".zarr")


def save(
    lazy: LazyArray,
    path: PathLike,
    *,
    window: Window | None = None,
    threads: int | None = None,
    client: Any = None,
    overwrite: bool = False,
) -> None:
    """Stream a lazy array, or a window of it, to a .npy file or a .zarr store.

    A .npy file appears whole or not at all. Saving the same thing to a .zarr store again resumes
    it, and redoes missing or damaged chunks. `overwrite` replaces a file, or a store of something
    else. `client` is a `dask.distributed.Client` whose workers then write the store.
    """
    if not isinstance(lazy, LazyArray):
        raise TypeError(f"save takes a lazy array such as Tiling.ids, not {type(lazy).__name__}")
    ranges = slicing.resolve(window, lazy.shape)
    workers = thread_count(threads)
    if suffix_among(path, SUFFIXES) == ".zarr":
        _zarr.save(lazy, path, ranges, workers, client, overwrite)
    elif client is None:
        _npy.save(lazy, path, ranges, workers, overwrite)
    else:
        raise InputError("a cluster cannot share one .npy file: save to .zarr")


def load(path: PathLike) -> StoredArray:
    """Open a .npy file or a Zarr store without reading it. Pickled data is refused.

    So is an unfinished store, and a damaged chunk raises `InputError` when it is read.
    """
    return _zarr.load(path) if os.path.isdir(path) else _npy.load(path)


def is_stored(path: PathLike) -> bool:
    """Whether `path` is for `load` rather than text, going by its contents where it has any."""
    return os.path.isdir(path) or _npy.has_magic(path) or str(path).lower().endswith(SUFFIXES)
