"""Work out the shuffles that carry out each table of a batch. gathers.h explains and runs them.

A vector's *sources* are the places from which its bytes come. A byte that needs no shuffle has the
size of the state instead, which no window reaches.
"""

from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array

_NOTHING = 0x80  # as a shuffle control
_CACHE_LINE = 64


class Shuffles(NamedTuple):
    windows: Array  # [table][vector][depth]
    controls: Array  # a vector for each window


class Patches(NamedTuple):
    targets: Array  # [table][vector]: where each lies in the state, the deepest first
    depths: Array  # [vector], and then -1
    windows: Array  # [table][sum of the depths]
    controls: Array  # a vector for each window


def shuffles(tables: Array, width: int, reach: int, same_windows: bool) -> Shuffles:
    """Build each vector of `width` bytes afresh, from windows of `reach` bytes.

    Every vector gets the same depth. With `same_windows` it gets those that cover the whole state.
    """
    count, size = tables.shape
    padded = np.pad(tables, [(0, 0), (0, -size % width)], constant_values=size)
    sources = padded.reshape(count, -1, width)
    covered = np.broadcast_to(tables[:, None], (*sources.shape[:2], size))
    windows, _ = _cover(covered if same_windows else sources, size, reach)
    return Shuffles(windows, _controls(sources[:, :, None], windows, reach))


def patches(tables: Array, width: int, reach: int) -> Patches:
    """Start each vector as a copy, and shuffle in only the stickers that move."""
    size = tables.shape[1]
    # The last vector overlaps the one before it, so that it ends with the state.
    offsets = np.minimum(np.arange(0, size, width), size - width).astype(np.uint32)
    places = offsets[:, None] + np.arange(width)
    sources = np.where(tables[:, places] == places, np.uint32(size), tables[:, places])
    windows, needed = _cover(sources, size, reach)

    deepest_first = np.argsort(-needed)
    depths = np.take_along_axis(needed, deepest_first, 1).max(0)
    depths[0] = max(1, depths[0])  # so that no array is empty, even if nothing moves
    rank, layer = np.nonzero(np.arange(windows.shape[2]) < depths[:, None])
    table, vector = np.arange(len(tables))[:, None], deepest_first[:, rank]
    used = np.ascontiguousarray(windows[table, vector, layer])
    return Patches(
        np.ascontiguousarray(offsets[deepest_first]),
        np.append(depths, -1).astype(np.int32),
        used,
        _controls(sources[table, vector], used, reach),
    )


def _cover(sources: Array, size: int, reach: int) -> tuple[Array, Array]:
    """Choose the fewest windows that hold each vector's sources, and count them.

    A vector that needs fewer than another is padded with the last window of the state.
    """
    windows: list[Array] = []
    needed = np.zeros(sources.shape[:2], np.int32)
    while not windows or (sources < size).any():
        lowest = sources.min(2)
        needed += lowest < size
        windows.append(np.minimum(lowest, size - reach))
        sources = np.where(sources < windows[-1][..., None] + reach, size, sources)
    return np.ascontiguousarray(np.stack(windows, 2), np.uint32), needed


def _controls(sources: Array, windows: Array, reach: int) -> Array:
    """Say where in each window each source is. No vector straddles two cache lines."""
    size = windows.size * sources.shape[-1]
    memory = np.empty(size + _CACHE_LINE, np.uint8)
    controls = memory[-memory.ctypes.data % _CACHE_LINE :][:size].reshape(*windows.shape, -1)
    for out, wanted, starts in zip(controls, sources, windows, strict=True):
        within = wanted - starts[..., None]  # unsigned, so what lies before a window is far beyond
        out[:] = np.where(within < reach, within, _NOTHING)
    return controls
