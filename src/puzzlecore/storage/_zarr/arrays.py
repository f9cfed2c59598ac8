"""Every call into Zarr itself: opening and creating arrays, and finding their files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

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
    zarr = require("zarr")
    with uninterrupted():
        plain = zarr.open_array(_local(store), mode="r+")
    # Without this setting, which Zarr does not save, a chunk of zeros would count as missing.
    config = {"write_empty_chunks": True}
    return zarr.Array(zarr.AsyncArray(plain.metadata, plain.store_path, config=config))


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
