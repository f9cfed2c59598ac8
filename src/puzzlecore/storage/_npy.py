"""NumPy's .npy files, written as a stream and read in pieces.

They are read with plain reads and not through a map, which would crash the process if the file
were cut short meanwhile, and would go on showing whatever is written to it later.
"""

import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO, FileIO
from tokenize import TokenError
from typing import Any

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._io.any_array import read_ranges
from puzzlecore._io.bands import encode_bands
from puzzlecore._io.files import PathLike, check_output, require_disk, whole_file
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray
from puzzlecore.storage.stored import StoredArray, changed

# A band is still in cache when the system copies it into the file.
_BAND_BYTES = 4 << 20
_HEADER_BYTES = 128  # of ours
_LONGEST_HEADER_BYTES = 64 << 10  # NumPy refuses a header of over 10,000 characters
# One more read costs about as much as this many more bytes.
_READ_BYTES = 8 << 10
# A file's time moves in ticks of up to this, so a change within the same tick would not show.
_TICK_NANOSECONDS = 10_000_000


def save(lazy: LazyArray, path: PathLike, ranges: Ranges, threads: int, overwrite: bool) -> None:
    check_output(path, overwrite)
    size = slicing.size_of(ranges) * lazy.dtype.itemsize
    require_disk(path, _HEADER_BYTES + size, "save a part of it; or try .zarr, which is compressed")
    header = {"descr": lazy.dtype.str, "fortran_order": False, "shape": slicing.shape_of(ranges)}
    cells = _BAND_BYTES // lazy.dtype.itemsize
    with whole_file(path, overwrite) as file:
        np.lib.format.write_array_header_1_0(file, header)
        bands = encode_bands(lambda where: read_ranges(lazy, where).data, ranges, cells, threads)
        file.writelines(bands)


def has_magic(path: PathLike) -> bool:
    if not os.path.isfile(path):  # a pipe can be read only once
        return False
    with open(path, "rb") as file:
        return file.read(6) == b"\x93NUMPY"


def load(path: PathLike, reopen: Callable[[str], StoredArray]) -> StoredArray:
    try:
        before = os.stat(path)
        if 0 <= (age := time.time_ns() - before.st_mtime_ns) < _TICK_NANOSECONDS:
            time.sleep((_TICK_NANOSECONDS - age) / 1e9)
        shape, is_fortran, dtype, offset = _header(path)
        if offset + math.prod(shape) * dtype.itemsize > before.st_size:
            raise ValueError("it is cut short")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, TypeError, OverflowError, SyntaxError, TokenError) as error:
        raise InputError(f"{path} is not a usable .npy file: {error}") from None
    strides = tuple(
        dtype.itemsize * math.prod(shape[:axis] if is_fortran else shape[axis + 1 :])
        for axis in range(len(shape))
    )
    reader = _Reader(os.path.abspath(path), _version(before), reopen, dtype, offset, strides)
    return StoredArray(shape, dtype, reader)


def _header(path: PathLike) -> tuple[tuple[int, ...], bool, np.dtype[Any], int]:
    """Return the shape, whether it is in Fortran's order, the dtype, and where the cells start."""
    with open(path, "rb") as file:
        head = BytesIO(file.read(_LONGEST_HEADER_BYTES))
    match np.lib.format.read_magic(head):
        case 1, 0:
            shape, is_fortran, dtype = np.lib.format.read_array_header_1_0(head)
        case 2, 0:
            shape, is_fortran, dtype = np.lib.format.read_array_header_2_0(head)
        case 3, 0:  # which is 2.0 in UTF-8, and has no public reader
            size = int.from_bytes(head.read(4), "little")
            text = head.read(size).decode().encode("ascii", "backslashreplace")
            escaped = BytesIO(len(text).to_bytes(4, "little") + text)
            shape, is_fortran, dtype = np.lib.format.read_array_header_2_0(escaped)
        case major, minor:
            raise ValueError(f"its format has the unknown version {major}.{minor}")
    if dtype.hasobject:
        raise ValueError("it holds pickled objects, which are never loaded")
    if dtype.shape:
        raise ValueError(f"no array has the dtype {dtype}")
    return np.broadcast_shapes(shape), is_fortran, dtype, head.tell()  # which checks the shape


def _version(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _reaches(shape: tuple[int, ...], strides: tuple[int, ...]) -> list[int]:
    """Return the bytes from the first cell to the last, along each axis."""
    return [(size - 1) * stride for size, stride in zip(shape, strides, strict=True)]


@dataclass(frozen=True)
class _Reader:
    path: str
    version: object
    reopen: Callable[[str], StoredArray]
    dtype: np.dtype[Any]
    offset: int
    strides: tuple[int, ...]

    def __call__(self, ranges: Ranges) -> Array:
        axes = list(zip(ranges, self.strides, strict=True))
        start = self.offset + sum(axis.start * stride for axis, stride in axes)
        strides = tuple(axis.step * stride if len(axis) > 1 else 0 for axis, stride in axes)
        out = np.empty(slicing.shape_of(ranges), self.dtype)
        try:
            with FileIO(self.path) as file:
                self._gather(file, start, strides, out)
                if _version(os.fstat(file.fileno())) != self.version:
                    raise changed(self.path)
        except FileNotFoundError:
            raise changed(self.path) from None
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror}") from None
        return out

    def _gather(self, file: FileIO, start: int, strides: tuple[int, ...], out: Array) -> None:
        """Fill `out` from cells that lie `strides` bytes apart, with a bounded buffer."""
        reaches = _reaches(out.shape, strides)
        if out.flags.c_contiguous and reaches == _reaches(out.shape, out.strides):
            self._read_into(file, start, out.reshape(-1).view(np.uint8))
            return
        # A "row" is one step along the axis whose cells lie farthest apart.
        axis = max(range(out.ndim), key=lambda axis: strides[axis] if reaches[axis] else 0)
        rows, stride = out.shape[axis], strides[axis]
        span = sum(reaches) + out.itemsize
        row_span = span - reaches[axis]
        skips_gaps = stride - row_span > _READ_BYTES
        size = rows * row_span if skips_gaps else span
        if size > _BAND_BYTES and out.size > 1:
            half, before = rows // 2, (slice(None),) * axis
            self._gather(file, start, strides, out[(*before, slice(half))])
            self._gather(file, start + half * stride, strides, out[(*before, slice(half, None))])
            return
        raw = np.empty(size, np.uint8)
        if skips_gaps:
            for row, buffer in enumerate(raw.reshape(rows, row_span)):
                self._read_into(file, start + row * stride, buffer)
            strides = (*strides[:axis], row_span, *strides[axis + 1 :])
        else:
            self._read_into(file, start, raw)
        out[...] = np.ndarray(out.shape, out.dtype, raw, strides=strides)

    def _read_into(self, file: FileIO, start: int, buffer: Array) -> None:
        file.seek(start)
        while (count := file.readinto(buffer.data) or 0) < len(buffer):
            if not count:
                raise changed(self.path)
            buffer = buffer[count:]
