"""What makes an array that is not in memory, computed or stored, behave like NumPy's."""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from types import EllipsisType
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocate
from puzzlecore._core.slicing import Key
from puzzlecore.errors import InputError

# Values are fetched this many at a time: few for iteration, so that the first comes promptly.
_ITERATED_CELLS = 1 << 16
_COMPARED_CELLS = 1 << 22


class VirtualArray(ABC):
    """A read-only array whose values are fetched a window at a time."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    @abstractmethod
    def _fetch(self, window: tuple[slice, ...]) -> Array:
        """Return the values in a window that has a slice for each axis, as a new array."""

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The number of cells, which may be past 2**64."""
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        """The memory that the whole array would take."""
        return self.size * self.dtype.itemsize

    @overload
    def __getitem__(
        self, key: slice | EllipsisType | tuple[slice, ...] | tuple[SupportsIndex, slice]
    ) -> Array: ...
    @overload
    def __getitem__(self, key: tuple[slice, SupportsIndex]) -> Array: ...
    @overload
    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex]) -> np.number[Any]: ...
    @overload
    def __getitem__(self, key: Key) -> Array | np.number[Any]: ...
    def __getitem__(self, key: Key) -> Array | np.number[Any]:
        window, dropping = slicing.split_key(key, self.shape)
        return self._fetch(window)[dropping]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise InputError("this array has no memory to share: it can only be copied")
        return np.asarray(self[...], dtype)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("an array without axes has no length")
        return self.shape[0]

    def __bool__(self) -> bool:
        return True  # otherwise Python would ask len(), which stops at 2**63 - 1

    def __iter__(self) -> Iterator[Array | np.number[Any]]:
        step = max(1, _ITERATED_CELLS // max(1, math.prod(self.shape[1:])))
        for start in range(0, self.shape[0], step):
            yield from self[start : start + step]

    def __contains__(self, value: object) -> bool:
        return any(
            (self[part] == value).any() for part in slicing.bands(self.shape, _ITERATED_CELLS)
        )

    # As in NumPy, comparisons are cell by cell. Unlike there, the array stays usable as a key.

    def __hash__(self) -> int:
        return object.__hash__(self)

    def __eq__(self, other: object) -> NDArray[np.bool_]:  # type: ignore[override]
        return self._compare(operator.eq, other)

    def __ne__(self, other: object) -> NDArray[np.bool_]:  # type: ignore[override]
        return self._compare(operator.ne, other)

    def __lt__(self, other: object) -> NDArray[np.bool_]:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> NDArray[np.bool_]:
        return self._compare(operator.le, other)

    def __gt__(self, other: object) -> NDArray[np.bool_]:
        return self._compare(operator.gt, other)

    def __ge__(self, other: object) -> NDArray[np.bool_]:
        return self._compare(operator.ge, other)

    def _compare(self, compare: Callable[[Any, Any], Any], other: Any) -> NDArray[np.bool_]:
        """Compare a band at a time, so that only the answer has to fit in memory."""
        # A Dask array compares itself with this one, lazily.
        if not self._may_equal(other) or hasattr(other, "__dask_graph__"):
            return NotImplemented  # type: ignore[no-any-return]
        is_number = isinstance(other, int | float | complex)  # which NumPy compares exactly
        if not (is_number or isinstance(other, VirtualArray)):
            other = np.asarray(other)
        try:
            shape = _broadcast(self.shape, () if is_number else other.shape)
        except ValueError:
            raise InputError(f"cannot compare shape {self.shape} with {other.shape}") from None
        result = allocate(shape, np.dtype(bool), "this comparison", "compare a window")
        left, right = _spread(self, shape), other if is_number else _spread(other, shape)
        for part in slicing.bands(shape, _COMPARED_CELLS):
            result[part] = compare(left[part], right if is_number else right[part])
        return result

    def _may_equal(self, other: object) -> bool:
        """Whether `other` holds values. ``array == None`` stays a plain False, at any size."""
        if isinstance(other, str | bytes):
            return self.dtype.kind in "SU"
        return isinstance(other, int | float | complex | list | tuple | range) or hasattr(
            other, "__array__"
        )


def _broadcast(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...]:
    """Do as `np.broadcast_shapes`, which refuses shapes of 2**63 cells or more."""
    axes = max(len(first), len(second))
    padded = ((1,) * (axes - len(shape)) + shape for shape in (first, second))
    sides = [set(pair) - {1} or {1} for pair in zip(*padded, strict=True)]
    return tuple(side for (side,) in sides)  # raises ValueError where two sides differ


def _spread(array: VirtualArray | Array, shape: tuple[int, ...]) -> VirtualArray | Array:
    return array if array.shape == shape else np.broadcast_to(array, shape)
