"""A saved array, read a piece at a time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.slicing import Ranges
from puzzlecore._core.virtual_array import VirtualArray
from puzzlecore.errors import InputError

__all__ = ["StoredArray"]


@runtime_checkable
class Reader(Protocol):
    """Reads windows of one file, and raises once that is no longer the file that was opened."""

    path: str  # absolute
    version: object  # plain data that differs if the file does
    reopen: Callable[[str], "StoredArray"]  # the public function that opened it, for pickles

    def __call__(self, ranges: Ranges) -> Array: ...


def changed(path: str) -> InputError:
    return InputError(f"{path} has been changed or removed since it was opened: load it again")


@dataclass(frozen=True, eq=False)
class StoredArray(VirtualArray):
    """A .npy file or a Zarr store, opened by `load`. Slice it, or give it to a `verify` or to Dask.

    Reading raises `InputError` once the file has been replaced. A pickle holds the file's path,
    and none of its data.

    Attributes
    ----------
    shape : tuple of int
        The length of each axis.
    dtype : numpy.dtype
        The type of the values.
    chunks : tuple of int or None
        The shape of a store's chunks.
    content : dict
        What one of our stores says that it holds: the ``kind`` of array, its parameters, its
        whole ``shape``, and the ``window`` that was saved.
    """

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    _read: Callable[[Ranges], Array] = field(repr=False)
    chunks: tuple[int, ...] | None = None
    content: dict[str, Any] = field(default_factory=dict)

    def _fetch(self, window: tuple[slice, ...]) -> Array:
        ranges = slicing.resolve(window, self.shape)
        size = slicing.size_of(ranges) * self.dtype.itemsize
        require_memory(size, "this part of the stored array", "read a smaller slice")
        if not all(ranges):
            return np.empty(slicing.shape_of(ranges), self.dtype)
        values = self._read(tuple(axis if axis.step > 0 else axis[::-1] for axis in ranges))
        backwards = tuple(index for index, axis in enumerate(ranges) if axis.step < 0)
        return np.flip(values, backwards) if backwards else values

    def __reduce__(self) -> tuple[Any, ...]:
        if not isinstance(self._read, Reader):
            return StoredArray, (self.shape, self.dtype, self._read, self.chunks, self.content)
        return self._read.reopen, (self._read.path,), self._read.version

    def __setstate__(self, version: object) -> None:
        if isinstance(self._read, Reader) and self._read.version != version:
            raise changed(self._read.path)
