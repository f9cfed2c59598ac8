"""Cases for trominoes: each is a call of the kernels, and one of the reference."""

import random

import numpy as np

import puzzlecore.tromino
from puzzlecore._comparisons.cases import Case, named

tromino = named(puzzlecore.tromino)


def _square(rng: random.Random) -> Case:
    side = 2 ** rng.randint(0, 8)
    return _board(side, (rng.randrange(side), rng.randrange(side)))


def _rectangle(rng: random.Random) -> Case:
    rows, cols = (rng.randint(1, rng.choice((7, 30, 120))) for _ in range(2))
    # Mostly a hole where the area calls for one, but refusals must agree as well.
    with_hole = (rows * cols % 3 == 1) != (rng.random() < 0.1)
    hole = (rng.randrange(rows), rng.randrange(cols)) if with_hole else None
    return _board((rows, cols), hole)


def _board(size: int | tuple[int, int], hole: tuple[int, int] | None) -> Case:
    return Case(tromino.tile(size, hole), tromino.reference.tile(size, hole))


def _board_verdict(rng: random.Random) -> Case:
    """A board with its labels reused, which may or may not make tiles run together."""
    shape, labels = (6 * rng.randint(1, 3), rng.randint(2, 140)), rng.randint(2, 400)
    board = tromino.tile(shape) % labels
    return Case(tromino.verify(board).valid, tromino.reference.verify(board.tolist()))


def _region_verdict(rng: random.Random) -> Case:
    """A board less some of its tiles, against the region of a board less those or others."""
    board = tromino.tile((6 * rng.randint(1, 3), rng.randint(2, 70)))
    step = rng.randint(2, 9)
    labels = board * (board % step > 0)
    mask = board % rng.choice((step, step, step + 1)) > 0
    return Case(
        tromino.verify(labels, region=mask, hole_label=0).valid,
        tromino.reference.verify(labels.tolist(), mask.tolist()),
    )


def _region(rng: random.Random) -> Case:
    """The two searches may find different tilings, so each has its own verified."""
    mask = _mask(rng)
    return Case(
        tromino.verify(tromino.Region(mask).tile(), region=mask).valid,
        tromino.reference.verify(tromino.reference.tile_region(mask), mask),
    )


def _count(rng: random.Random) -> Case:
    mask = _mask(rng)
    return Case(tromino.Region(mask).count(), tromino.reference.count(mask))


def _thin_count(rng: random.Random) -> Case:
    """A diagonal band, whose bounding box is too wide for the transfer matrix."""
    rows, width = 3 * rng.randint(9, 12), rng.randint(3, 6)
    mask = [[int(0 <= col - row < width) for col in range(rows + width)] for row in range(rows)]
    return Case(tromino.Region(mask).count(), tromino.reference.count(mask))


def _cover(rng: random.Random) -> Case:
    rows, cols = rng.randint(1, 10), rng.randint(1, 7)
    mask = [[int(rng.random() < 0.75) for _ in range(cols)] for _ in range(rows)]
    return Case(tromino.Region(mask).cover().cells_left, tromino.reference.fewest_left(mask))


def _listing(rng: random.Random) -> Case:
    """The two lists have different orders and picks, so their lengths are compared."""
    mask, distinct = _mask(rng, most_rows=6), rng.random() < 0.5
    return Case(
        named(len)(named(list)(tromino.Region(mask).tilings(distinct=distinct))),
        named(len)(tromino.reference.tilings(mask, distinct=distinct)),
    )


def _distinct_count(rng: random.Random) -> Case:
    half, step = _mask(rng, most_rows=3), rng.choice((1, -1))  # for a mirror, or a half turn
    mask = half + [row[::step] for row in reversed(half)]
    return Case(
        tromino.Region(mask).count(distinct=True),
        named(len)(tromino.reference.tilings(mask, distinct=True)),
    )


def _mask(rng: random.Random, most_rows: int = 12) -> list[list[int]]:
    """Make a small region whose area is a multiple of 3."""
    rows, cols = rng.randint(2, most_rows), rng.randint(2, 7)
    area = rows * cols // 3 * 3 - 3 * rng.randint(0, rows * cols // 24)
    cells = set(rng.sample(range(rows * cols), area))
    return [[int(row * cols + col in cells) for col in range(cols)] for row in range(rows)]


def _shuffle(rng: random.Random) -> Case:
    start = tromino.Tiling((6 * rng.randint(1, 2), rng.randint(2, 14)))
    sweeps, seed = rng.randint(1, 4), rng.randrange(1000)
    key = int(np.random.default_rng(seed).integers(2**63))
    return Case(
        start.shuffle(sweeps, seed=seed).codes.read(),
        tromino.reference.shuffle(start.codes.read().tolist(), sweeps, key),
    )


MAKERS = (
    _square,
    _rectangle,
    _board_verdict,
    _region_verdict,
    _region,
    _count,
    _listing,
    _distinct_count,
    _thin_count,
    _cover,
    _shuffle,
)
LARGE = _board(1024, (3, 5))
