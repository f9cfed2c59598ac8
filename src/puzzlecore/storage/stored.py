"""A saved array, read a piece at a time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.slicing import Ranges

__all__ = ["StoredArray"]


@dataclass(frozen=True, eq=False)
class StoredArray:
    """A .npy file or a Zarr store, opened by `load`. Slice it, or give it to a `verify`.

    `chunks` is the shape of a store's chunks. `content` is what a store says that it holds: the
    ``kind`` of array, its parameters, its whole ``shape`` and the ``window`` that was saved.
    """

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    _read: Callable[[Ranges], Array] = field(repr=False)
    chunks: tuple[int, ...] | None = None
    content: dict[str, Any] = field(default_factory=dict)

    def __getitem__(self, key: Any) -> Any:
        window, squeeze = slicing.split_key(key, self.shape)
        ranges = slicing.resolve(window, self.shape)
        size = slicing.size_of(ranges) * self.dtype.itemsize
        require_memory(size, "this part of the stored array", "read a smaller slice")
        return self._read(ranges)[squeeze]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self[...], dtype, copy=copy)
