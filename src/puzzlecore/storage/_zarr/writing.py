"""Write a store, or resume one, on threads or on a cluster."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from puzzlecore._core import progress, slicing
from puzzlecore._core.interrupts import uninterrupted
from puzzlecore._core.slicing import Ranges
from puzzlecore._core.threads import run_all
from puzzlecore._io.any_array import read_ranges
from puzzlecore._io.files import PathLike, check_folder, real_path, require_disk, write_errors
from puzzlecore.errors import InputError, TooLargeError, WriteError
from puzzlecore.lazy import LazyArray
from puzzlecore.storage import _scheduler
from puzzlecore.storage._chunks import Grid
from puzzlecore.storage._extra import require
from puzzlecore.storage._zarr import arrays, drafts, folder, record
from puzzlecore.storage._zarr.record import Content

# Zarr spends about a millisecond of Python on each chunk, whatever its size.
_CHUNK_BYTES = 4 << 20
_DISK_BLOCK = 4096  # the least that a chunk's file takes up


def save(
    lazy: LazyArray, path: PathLike, ranges: Ranges, threads: int, client: Any, overwrite: bool
) -> None:
    require("zarr")
    check_folder(path)
    if not all(ranges):
        raise InputError("the window holds no cells: nothing to save")
    content, final = record.content_of(lazy, ranges), real_path(path)
    with (
        _scheduler.connected(client) as client,
        write_errors(path),
        folder.locked(final),
    ):
        grid = _new_grid(final, slicing.shape_of(ranges), lazy.dtype)
        with folder.place_for(final, content, overwrite) as store:
            array = _opened(store, grid, lazy.dtype, content)
            files = Grid(array.shape, arrays.file_shape(array))
            with drafts.folder_in(store) as draft_folder:
                _run(_Job(lazy, ranges, store, draft_folder, files), array, threads, client)
            with uninterrupted():
                array.attrs[record.KEY] = record.make(content, complete=True)


@dataclass(frozen=True)
class _Job:
    """All that a worker needs to write chunks: parameters, and no data."""

    lazy: LazyArray
    ranges: Ranges
    store: Path
    draft_folder: Path
    grid: Grid

    def write_chunks(self, numbers: range) -> None:
        if not self.draft_folder.is_dir():
            raise WriteError(f"a worker cannot see {self.store}: use storage that they all share")
        array = arrays.open_to_write(self.store)
        for number in numbers:
            if not self.draft_folder.is_dir():
                raise WriteError(f"the save of {self.store} has been stopped")
            self.write_chunk(array, number)

    def write_chunk(self, array: Any, number: int) -> None:
        """Write one chunk, unless it is there and right. Computing it is the cheap part."""
        part = self.grid.window(number)
        values = read_ranges(self.lazy, slicing.within(self.ranges, part))
        file = self.store / arrays.file_name(array, self.grid.place(number))
        if file.exists():
            with suppress(InputError), arrays.decoding("damaged"):
                if np.array_equal(arrays.read_present(array, part), values):
                    return
        drafts.put(arrays.encoded(array, part, values), self.draft_folder, file)


def _run(job: _Job, array: Any, threads: int, client: Any) -> None:
    def write(number: int) -> None:
        job.write_chunk(array, number)
        advance(1)

    with progress.task("writing", job.grid.count) as advance:
        if client is None:
            run_all(write, range(job.grid.count), threads)
        else:
            _scheduler.spread(client, job.write_chunks, job.grid.count, advance)


def _new_grid(store: Path, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Grid:
    """Return the chunks that a new store would have, or refuse one that cannot be."""
    if max(shape) >= 2**63:
        raise TooLargeError("a Zarr array holds fewer than 2^63 cells a side: save a part")
    grid = Grid.of(shape, _CHUNK_BYTES // dtype.itemsize)
    found = record.read(store)
    if found is None or record.saved_shape(found) != shape:  # one that is resumed has its room
        require_disk(store, grid.count * _DISK_BLOCK)
    return grid


def _opened(store: Path, grid: Grid, dtype: np.dtype[Any], content: Content) -> Any:
    """Open the store, or create it as an unfinished one."""
    if record.read(store):
        with suppress(InputError), arrays.decoding("damaged"):
            array = arrays.open_to_write(store)
            if (array.shape, array.dtype) == (grid.shape, dtype):
                return array
        folder.empty(store)  # its metadata is damaged: begin again
    arrays.create(store, grid.shape, dtype, grid.chunk, {record.KEY: record.make(content, False)})
    return arrays.open_to_write(store)
