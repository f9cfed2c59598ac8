"""Seeded regions for the benchmarks and the tests. Each function returns an n x n bool mask.

Tileable by construction: planted, caves, packing. Tileable at every size tried: aztec, staircase.
Not guaranteed: holes, spaced, disc, rooms, maze (their area is a multiple of 3), and coasts.
"""

from functools import cache

import numpy as np
from PIL import Image

CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))
PERIOD = 120


def _trim(mask, rng):
    """Remove up to two cells, far from other gaps if possible, so that 3 divides the area."""
    n, tries = len(mask), 0
    extra = np.count_nonzero(mask) % 3
    while extra:
        r, c = rng.integers(2, n - 2, 2)
        tries += 1
        if mask[r - 2 : r + 3, c - 2 : c + 3].all() or (tries > 1000 and mask[r, c]):
            mask[r, c] = False
            extra -= 1
    return mask


def holes(n, density, seed=0):
    """Independent single-cell holes. Large or dense boards nearly always have an obstruction."""
    rng = np.random.default_rng(seed)
    return _trim(rng.random((n, n), np.float32) >= density, rng)


def spaced(n, density, seed=0):
    """Holes at least 3 apart and 2 from the edge: one each in random 5x5 plots. Density <= 0.04."""
    rng = np.random.default_rng(seed)
    plots = (n - 2) // 5
    r, c = np.nonzero(rng.random((plots, plots)) < 25 * density)
    mask = np.ones((n, n), bool)
    mask[2 + 5 * r + rng.integers(0, 3, r.size), 2 + 5 * c + rng.integers(0, 3, r.size)] = False
    return _trim(mask, rng)


def disc(n, seed=0):
    square = (2 * np.arange(n) - n + 1) ** 2
    return _trim(square[:, None] <= n * n - square, np.random.default_rng(seed))


def aztec(n):
    """The largest diamond that fits and whose order is 0 or 2 modulo 3."""
    order = n // 2 - (n // 2 % 3 == 1)
    reach = np.abs(2 * np.arange(n) - 2 * order + 1)
    return reach[:, None] <= 2 * order - reach


def staircase(n):
    """The largest staircase that fits and whose side is 0 or 2 modulo 3 (use n >= 6)."""
    mask = np.tri(n, dtype=bool)
    mask[n - (n % 3 == 1) :] = False
    return mask


def rooms(n, side=32, door=2, seed=0):
    """Rooms joined in a tree by doors: each door must pass exactly the right surplus modulo 3."""
    rng = np.random.default_rng(seed)
    k = n // side
    inside = (np.arange(n) % side != side - 1) & (np.arange(n) < k * side)
    mask = inside[:, None] & inside
    r, c = np.divmod(np.arange(1, k * k), k)
    up = (c == 0) | ((r > 0) & (rng.random(r.size) < 0.5))
    along = rng.integers(2, side - 2 - door, r.size)
    for step in range(door):
        mask[
            r * side + np.where(up, -1, along + step), c * side + np.where(up, along + step, -1)
        ] = True
    return _trim(mask, rng)


@cache
def _packings():
    """Every set of disjoint tiles in a 5x5 square, as (cells, tiles) bit sets sorted by cells."""
    shapes = np.array(
        [
            sum(1 << (5 * (r + y) + c + x) for k, (y, x) in enumerate(CORNERS) if k != missing)
            for r in range(4)
            for c in range(4)
            for missing in range(4)
        ]
    )
    cells, tiles = np.zeros(1, np.int64), np.zeros(1, np.uint64)
    for i, shape in enumerate(shapes):
        fits = cells & shape == 0
        cells = np.r_[cells, cells[fits] | shape]
        tiles = np.r_[tiles, tiles[fits] | np.uint64(1 << i)]
    order = np.argsort(cells, kind="stable")
    return shapes, cells[order], tiles[order]


