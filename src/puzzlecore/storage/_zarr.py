"""Zarr 3 stores that say what they hold, and can be resumed. See docs/storage.md for the format."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from puzzlecore._core import progress, slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._core.threads import run_all
from puzzlecore._io.files import PathLike, check_folder, real_path, require_disk, write_errors
from puzzlecore.errors import InputError, OutputExistsError, TooLargeError, WriteError
from puzzlecore.lazy import LazyArray
from puzzlecore.storage import cluster
from puzzlecore.storage._chunks import Grid
from puzzlecore.storage._extra import require
from puzzlecore.storage.stored import StoredArray

FORMAT = 1

# Zarr spends about a millisecond of Python on each chunk, whatever its size.
_CHUNK_BYTES = 4 << 20
_DISK_BLOCK = 4096  # the least that a chunk's file takes up
_KEY = "puzzlecore"


def save(
    lazy: LazyArray, path: PathLike, ranges: Ranges, threads: int, client: Any, overwrite: bool
) -> None:
    require("zarr")
    check_folder(path)
    if not all(ranges):
        raise InputError("the window holds no cells: nothing to save")
    content = {
        **lazy._recipe(),
        "shape": list(lazy.shape),
        "window": [[axis.start, axis.stop, axis.step] for axis in ranges],
    }
    final = real_path(path)
    with write_errors(path):
        # A replacement is built beside the old store, which stays whole until the new one is.
        replacing = _holds_other(final, content, overwrite)
        target = final.with_name(final.name + ".partial") if replacing else final
        if replacing and _holds_other(target, content, overwrite=True):
            _remove(target)

        array = _open_for_writing(target, slicing.shape_of(ranges), lazy.dtype, content)
        job = _Job(lazy, ranges, str(target), content, Grid(array.shape, array.chunks))
        with progress.task("writing", job.grid.count) as advance:
            if client is None:

                def write(number: int) -> None:
                    job.write_chunk(array, number)
                    advance(1)

                run_all(write, range(job.grid.count), threads)
            else:
                cluster.spread(client, job.write_chunks, job.grid.count, advance)
        for leftover in filter(_is_draft, target.rglob("*.partial")):
            leftover.unlink(missing_ok=True)
        array.attrs[_KEY] = _record(content, complete=True)

        if replacing:
            _remove(final)
            target.rename(final)


def load(path: PathLike) -> StoredArray:
    zarr = require("zarr")
    record = _read_record(Path(path))
    if record and not record["complete"]:
        raise InputError(f"{path} is unfinished: save it again in the same way to complete it")
    with _decoding(f"{path} is not a Zarr array"):
        array = zarr.open_array(os.path.abspath(path), mode="r")
        chunks = tuple(array.chunks)
    if record and array.shape != _recorded_shape(record):
        raise InputError(f"{path} has damaged metadata; saving it again will redo it")

    def read(ranges: Ranges) -> Array:
        ascending = tuple(axis if axis.step > 0 else axis[::-1] for axis in ranges)
        if not all(ranges):
            return np.empty(slicing.shape_of(ranges), array.dtype)
        if record:
            _require_chunks(path, array, ascending)
        with _decoding(f"{path} has a damaged chunk; saving it again will redo it"):
            values = np.asarray(array[slicing.as_slices(ascending)])
        return np.flip(values, tuple(i for i, axis in enumerate(ranges) if axis.step < 0))

    return StoredArray(array.shape, array.dtype, read, chunks, record["content"] if record else {})


@dataclass(frozen=True)
class _Job:
    """All that a worker needs to write chunks: parameters, and no data."""

    lazy: LazyArray
    ranges: Ranges
    path: str
    content: dict[str, Any]
    grid: Grid

    def write_chunks(self, numbers: range) -> int:
        record = _read_record(Path(self.path))
        if record is None or record["content"] != self.content:
            raise WriteError(f"a worker cannot see {self.path}: use storage that they all share")
        array = _open(Path(self.path))
        for number in numbers:
            self.write_chunk(array, number)
        return len(numbers)

    def write_chunk(self, array: Any, number: int) -> None:
        """Write one chunk, unless it is there and right. Computing it is the cheap part."""
        part = self.grid.window(number)
        values = self.lazy.read(slicing.as_slices(slicing.within(self.ranges, part)), threads=1)
        if (file := _chunk_file(self.path, self.grid.place(number))).exists():
            with suppress(InputError), _decoding("damaged"):
                if np.array_equal(array[part], values):
                    return
            file.unlink(missing_ok=True)  # Zarr would read an edge chunk in order to update it
        array[part] = values


def _chunk_file(store: PathLike, place: tuple[int, ...]) -> Path:
    return Path(store, "c", *map(str, place))


def _require_chunks(path: PathLike, array: Any, ranges: Ranges) -> None:
    """Zarr reads a missing chunk as zeros, but our stores have all of theirs."""
    spans = [
        [i // side for i in axis]
        if axis.step > side
        else range(axis[0] // side, axis[-1] // side + 1)
        for axis, side in zip(ranges, array.chunks, strict=True)
    ]
    for place in product(*spans):
        if not _chunk_file(array.store.root, place).exists():
            name = _chunk_file("", place)
            raise InputError(f"{path} lacks the chunk {name}; saving it again will redo it")


@contextmanager
def _decoding(problem: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # each codec has exceptions of its own
        raise InputError(f"{problem} ({type(error).__name__})") from error


def _record(content: dict[str, Any], complete: bool) -> dict[str, Any]:
    return {"format": FORMAT, "content": content, "complete": complete}


def _read_record(store: Path) -> dict[str, Any] | None:
    """Return what one of our stores says of itself, or None for any other path."""
    try:
        record: dict[str, Any] = json.loads((store / "zarr.json").read_bytes())["attributes"][_KEY]
        version = record["format"]
    except (OSError, ValueError, LookupError, TypeError):
        return None
    if version != FORMAT:
        raise InputError(f"{store} has store format {version}, not {FORMAT}: upgrade puzzlecore")
    return record if _recorded_shape(record) is not None and "complete" in record else None


def _recorded_shape(record: dict[str, Any]) -> tuple[int, ...] | None:
    try:
        content = record["content"]
        axes = zip(content["window"], content["shape"], strict=True)
        return slicing.shape_of(tuple(range(start, stop, step) for (start, stop, step), _ in axes))
    except (LookupError, TypeError, ValueError):
        return None


def _holds_other(store: Path, content: dict[str, Any], overwrite: bool) -> bool:
    """Whether a store of something else is in the way. Raise if it may not be replaced."""
    if not store.exists():
        return False
    record = _read_record(store)
    if record is None:
        if store.is_dir() and all(map(_is_draft, store.iterdir())):
            return False
        raise OutputExistsError(
            f"{store} exists and is not a puzzlecore store: choose another name"
        )
    if record["content"] == content:
        return False
    if not overwrite:
        raise OutputExistsError(
            f"{store} holds something else ({json.dumps(record['content'])}): "
            "replace it with --force (overwrite=True)"
        )
    _require_only_ours(store)
    return True


def _require_only_ours(store: Path) -> None:
    for entry in store.rglob("*"):
        name = entry.relative_to(store).as_posix()
        if not re.fullmatch(r"zarr\.json|c(/\d+)*", name) and not _is_draft(entry):
            raise OutputExistsError(f"{store} also holds {name}, which is not ours to delete")


def _is_draft(entry: Path) -> bool:
    """Whether this is a file that Zarr was writing when it was killed."""
    return bool(re.fullmatch(r"(zarr|\d+)\.[0-9a-f]{32}\.partial", entry.name))


def _remove(store: Path) -> None:
    """Delete the chunks first, so that what a kill leaves is still known as a store."""
    shutil.rmtree(store / "c", ignore_errors=True)
    shutil.rmtree(store)


def _open(store: Path) -> Any:
    # Without this setting, which Zarr does not save, a chunk of zeros would count as missing.
    zarr = require("zarr")
    plain = zarr.open_array(str(store), mode="r+")
    config = {"write_empty_chunks": True}
    return zarr.Array(zarr.AsyncArray(plain.metadata, plain.store_path, config=config))


def _open_for_writing(
    store: Path, shape: tuple[int, ...], dtype: np.dtype[Any], content: dict[str, Any]
) -> Any:
    """Open the store, or create it as an unfinished one."""
    zarr = require("zarr")
    if _read_record(store):
        with suppress(InputError), _decoding("damaged"):
            array = _open(store)
            if (array.shape, array.dtype) == (shape, dtype):
                return array
        _require_only_ours(store)  # its metadata is damaged: begin again
        _remove(store)

    if max(shape) >= 2**63:
        raise TooLargeError("a Zarr array holds fewer than 2^63 cells a side: save a part")
    grid = Grid.of(shape, _CHUNK_BYTES // dtype.itemsize)
    require_disk(store, grid.count * _DISK_BLOCK)
    if dtype.itemsize == 1:
        compressor = zarr.codecs.ZstdCodec(level=1)
    else:  # neighbouring ids share their high bytes, which shuffling brings together
        compressor = zarr.codecs.BloscCodec(cname="zstd", clevel=1, shuffle="shuffle")
    zarr.create_array(
        str(store),
        shape=shape,
        dtype=dtype,
        chunks=grid.chunk,
        compressors=[compressor, zarr.codecs.Crc32cCodec()],
        fill_value=0,
        attributes={_KEY: _record(content, complete=False)},
        zarr_format=3,
    )
    return _open(store)
