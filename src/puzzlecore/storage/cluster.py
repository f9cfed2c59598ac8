"""Lazy arrays as Dask arrays."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges, Window, divide_up
from puzzlecore._core.words import spell
from puzzlecore._io.any_array import read_ranges
from puzzlecore.errors import InputError, TooLargeError
from puzzlecore.lazy import LazyArray
from puzzlecore.storage._chunks import Grid
from puzzlecore.storage._extra import require

if TYPE_CHECKING:
    import dask.array

__all__ = ["to_dask"]

MAX_CHUNKS = 2**16  # Dask's graphs get slow beyond this
_CHUNK_BYTES = 64 << 20
# A chunk of ours that has had to grow past this is computed only as far as it is used.
_LARGEST_COMPUTED = 1 << 30


def to_dask(
    lazy: LazyArray, chunks: Any = "auto", *, window: Window | None = None
) -> "dask.array.Array":
    """Make a Dask array whose chunks are computed where they are needed.

    Parameters
    ----------
    lazy : LazyArray
        Such as `Tiling.ids`.
    chunks : optional
        As in `dask.array.from_array`, but at most 65,536 of them. "auto" for every axis grows
        them to fit; if they are then too large for memory, slice the result before you use it.
    window : slice or tuple of slices, optional
        The part to take; by default, everything.

    Returns
    -------
    dask.array.Array
    """
    if not isinstance(lazy, LazyArray):
        raise TypeError(f"to_dask takes a lazy array such as Tiling.ids, not {type(lazy).__name__}")
    dask_array = require("dask.array")
    ranges = slicing.resolve(window, lazy.shape)
    sides = _per_axis(chunks, lazy.ndim)
    is_auto = all(isinstance(side, str) and side == "auto" for side in sides)
    source = _Window(lazy, ranges, defers=is_auto)
    if max(source.shape) >= 2**53:  # Dask does some of its arithmetic in floats
        raise TooLargeError(f"{spell(max(source.shape))} is too long for Dask: pass a window")
    if is_auto:
        chunks = Grid.of(source.shape, _CHUNK_BYTES // lazy.dtype.itemsize, MAX_CHUNKS).chunk
    elif (count := _chunk_count(sides, source)) > MAX_CHUNKS:
        raise InputError(
            f"chunks={chunks} makes {count} chunks, more than {MAX_CHUNKS}: "
            "use larger ones, or a window"
        )
    token = require("dask.base").tokenize(lazy._recipe(), lazy.shape, ranges, chunks)
    meta = lazy.read((slice(0),) * lazy.ndim)
    result: dask.array.Array = dask_array.from_array(
        source, chunks, name=f"puzzlecore-{token}", asarray=False, meta=meta
    )
    return result


def _per_axis(chunks: Any, ndim: int) -> list[Any]:
    """Spell out what Dask's ways to give `chunks` ask of each axis."""
    if isinstance(chunks, dict):
        return [chunks.get(axis) for axis in range(ndim)]
    if not isinstance(chunks, tuple | list | np.ndarray):
        return [chunks] * ndim
    sides = [tuple(side) if np.ndim(side) else side for side in chunks]
    if ndim == 1 and len(sides) > 1:  # the size of each chunk
        return [tuple(sides)]
    if len(sides) != ndim:
        raise InputError(f"chunks={chunks} must have an entry for each of the {ndim} axes")
    return sides


def _chunk_count(sides: list[Any], source: "_Window") -> int:
    """Count the chunks without listing them, as Dask would, however many there are."""
    limit = None  # of a chunk's bytes, where Dask is to choose some sides
    for axis, side in enumerate(sides):
        if side is None or side == -1:
            sides[axis] = source.shape[axis]
        elif isinstance(side, str) and side != "auto":
            sides[axis], limit = "auto", require("dask.utils").parse_bytes(side)
    chosen = require("dask.array.core").auto_chunks(sides, source.shape, limit, source.dtype)
    return math.prod(
        len(side) if isinstance(side, tuple) else divide_up(size, max(1, int(side)))
        for size, side in zip(source.shape, chosen, strict=True)
    )


class _Window:
    """A window of a lazy array that reads on one thread, since Dask brings its own.

    Dask fetches a whole chunk whenever two slices share it. So if `defers` is set, a huge part is
    handed out uncomputed.
    """

    defers = False  # old pickles lack it

    def __init__(self, lazy: LazyArray, ranges: Ranges, defers: bool) -> None:
        self.lazy, self.ranges, self.defers = lazy, ranges, defers
        self.shape, self.dtype, self.ndim = slicing.shape_of(ranges), lazy.dtype, lazy.ndim

    def __getitem__(self, key: Any) -> Any:
        part, dropping = slicing.split_key(key, self.shape)
        ranges = slicing.within(self.ranges, part)
        is_huge = slicing.size_of(ranges) * self.dtype.itemsize > _LARGEST_COMPUTED
        if self.defers and is_huge and 0 not in dropping:
            return _HugeChunk(self.lazy, ranges, defers=True)
        return read_ranges(self.lazy, ranges)[dropping]


class _HugeChunk(_Window, NDArrayOperatorsMixin):
    """Stands in for an array: indexing computes only what is picked, and all else the whole."""

    def __getitem__(self, key: Any) -> Any:
        # Dask also indexes with None and with lists. Take the slices first, and then those.
        parts = key if isinstance(key, tuple) else (key,)
        if all(isinstance(part, slice | int) for part in parts):
            return super().__getitem__(key)
        first = tuple(_hull(part) for part in parts if part is not None)
        return np.asarray(super().__getitem__(first))[tuple(map(_within_hull, parts))]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.asarray(read_ranges(self.lazy, self.ranges), dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        arrays = (np.asarray(x) if isinstance(x, _HugeChunk) else x for x in inputs)
        return getattr(ufunc, method)(*arrays, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not callable(getattr(np.ndarray, name, None)):
            raise AttributeError(name)
        return lambda *arguments, **options: getattr(np.asarray(self), name)(*arguments, **options)


def _hull(part: Any) -> slice:
    """Return the least slice that holds an index, or a list of them."""
    return part if isinstance(part, slice) else slice(int(np.min(part)), int(np.max(part)) + 1)


def _within_hull(part: Any) -> Any:
    if part is None:
        return None
    return slice(None) if isinstance(part, slice) else np.asarray(part) - np.min(part)
