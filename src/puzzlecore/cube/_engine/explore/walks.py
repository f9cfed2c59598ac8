"""Choose the moves of random walks, and record the states along them."""

from __future__ import annotations

from functools import partial

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.threads import run_all
from puzzlecore.cube._engine.batch.gathers import Gatherer
from puzzlecore.cube._engine.explore.successors import follow
from puzzlecore.cube._engine.single import tables

_DRAWN_AT_ONCE = 8 << 20  # moves, for Ctrl-C's sake. Seeded walks depend on it
_CACHED_BYTES = 1 << 17  # of states that are turned again and again
_STEPS_AT_ONCE = 64  # of those: a few milliseconds of work
_WEIGHTS = 1 << 10  # so that a sum of products over 2^32 stickers is exact in a float


def draw_freely(moves: Array, choices: int, random: np.random.Generator) -> None:
    """Fill `moves` with uniformly random ones."""
    for start in range(0, moves.size, _DRAWN_AT_ONCE):
        piece = moves.reshape(-1)[start : start + _DRAWN_AT_ONCE]
        piece[:] = random.integers(choices, size=len(piece), dtype=moves.dtype)


def draw_onward(moves: Array, may_follow: Array, random: np.random.Generator) -> None:
    """Fill each row of `moves`, choosing uniformly among those that may follow the one before."""
    allowed = np.vstack([may_follow, np.ones(len(may_follow), bool)])  # any move may come first
    successors = np.argsort(~allowed, axis=1, kind="stable").astype(np.uint32)
    counts = allowed.sum(axis=1, dtype=np.uint32)
    depth, last = moves.shape[1], 0
    for start in range(0, moves.size, _DRAWN_AT_ONCE):
        piece = moves.reshape(-1)[start : start + _DRAWN_AT_ONCE]
        draws = random.integers(1 << 32, size=len(piece), dtype=np.uint32)
        follow(draws, successors, counts, depth, start % depth, last)
        piece[:], last = draws, int(draws[-1])


def onward_pairs(gathers: Array) -> Array:
    """Say for each move a, and each b, whether a and then b differs from every move and from none.

    Composing every pair would be slow for a large table. So a table t gets a fingerprint, the sum
    of ``x[t[i]] * y[i]`` for random weights, which for all the pairs is one product of matrices.
    Only pairs with the fingerprint of a move are then composed.
    """
    count, size = gathers.shape
    needed = 24 * gathers.size + 48 * count**2  # two arrays of weights; a few of fingerprints
    require_memory(needed, f"comparing every two of {count} moves", "list fewer moves")
    x, y = np.random.default_rng(0).integers(_WEIGHTS, size=(2, size)).astype(float)
    firsts, seconds = x[gathers], np.array([y[tables.inverse(table)] for table in gathers])
    suspects = np.isin(firsts @ seconds.T, [*(firsts @ y), x @ y])
    short = {table.tobytes() for table in (*gathers, np.arange(size, dtype=gathers.dtype))}
    is_onward = np.ones((count, count), bool)
    for a, b in np.argwhere(suspects).tolist():
        is_onward[a, b] = gathers[a][gathers[b]].tobytes() not in short
    return is_onward


def trace(gatherer: Gatherer, moves: Array, out: Array, threads: int) -> None:
    """Given the first state of each walk in ``out[:, 0]``, write the one after each move."""
    count, depth = moves.shape
    rows = max(1, _CACHED_BYTES // out.shape[2])

    def trace_piece(steps: range, first: int) -> None:
        walks, states = out[first : first + rows], out[first : first + rows, steps.start].copy()
        for step in steps:
            gatherer.apply(states, moves[first : first + rows, step : step + 1], states, False)
            walks[:, step + 1] = states

    for start in range(0, depth if count else 0, _STEPS_AT_ONCE):
        steps = range(start, min(depth, start + _STEPS_AT_ONCE))
        run_all(partial(trace_piece, steps), range(0, count, rows), threads)
