"""Solve a cube of any order that is a few wide or slice turns from solved.

Neighbouring layers that no turn has parted act as one. So the general engine searches a miniature,
whose layers are the bands that the stickers show.
"""

from functools import lru_cache

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube import _targets
from puzzlecore.cube._solvers.general.moves import MoveSet, named_blocks
from puzzlecore.cube._solvers.general.search import Search
from puzzlecore.cube._solvers.large.rewriting import fewest_layers

_SMALL, _SMALL_TURNS, _LARGE_TURNS = 5, 5, 3  # the turns that are tried, up to an order and beyond
# A turn cuts the cube in two planes at most. A miniature also has their mirror images.
_MOST_BANDS = 4 * _LARGE_TURNS + 1
_MEMORY = 8 << 20


def near_solution(faces: Array) -> Array | None:
    """Return packed turns for a reachable (6, N, N) cube, if it is near: the fewest layers."""
    n = faces.shape[1]
    cuts = np.arange(n + 1) if n <= _SMALL else _cuts(faces)
    bands = len(cuts) - 1
    if bands == 1:
        return np.empty(0, np.uint32)
    if bands > _MOST_BANDS:
        return None
    miniature = faces[:, cuts[:-1]][:, :, cuts[:-1]]
    most = _SMALL_TURNS if bands <= _SMALL else _LARGE_TURNS
    # Each of a turn's two cuts parts a ring of stickers from their neighbours.
    seams = sum(np.count_nonzero(np.diff(miniature, axis=axis)) for axis in (1, 2))
    if seams > most * 2 * 4 * bands:
        return None

    search, best = _search(bands), None
    for length in range(most + 1):
        if best is not None and len(best) <= length:
            break
        for path in search.paths(miniature.reshape(-1), [length], threads=1):
            axis, first, last, quarters = search.moves.turns[path].T
            turns = np.column_stack([axis, cuts[first], cuts[last + 1] - 1, quarters])
            if len(singles := fewest_layers(turns, n)) < (np.inf if best is None else len(best)):
                best = singles
    return best


def _cuts(faces: Array) -> Array:
    """Return the planes, from 0 to N, at which any face changes colour, and their mirror images."""
    is_cut = (faces[:, 1:] != faces[:, :-1]).any(axis=(0, 2))
    is_cut |= (faces[:, :, 1:] != faces[:, :, :-1]).any(axis=(0, 1))
    return np.flatnonzero(np.concatenate([[True], is_cut | is_cut[::-1], [True]]))


@lru_cache(maxsize=4)
def _search(n: int) -> Search:
    """Turn every block that leaves the DBL corner still, so that only one hold is searched."""
    spans = [(first, last) for first in range(n - 1) for last in range(first, n - 1)]
    return Search(_targets.solved(n), MoveSet(named_blocks(spans, n), n, "stm"), _MEMORY)
