"""Shuffling, against the plain loop in C: a random window, a hashed lookup, and new tiles."""

from functools import partial

import numpy as np
import pytest

from benchmarks.harness import COMPILED, OTHER, THREADS, Rival
from puzzlecore import tromino
from puzzlecore.tromino import Tiling

SWEEPS = 64
CORNERS = [np.s_[:-1, :-1], np.s_[:-1, 1:], np.s_[1:, :-1], np.s_[1:, 1:]]


def boxes_of(codes):
    boxes = np.zeros_like(codes[1:, 1:])
    for missing in range(4):
        boxes[codes[CORNERS[3 - missing]] == 3 * missing + 3] = 1 << missing  # at its elbow
    return boxes


def codes_of(boxes):
    codes = np.zeros(np.add(boxes.shape, 1), np.uint8)
    for missing, own in np.ndindex(4, 4):
        if own != missing:
            codes[CORNERS[own]][boxes == 1 << missing] = 4 * missing + own
    return codes


def is_shuffled(codes, start):
    return tromino.verify_codes(codes) and (codes == start).mean() < 0.15


@pytest.fixture(scope="module")
def table_loop(compiled):
    """Give the rival for a square. Neither its table nor converting its board is timed."""
    compiled("build_shuffle_table", result=None)

    def rival(tiling):
        start = tiling.codes[:]
        boxes = boxes_of(start)
        run = partial(compiled, "shuffle", boxes, len(boxes), SWEEPS * start.size, result=boxes)
        return Rival("C loop", COMPILED, run, lambda b: is_shuffled(codes_of(b), start), faster=2)

    return rival


@pytest.mark.parametrize("sides", [(96, 48), (1024, 64)], ids=str)
def test_shuffle(race, scaled, table_loop, sides):
    side = scaled(*sides)
    tiling = Tiling(side, (0, 0) if side % 3 else None)
    ours = partial(tiling.shuffle, SWEEPS, seed=1, threads=1)
    assert is_shuffled(ours().codes[:], tiling.codes[:])
    race(f"Shuffle {side}², {SWEEPS} sweeps", ours, [table_loop(tiling)], headline=side == 1024)


def test_threads(race, scaled):
    side = scaled(4096, 512)
    shuffle = partial(Tiling(side, (0, 0)).shuffle, 4, seed=1)
    alone = Rival("one thread", OTHER, partial(shuffle, threads=1))
    race(f"Shuffle {side}², 4 sweeps, all threads", partial(shuffle, threads=THREADS), [alone])


def test_tile_cells(race, scaled):
    side = scaled(2048, 64)
    tiling = Tiling(side, (0, 0))

    def by_sorting():
        places = np.argsort(tiling.ids.read(), axis=None, kind="stable")[1:]
        return np.stack(np.divmod(places, side), axis=1).reshape(-1, 3, 2)

    race(
        f"List the cells of the tiles of {side}²",
        tiling.tile_cells,
        [Rival("argsort", OTHER, by_sorting)],
    )
