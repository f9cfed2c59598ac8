"""A saved array, read a piece at a time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from puzzlecore._arguments import Array
from puzzlecore._limits import require_memory

__all__ = ["StoredArray"]


@dataclass(frozen=True, eq=False)
class StoredArray:
    """A .npy file or a Zarr store, opened by `load`. Slice it, or give it to a `verify`.

    `chunks` is the shape of a store's chunks. `content` is what a store says that it holds: the
    ``kind`` of array, its parameters, its whole ``shape`` and the ``window`` that was saved.
    """

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    _read: Callable[[Any], Array] = field(repr=False)
    chunks: tuple[int, ...] | None = None
    content: dict[str, Any] = field(default_factory=dict)

    def __getitem__(self, key: Any) -> Array:
        return self._read(key)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        size = np.prod(self.shape, dtype=object) * self.dtype.itemsize
        require_memory(int(size), "the stored array", "read a slice of it")
        return np.asarray(self._read(...), dtype)
