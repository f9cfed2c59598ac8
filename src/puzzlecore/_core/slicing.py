"""Arithmetic on the parts of an array that slices select.

A *window* is what a user writes: a slice, or a tuple of slices. Resolved against a shape it
becomes *ranges*, the indices that it selects along each axis. Everything is in Python integers,
and avoids `len`, because an axis may be longer than 2**63.
"""

import math
from collections.abc import Iterator
from types import EllipsisType
from typing import SupportsIndex, TypeAlias

from puzzlecore._core.arguments import integer
from puzzlecore._core.words import spell
from puzzlecore.errors import InputError, OutOfRangeError

Window: TypeAlias = slice | tuple[slice, ...]
Ranges: TypeAlias = tuple[range, ...]
_KeyPart: TypeAlias = SupportsIndex | slice | EllipsisType
Key: TypeAlias = _KeyPart | tuple[_KeyPart, ...]  # what may stand in square brackets

_WHOLE_AXIS = slice(None)


def resolve(window: Window | None, shape: tuple[int, ...]) -> Ranges:
    """Clip a window to `shape` as NumPy would. None stands for everything."""
    if window is None:
        return tuple(map(range, shape))
    slices = window if isinstance(window, tuple) else (window,)
    _require_axes(len(slices), shape)
    slices += (_WHOLE_AXIS,) * (len(shape) - len(slices))
    return tuple(map(_indices, slices, shape))


def resolve_solid(window: Window | None, shape: tuple[int, ...], purpose: str) -> Ranges:
    """Resolve a window that must hold at least one cell and skip none. `purpose` is a verb."""
    ranges = resolve(window, shape)
    if any(axis.step != 1 for axis in ranges):
        raise InputError(f"a window to {purpose} cannot have a step")
    if not all(ranges):
        raise InputError(f"the window holds no cells of shape {shape}: nothing to {purpose}")
    return ranges


def split_key(
    key: Key, shape: tuple[int, ...]
) -> tuple[tuple[slice, ...], tuple[slice | int, ...]]:
    """Part ``array[key]`` into reading a window, and indexing what was read.

    An integer is read as a slice of one cell, whose axis the second index then drops.

    >>> split_key((..., -1), (4, 5))
    ((slice(None, None, None), slice(4, 5, None)), (slice(None, None, None), 0))
    """
    parts = _one_part_per_axis(key, shape)
    window = tuple(map(_as_slice, parts, shape))
    return window, tuple(_WHOLE_AXIS if isinstance(part, slice) else 0 for part in parts)


def _one_part_per_axis(key: Key, shape: tuple[int, ...]) -> list[object]:
    """Fill in the axes that a key leaves out: at its ``...``, or else at its end."""
    parts: list[object] = list(key) if isinstance(key, tuple) else [key]
    gap = next((axis for axis, part in enumerate(parts) if part is Ellipsis), len(parts))
    before, after = parts[:gap], parts[gap + 1 :]
    given = len(before) + len(after)
    _require_axes(given, shape)
    return [*before, *[_WHOLE_AXIS] * (len(shape) - given), *after]


def _require_axes(count: int, shape: tuple[int, ...]) -> None:
    if count > len(shape):
        raise OutOfRangeError(f"{count} indices are too many for shape {shape}")


def _as_slice(part: object, size: int) -> slice:
    if isinstance(part, slice):
        return part
    index = integer(part, "an index")
    if not -size <= index < size:
        raise OutOfRangeError(f"index {spell(index)} is out of range for an axis of {spell(size)}")
    return slice(index % size, index % size + 1)


def _indices(part: object, size: int) -> range:
    if not isinstance(part, slice):
        raise TypeError(f"a window is a slice or a tuple of slices, not {type(part).__name__}")
    for bound in part.start, part.stop, part.step:
        if bound is not None:
            integer(bound, "a slice bound")
    if part.step == 0:
        raise InputError("a slice step cannot be zero")
    return range(size)[part]


def divide_up(total: int, part: int) -> int:
    """Divide, and round up."""
    return -(-total // part)


def length(axis: range) -> int:
    """Return ``len(axis)``, however long it is."""
    return max(0, divide_up(axis.stop - axis.start, axis.step))


def shape_of(ranges: Ranges) -> tuple[int, ...]:
    return tuple(map(length, ranges))


def size_of(ranges: Ranges) -> int:
    return math.prod(map(length, ranges))


def as_slices(ranges: Ranges) -> tuple[slice, ...]:
    """Return the window that `resolve` turns into `ranges`."""
    return tuple(map(_slice_of, ranges))


def _slice_of(axis: range) -> slice:
    if not axis:
        return slice(0)
    # A range that runs down to 0 stops below it, but a negative stop would count from the end.
    return slice(axis.start, axis.stop if axis.stop >= 0 else None, axis.step)


def within(ranges: Ranges, part: tuple[slice, ...]) -> Ranges:
    """Take a part of a window, and return the indices that it has in the whole array."""
    return tuple(axis[piece] for axis, piece in zip(ranges, part, strict=True))


def blocks(shape: tuple[int, ...], block: tuple[int, ...]) -> Iterator[tuple[slice, ...]]:
    """Cut `shape` into blocks, in reading order. Those at the far edges may be smaller."""
    if not shape:
        yield ()
        return
    for start in range(0, shape[0], block[0]):
        part = slice(start, min(start + block[0], shape[0]))
        for rest in blocks(shape[1:], block[1:]):
            yield (part, *rest)


def bands(shape: tuple[int, ...], cells: int) -> Iterator[tuple[slice, ...]]:
    """Cut `shape` into blocks of at most `cells` that are each contiguous in C order.

    A band is as many whole rows as fit or, if not even one does, a part of a row.
    """
    block: list[int] = []
    for size in reversed(shape):  # the last axis takes all that it can, and so on outward
        side = max(1, min(size, cells))
        block.insert(0, side)
        cells //= side
    return blocks(shape, tuple(block))
