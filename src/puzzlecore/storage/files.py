"""Saving and loading, by the suffix of the path."""

import os
from typing import TYPE_CHECKING

from puzzlecore._core import slicing
from puzzlecore._core.slicing import Window
from puzzlecore._core.threads import thread_count
from puzzlecore._io.files import PathLike, output_suffix, refuse_url, suffix_among
from puzzlecore.lazy import LazyArray
from puzzlecore.storage import _npy
from puzzlecore.storage.stored import StoredArray

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["load", "save"]

SUFFIXES = (".npy", ".zarr")


def save(
    lazy: LazyArray,
    path: PathLike,
    *,
    window: Window | None = None,
    threads: int | None = None,
    client: "Client | str | None" = None,
    overwrite: bool = False,
) -> None:
    """Stream a lazy array, or a window of it, to disk.

    Parameters
    ----------
    lazy : LazyArray
        Such as `Tiling.ids`.
    path : str or path-like
        A .npy file appears whole or not at all. Saving the same thing to a .zarr store again
        resumes it, and redoes missing or damaged chunks.
    window : slice or tuple of slices, optional
        The part to save; by default, everything.
    threads : int, optional
        By default, as many as the process has cores.
    client : dask.distributed.Client or str, optional
        A cluster, or its scheduler's address, whose workers then write the store.
    overwrite : bool
        Whether to replace a file, or a store of something else.

    Raises
    ------
    WriteError
        If writing fails, or another save is writing the same store.
    """
    if not isinstance(lazy, LazyArray):
        raise TypeError(f"save takes a lazy array such as Tiling.ids, not {type(lazy).__name__}")
    ranges, workers = slicing.resolve(window, lazy.shape), thread_count(threads)
    suffix_among(path, SUFFIXES)  # which refuses "-"
    if output_suffix(path, SUFFIXES, client) == ".npy":
        _npy.save(lazy, path, ranges, workers, overwrite)
    else:
        from puzzlecore.storage._zarr import writing  # slow to load

        writing.save(lazy, path, ranges, workers, client, overwrite)


def load(path: PathLike) -> StoredArray:
    """Open a .npy file or a Zarr store without reading it.

    Parameters
    ----------
    path : str or path-like
        Anybody's file or store.

    Returns
    -------
    StoredArray
        A damaged chunk raises `InputError` when it is read.

    Raises
    ------
    InputError
        If it holds pickled objects, or is an unfinished store.
    """
    refuse_url(path)
    if not os.path.isdir(path):
        return _npy.load(path, reopen=load)
    from puzzlecore.storage._zarr import reading  # slow to load

    return reading.load(path, reopen=load)


def is_stored(path: PathLike) -> bool:
    """Whether `path` is for `load` rather than text, going by its contents where it has any."""
    if path == "-":
        return False
    return os.path.isdir(path) or _npy.has_magic(path) or str(path).lower().endswith(SUFFIXES)
