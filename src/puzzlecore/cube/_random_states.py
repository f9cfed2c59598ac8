"""Deal out a cube's pieces at random, within the rules of docs/algorithms-cube.md."""

from __future__ import annotations

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocate, require_memory
from puzzlecore.cube import _pieces

_BAND_ORBITS = 1 << 15  # a few milliseconds of shuffling


def random_stickers(n: int, rng: np.random.Generator) -> Array:
    """Return (6, N, N) colours, uniform over the reachable cubes whose fixed centres are home."""
    what, advice = f"a random cube of order {n}", "use a smaller cube"
    require_memory(2 * 6 * n * n, what, advice)  # the stickers, and the cube that is made of them
    faces = allocate((6, n, n), np.dtype(np.uint8), what, advice)
    faces[:] = np.arange(6, dtype=np.uint8)[:, None, None]
    stickers = faces.reshape(-1)
    if n > 1:
        corner_order = rng.permutation(8)
        _deal(stickers, _pieces.corners(n), corner_order, rng)
    if n > 1 and n % 2:
        edge_order = rng.permutation(12)
        if _pieces.is_odd(edge_order.tolist()) != _pieces.is_odd(corner_order.tolist()):
            edge_order[:2] = edge_order[1::-1].copy()
        _deal(stickers, _pieces.edges(n), edge_order, rng)
    if n > 3:
        for orbit in _pieces.wings(n):
            stickers[orbit] = stickers[orbit[rng.permutation(24)]]
        _shuffle_centres(faces, rng)
    return faces


def _deal(stickers: Array, places: Array, order: Array, rng: np.random.Generator) -> None:
    """Put corners or edges in `order`, each turned at random but the last, which evens them out."""
    count, sides = places.shape
    turns = rng.integers(sides, size=(count,))
    turns[-1] = -turns[:-1].sum() % sides
    stickers[places] = stickers[places[order[:, None], (np.arange(sides) + turns[:, None]) % sides]]


def _shuffle_centres(faces: Array, rng: np.random.Generator) -> None:
    """Shuffle each orbit: a cell of a face's top left quarter, on every face spun every way."""
    n = faces.shape[1]
    quarters = [np.rot90(face, q)[1 : n // 2, 1 : (n + 1) // 2] for face in faces for q in range(4)]
    rows, cols = quarters[0].shape
    step = max(1, _BAND_ORBITS // cols)
    with progress.task("shuffling the centres", rows) as advance:
        for top in range(0, rows, step):
            bands = [quarter[top : top + step] for quarter in quarters]
            orbits = rng.permuted(np.stack(bands, axis=-1), axis=-1)
            for place, band in enumerate(bands):
                band[:] = orbits[..., place]
            advance(step)
