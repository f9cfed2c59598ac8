"""NumPy's .npy files, written as a stream and read through short-lived maps."""

import os
from tokenize import TokenError
from typing import Any

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._io.bands import encode_bands
from puzzlecore._io.files import PathLike, check_output, require_disk, whole_file
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray
from puzzlecore.storage.stored import StoredArray

# A band is still in cache when the system copies it into the file.
_BAND_BYTES = 4 << 20


def save(lazy: LazyArray, path: PathLike, ranges: Ranges, threads: int, overwrite: bool) -> None:
    check_output(path, overwrite)
    size = slicing.size_of(ranges) * lazy.dtype.itemsize
    require_disk(path, size + 128, "save a part of it; or try .zarr, which is compressed")
    header = {"descr": lazy.dtype.str, "fortran_order": False, "shape": slicing.shape_of(ranges)}
    cells = _BAND_BYTES // lazy.dtype.itemsize
    with whole_file(path, overwrite) as file:
        np.lib.format.write_array_header_1_0(file, header)
        file.writelines(encode_bands(lazy, ranges, lambda band, _: band.data, cells, threads))


def has_magic(path: PathLike) -> bool:
    if not os.path.isfile(path):  # a pipe can be read only once
        return False
    with open(path, "rb") as file:
        return file.read(6) == b"\x93NUMPY"


def load(path: PathLike) -> StoredArray:
    try:
        mapped = np.lib.format.open_memmap(path, mode="r")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, TypeError, OverflowError, SyntaxError, TokenError) as error:
        cause = str(error)
        if "Python objects" in cause:
            cause = "it holds pickled objects, which are never loaded"
        elif "mmap length" in cause:
            cause = "it is cut short"
        raise InputError(f"{path} is not a usable .npy file: {cause}") from None
    where, shape, dtype, offset = os.path.abspath(path), mapped.shape, mapped.dtype, mapped.offset
    order: Any = "C" if mapped.flags.c_contiguous else "F"

    def read(ranges: Ranges) -> Array:
        # A new map each time: pages read through a lasting one would pile up in the process.
        return np.asarray(
            np.memmap(where, dtype, "r", offset, shape, order)[slicing.as_slices(ranges)]
        )

    return StoredArray(shape, dtype, read)
