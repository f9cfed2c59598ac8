"""Draw a tiling of a narrow region uniformly, by stochastic traceback through the counts."""

from __future__ import annotations  # naming np.random in a signature would import it

import math

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._grids.shapes import Cell, board_name
from puzzlecore.errors import TooLargeError
from puzzlecore.tromino._search.count.narrow import (
    MAX_WIDTH,
    Narrow,
    check_width,
)
from puzzlecore.tromino._search.count.transfer import FLOOR, weigh_steps

MAX_SAMPLED_CELLS = 2**22  # the traceback is in Python
_QUICK_CELLS, _QUICK_WORK = 2**19, 2**28

# The step of boxes.h, backwards. A key is the three bits after a box: 1 bottom left, 2 bottom
# right, 4 top right. Each predecessor is the bits before, in which 2 is the top left, and the
# corner that the box's tile misses, or None for no tile. The first table is for a box whose bottom
# right cell is outside the region.
_PREDECESSORS: tuple[dict[int, list[tuple[int, int | None]]], ...] = (
    {2: [(2, None)], 3: [(3, None)], 6: [(6, None)], 7: [(7, None), (0, 3)]},
    {
        0: [(2, None)],
        1: [(3, None)],
        3: [(0, 1)],
        4: [(6, None)],
        5: [(7, None), (0, 3)],
        6: [(0, 2)],
        7: [(1, 2), (2, 0), (4, 1)],
    },
)
# What each code becomes on the transposed board, where corners 1 and 2 change places.
_TRANSPOSED_CODES = np.array([0, 2, 1, 3, 8, 10, 9, 11, 4, 6, 5, 7, 12, 14, 13, 15], np.uint8)


def is_quick(shape: Cell) -> bool:
    """Whether a bounding box can be sampled in some seconds at most, and in little memory."""
    cells = math.prod(shape)
    return min(shape) <= MAX_WIDTH and cells <= _QUICK_CELLS and cells << min(shape) <= _QUICK_WORK


def check_samplable(shape: Cell) -> None:
    check_width(shape, "sampled")
    if math.prod(shape) > MAX_SAMPLED_CELLS:
        raise TooLargeError(
            f"the region spans {board_name(shape)}, and sampling stops at {MAX_SAMPLED_CELLS} "
            "cells: use `tile(seed=...)`, which is only close to uniform"
        )
    advice = "use `tile(seed=...)`, which is only close to uniform"
    require_memory(sum(shape) * (16 << min(shape)), f"sampling {board_name(shape)} cells", advice)


def sample(mask: Array, rng: np.random.Generator) -> Array | None:
    """Return the codes of a uniformly random tiling, or None if there is none.

    From the last state backwards, each state before is chosen in proportion to its weight. The
    weights at the start of each row are checkpoints, from which the others are computed again.
    """
    narrow = Narrow(mask)
    codes = np.zeros((narrow.rows, narrow.width), np.uint8)
    with progress.task("sampling", 2 * (narrow.rows - 1)) as advance:
        checkpoints = [narrow.start(np.float64)]
        for row in range(narrow.rows - 1):
            checkpoints.append(checkpoints[-1].copy())
            for step in range(row * narrow.width, (row + 1) * narrow.width):
                weigh_steps(checkpoints[-1], narrow.inside, step, step + 1)
            advance(1)
        state = narrow.size - 1
        if not checkpoints[-1][state]:
            return None
        for row in reversed(range(narrow.rows - 1)):
            if checkpoints.pop()[state] <= FLOOR:
                raise TooLargeError("this region's tilings are too unevenly spread to be sampled")
            state = _trace_back(narrow, row, checkpoints[-1], state, rng, codes)
            advance(1)
    return np.ascontiguousarray(_TRANSPOSED_CODES[codes.T]) if narrow.is_transposed else codes


def _trace_back(
    narrow: Narrow, row: int, start: Array, state: int, rng: np.random.Generator, codes: Array
) -> int:
    """Choose the tiles of a row of boxes, given the state after it. Return the state before it."""
    layers = [start]
    for step in range(row * narrow.width, (row + 1) * narrow.width - 2):
        layers.append(layers[-1].copy())
        weigh_steps(layers[-1], narrow.inside, step, step + 1)
    state = state >> 1 | narrow.size >> 1
    for col in reversed(range(narrow.width - 1)):
        predecessors = _PREDECESSORS[int(narrow.inside[row + 1, col + 1])][state >> col & 7]
        states = [state & ~(7 << col) | bits << col for bits, _ in predecessors]
        totals = np.cumsum(layers[col][states])
        chosen = int(np.searchsorted(totals / totals[-1], rng.random(), "right"))
        state, missing = int(states[chosen]), predecessors[chosen][1]
        if missing is not None:
            for own in {0, 1, 2, 3} - {missing}:
                codes[row + own // 2, col + own % 2] = 4 * missing + own
    return state
