"""Arithmetic on windows, in Python integers: an axis may be longer than `len` can say."""

import math
from collections.abc import Iterator
from typing import Any, TypeAlias

from puzzlecore._core.arguments import integer, spell
from puzzlecore.errors import InputError

Window: TypeAlias = slice | tuple[slice, ...]
Ranges: TypeAlias = tuple[range, ...]  # a window resolved against a shape: its indices per axis


def resolve(window: Window | None, shape: tuple[int, ...]) -> Ranges:
    """Clip a window to `shape` as NumPy would."""
    if window is None:
        return tuple(map(range, shape))
    slices = window if isinstance(window, tuple) else (window,)
    if len(slices) > len(shape):
        raise IndexError(f"{len(slices)} indices are too many for shape {shape}")
    slices += (slice(None),) * (len(shape) - len(slices))
    return tuple(map(_indices, slices, shape))


def resolve_solid(window: Window | None, shape: tuple[int, ...], purpose: str) -> Ranges:
    """Resolve a window that must hold at least one cell and skip none."""
    ranges = resolve(window, shape)
    if any(axis.step != 1 for axis in ranges):
        raise InputError(f"a window to {purpose} cannot have a step")
    if not all(ranges):
        raise InputError(f"the window holds no cells of shape {shape}: nothing to {purpose}")
    return ranges


def split_key(key: Any, shape: tuple[int, ...]) -> tuple[tuple[slice, ...], tuple[Any, ...]]:
    """Turn a NumPy-style index into a window, and the index that drops its integer axes."""
    keys = list(key) if isinstance(key, tuple) else [key]
    rest = next((axis for axis, part in enumerate(keys) if part is Ellipsis), len(keys))
    keys[rest : rest + 1] = [slice(None)] * (len(shape) - len(keys) + (rest < len(keys)))
    if len(keys) > len(shape):
        raise IndexError(f"{len(keys)} indices are too many for shape {shape}")
    window = tuple(map(_as_slice, keys, shape))
    return window, tuple(slice(None) if isinstance(part, slice) else 0 for part in keys)


def _as_slice(part: object, size: int) -> slice:
    if isinstance(part, slice):
        return part
    index = integer(part, "an index")
    if not -size <= index < size:
        raise IndexError(f"index {spell(index)} is out of range for an axis of {spell(size)}")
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


def length(axis: range) -> int:
    return max(0, -((axis.start - axis.stop) // axis.step))


def shape_of(ranges: Ranges) -> tuple[int, ...]:
    return tuple(map(length, ranges))


def size_of(ranges: Ranges) -> int:
    return math.prod(map(length, ranges))


def as_slices(ranges: Ranges) -> tuple[slice, ...]:
    """Return the window that `resolve` turns into `ranges`."""
    # A descending range that includes 0 stops below it, where a slice would wrap round.
    return tuple(
        slice(a.start, a.stop if a.stop >= 0 else None, a.step) if a else slice(0) for a in ranges
    )


def within(ranges: Ranges, part: tuple[slice, ...]) -> Ranges:
    """Return the indices that `part` of the window `ranges` stands for."""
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
    """Cut `shape` into runs of at most `cells`: whole rows, or parts of a longer one."""
    block: list[int] = []
    for size in reversed(shape):
        block.insert(0, max(1, min(size, cells)))
        cells //= block[0]
    return blocks(shape, tuple(block))