@cache
def _torus(seed):
    """A shuffled tiling of a torus: [r, c, k] says that the 2x2 box at (r, c) lacks corner k."""
    rng = np.random.default_rng(seed)
    shapes, cells, tiles = _packings()
    boxes = np.zeros((PERIOD, PERIOD, 4), bool)
    boxes[::2, ::3, 3] = boxes[::2, 1::3, 0] = True
    k, bits = PERIOD // 5, np.arange(64, dtype=np.uint64)
    for _ in range(300):  # Retile 5x5 windows at random, each time on a shifted grid.
        boxes = np.roll(boxes, rng.integers(0, 5, 2), (0, 1))
        windows = boxes.reshape(k, 5, k, 5, 4).transpose(0, 2, 1, 3, 4)[:, :, :4, :4]
        covered = windows.reshape(-1, 64) @ shapes
        pick = rng.integers(cells.searchsorted(covered), cells.searchsorted(covered, "right"))
        windows[...] = (tiles[pick, None] >> bits & np.uint64(1)).reshape(windows.shape)
    return boxes


def _union(n, keep, seed):
    """The cells of those tiles of the repeated torus that fit in the square and are kept."""
    mask = np.zeros((n, n), bool)
    boxes, copies = _torus(seed), n // PERIOD + 1
    for k, (y, x) in enumerate(CORNERS):
        covers = boxes.any(2) & ~boxes[:, :, k]
        mask[y : y + n - 1, x : x + n - 1] |= (
            np.tile(covers, (copies, copies))[: n - 1, : n - 1] & keep
        )
    return mask


def planted(n, fraction, seed=0):
    """A random tiling with a ragged edge, less `fraction` of its tiles."""
    return _union(
        n, np.random.default_rng(seed).random((n - 1, n - 1), np.float32) >= fraction, seed
    )


def caves(n, scale=24, seed=0):
    """The tiles of a random tiling where smooth noise is high: chambers, necks and islands."""
    coarse = np.random.default_rng(seed).random((n // scale + 2,) * 2, np.float32)
    i, rest = np.divmod(np.arange(n - 1), scale)
    t = (rest / scale).astype(np.float32)
    rows = coarse[i] * (1 - t[:, None]) + coarse[i + 1] * t[:, None]
    return _union(n, rows[:, i] * (1 - t) + rows[:, i + 1] * t > 0.42, seed)


def packing(n, rounds=3, seed=0):
    """The union of tiles dropped at random without overlap. Its gaps are mostly single cells."""
    rng = np.random.default_rng(seed)
    mask = np.zeros((n, n), bool)
    for _ in range(rounds):
        for r, c in rng.permutation(CORNERS):
            h, w = (n - r) // 2, (n - c) // 2
            views = [mask[r + y :: 2, c + x :: 2][:h, :w] for y, x in CORNERS]
            missing = rng.integers(0, 8, (h, w), np.uint8)  # 4 to 7: skip this box
            fits = missing < 4
            for k, view in enumerate(views):
                fits &= ~view | (missing == k)
            for k, view in enumerate(views):
                view |= fits & (missing != k)
    return mask


def coasts(n, seed=0):
    """A map: the land where fractal noise is high, with peninsulas and islands of every size."""
    rng, height = np.random.default_rng(seed), np.zeros((1, 1), np.float32)
    while len(height) < n:
        side = min(n, max(4, 2 * len(height)))
        height = np.asarray(Image.fromarray(height).resize((side, side), Image.Resampling.BILINEAR))
        height = height + rng.standard_normal((side, side), np.float32) * np.float32(side**-0.8)
    step = max(1, n // 256)
    return height > np.median(height[::step, ::step])


def maze(n, width=3, loops=0, seed=0):
    """Corridors between walls one cell thick. Without `loops`, one way joins any two places."""
    rng, pitch = np.random.default_rng(seed), width + 1
    mask, rooms = np.zeros((n, n), bool), (n + 1) // pitch

    def join(one, other):
        (top, bottom), (left, right) = np.sort([one, other], axis=0).T * pitch
        mask[top : bottom + width, left : right + width] = True

    path = [(0, 0)]
    while path:
        r, c = path[-1]
        beside = (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)
        beside = [room for room in beside if min(room) >= 0 and max(room) < rooms]
        if unseen := [room for room in beside if not mask[room[0] * pitch, room[1] * pitch]]:
            path.append(unseen[rng.integers(len(unseen))])
            join(*path[-2:])
        else:
            path.pop()
    for r, c, down in rng.integers((rooms - 1, rooms - 1, 2), size=(loops, 3)):
        join((r, c), (r + down, c + 1 - down))
    mask.flat[np.flatnonzero(mask)[: np.count_nonzero(mask) % 3]] = False
    return mask
