"""Every call into Zarr itself: opening and creating arrays, and their files' names and bytes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.interrupts import uninterrupted
from puzzlecore.errors import InputError
from puzzlecore.storage._extra import require


@contextmanager
def decoding(problem: str) -> Iterator[None]:
    """Run a short call that reads a store, and report whatever it raises as `problem`."""
    with uninterrupted():
        try:
            yield
        except MemoryError:
            raise
        except Exception as error:  # each codec has exceptions of its own
            raise InputError(f"{problem} ({type(error).__name__})") from error


def open_to_read(store: Path) -> Any:
    return require("zarr").open_array(_local(store, read_only=True), mode="r")


def open_to_write(store: Path) -> Any:
    with uninterrupted():
        return require("zarr").open_array(_local(store), mode="r+")


def read_present(array: Any, window: tuple[slice, ...]) -> Array:
    """Read a window whose files exist, and raise if one is a shard that lacks a chunk."""
    values = np.asarray(array[window])
    if array.shards and (values == array.fill_value).any():
        # What is missing reads as the fill value, so it changes when that does.
        refilled = replace(array.metadata, fill_value=array.fill_value ^ 1)
        if not np.array_equal(_array(refilled, array.store_path)[window], values):
            raise LookupError("a shard lacks a chunk")
    return values


def encoded(array: Any, window: tuple[slice, ...], values: Array) -> memoryview:
    """Return the bytes of the one file that holds `window`."""
    storage = require("zarr").storage
    files: dict[str, Any] = {}
    with uninterrupted():
        _array(array.metadata, storage.StorePath(storage.MemoryStore(files)))[window] = values
    (file,) = files.values()
    return memoryview(file.as_numpy_array())


def _array(metadata: Any, store_path: Any) -> Any:
    zarr = require("zarr")
    # Without this setting, Zarr would leave out a chunk of zeros, and it would count as missing.
    return zarr.Array(zarr.AsyncArray(metadata, store_path, config={"write_empty_chunks": True}))


def create(
    store: Path,
    shape: tuple[int, ...],
    dtype: np.dtype[Any],
    chunks: tuple[int, ...],
    attributes: dict[str, Any],
) -> None:
    zarr = require("zarr")
    if dtype.itemsize == 1:
        compressor = zarr.codecs.ZstdCodec(level=1)
    else:  # neighbouring ids share their high bytes, which shuffling brings together
        compressor = zarr.codecs.BloscCodec(cname="zstd", clevel=1, shuffle="shuffle")
    with uninterrupted():
        zarr.create_array(
            _local(store),
            shape=shape,
            dtype=dtype,
            chunks=chunks,
            compressors=[compressor, zarr.codecs.Crc32cCodec()],
            fill_value=0,
            attributes=attributes,
            zarr_format=3,
        )


def file_shape(array: Any) -> tuple[int, ...]:
    """Return the shape of what one file holds: a chunk or, in somebody's copy, a shard of them."""
    return tuple(array.shards or array.chunks)


def file_name(array: Any, place: tuple[int, ...]) -> str:
    return str(array.metadata.encode_chunk_key(place))


def _local(store: Path, read_only: bool = False) -> Any:
    # Given a plain path with :: in it, Zarr would take it for a chain of URLs.
    return require("zarr").storage.LocalStore(store, read_only=read_only)
