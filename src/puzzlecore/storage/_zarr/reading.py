"""Open a store, ours or anybody's, and read windows of it."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from pathlib import Path

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._io.files import PathLike
from puzzlecore.errors import InputError
from puzzlecore.storage._extra import require
from puzzlecore.storage._zarr import arrays, record
from puzzlecore.storage.stored import StoredArray, changed

# Ctrl-C waits for a call into Zarr, so a large window is read about this much at a time.
_CALL_BYTES = 128 << 20


def load(path: PathLike, reopen: Callable[[str], StoredArray]) -> StoredArray:
    require("zarr")
    reader = _Reader(path, reopen)
    content = reader.record["content"] if reader.record else {}
    array = reader.array
    return StoredArray(array.shape, array.dtype, reader, tuple(array.chunks), content)


class _Reader:
    def __init__(self, path: PathLike, reopen: Callable[[str], StoredArray]) -> None:
        self._name, self.path, self.reopen = path, os.path.abspath(path), reopen
        self.version = self._version_now()
        self.record = record.read(Path(path))
        if self.record and not self.record["complete"]:
            raise InputError(f"{path} is unfinished: save it again in the same way to complete it")
        with arrays.decoding(f"{path} is not a Zarr array"):
            self.array = arrays.open_to_read(Path(self.path))
            self._file_shape = arrays.file_shape(self.array)
        if self.record and self.array.shape != record.saved_shape(self.record):
            raise InputError(f"{path} has damaged metadata; saving it again will redo it")

    def __call__(self, ranges: Ranges) -> Array:
        try:
            if self.record:
                self._require_files(ranges)
            return self._read(ranges)
        finally:  # which also explains any error that the change has caused
            if self._version_now() != self.version:
                raise changed(self.path)

    def _version_now(self) -> object:
        """Return what differs once the store is replaced: its folder, or what it says it holds."""
        with suppress(OSError):
            return os.stat(self.path).st_ino, record.description(Path(self.path))
        return None

    def _read(self, ranges: Ranges) -> Array:
        shape = slicing.shape_of(ranges)
        cells = _CALL_BYTES // self.array.dtype.itemsize
        if slicing.size_of(ranges) <= cells:
            return self._read_at_once(ranges)
        out = np.empty(shape, self.array.dtype)
        side = round(cells ** (1 / len(shape)))
        for part in slicing.blocks(shape, (side,) * len(shape)):
            out[part] = self._read_at_once(slicing.within(ranges, part))
        return out

    def _read_at_once(self, ranges: Ranges) -> Array:
        with arrays.decoding(f"{self._name} has a damaged chunk; saving it again will redo it"):
            window = slicing.as_slices(ranges)
            if self.record:
                return arrays.read_present(self.array, window)
            return np.asarray(self.array[window])

    def _require_files(self, ranges: Ranges) -> None:
        """Zarr reads a missing chunk as zeros, but our stores have all of theirs."""
        for place in product(*map(_files_along, ranges, self._file_shape)):
            name = arrays.file_name(self.array, place)
            if not Path(self.path, name).exists():
                raise InputError(
                    f"{self._name} lacks the chunk {name}; saving it again will redo it"
                )


def _files_along(axis: range, side: int) -> list[int] | range:
    if axis.step > side:  # some are stepped over
        return [index // side for index in axis]
    return range(axis[0] // side, axis[-1] // side + 1)
