"""Count the tilings of a narrow region exactly, and draw one of them uniformly.

Both go through the states of `transfer.pyx`. A first pass in floating point gives the size of the
count. The count itself is found modulo enough coprime numbers, a pass and a thread for each.
"""

from __future__ import annotations  # naming np.random in a signature would import it

import math
from collections.abc import Iterator

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import fits_in_memory, require_memory
from puzzlecore._core.threads import run_all
from puzzlecore._grids.shapes import Cell, board_name
from puzzlecore.errors import TooLargeError
from puzzlecore.tromino._search.transfer import FLOOR, count_steps, weigh_steps

MAX_WIDTH = 24  # the states then take 256 MiB
MAX_WORK = 2**44  # updates of a state: about an hour
MAX_SAMPLED_CELLS = 2**22  # the way back is walked in Python

_QUICK_CELLS, _QUICK_WORK = 2**19, 2**28
_BITS_PER_CELL = 1 / 3  # about what each cell of open country adds to the count
_MODULUS_BITS = 62
_PIECE_WORK = 1 << 24  # updates between two looks at Ctrl-C
_LEAST_STEP_WORK = 16  # a step on fewer states costs as much as on so many

# The step of boxes.h, backwards. A key is the three bits after a box: 1 bottom left, 2 bottom
# right, 4 top right. Each way to it is the bits before, in which 2 is the top left, and the corner
# that the box's tile misses, or None for no tile. The first table is for a box whose bottom right
# cell is outside the region.
_ORIGINS: tuple[dict[int, list[tuple[int, int | None]]], ...] = (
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


def check_countable(shape: Cell) -> None:
    """Refuse a bounding box that is too wide, or too long for its width."""
    cells = math.prod(shape)
    passes = 2 + cells * _BITS_PER_CELL / _MODULUS_BITS
    _check_width(shape, "counted")
    if passes * cells * max(_LEAST_STEP_WORK, 2 << min(shape)) > MAX_WORK:
        raise TooLargeError(
            f"counting the tilings of a region that spans {board_name(shape)} would take hours: "
            "choose a shorter or narrower one"
        )


def is_quick(shape: Cell) -> bool:
    """Whether a bounding box can be sampled in some seconds at most, and in little memory."""
    cells = math.prod(shape)
    return min(shape) <= MAX_WIDTH and cells <= _QUICK_CELLS and cells << min(shape) <= _QUICK_WORK


def check_samplable(shape: Cell) -> None:
    _check_width(shape, "sampled")
    if math.prod(shape) > MAX_SAMPLED_CELLS:
        raise TooLargeError(
            f"the region spans {board_name(shape)}, and sampling stops at {MAX_SAMPLED_CELLS} "
            "cells: use `tile(seed=...)`, which is not uniform"
        )
    advice = "use `tile(seed=...)`, which is not uniform"
    require_memory(sum(shape) * (16 << min(shape)), f"sampling {board_name(shape)} cells", advice)


def _check_width(shape: Cell, done: str) -> None:
    if min(shape) > MAX_WIDTH:
        raise TooLargeError(
            f"the region spans {board_name(shape)}, and tilings can be {done} only if the "
            f"shorter side is at most {MAX_WIDTH}"
        )


class _Front:
    """A mask with its shorter side across, and the steps that go down it."""

    def __init__(self, mask: Array) -> None:
        self.is_transposed = mask.shape[1] > mask.shape[0]
        upright = mask.T if self.is_transposed else mask
        self.rows, self.width = upright.shape
        self.inside = np.zeros((self.rows + 1, self.width), np.uint8)
        self.inside[:-1] = upright
        self.steps, self.size = (self.rows - 1) * self.width, 2 << self.width

    def start(self, dtype: type) -> Array:
        cells = [self.inside[1, 0], *self.inside[0]]
        ways: Array = np.zeros(self.size, dtype)
        ways[sum(1 << bit for bit, is_inside in enumerate(cells) if not is_inside)] = 1
        return ways

    def pieces(self) -> Iterator[tuple[int, int]]:
        length = max(1, _PIECE_WORK // max(_LEAST_STEP_WORK, self.size))
        for first in range(0, self.steps, length):
            yield first, min(self.steps, first + length)


def count(mask: Array, threads: int) -> int:
    """Count the tilings of a mask that has passed `check_countable`."""
    front = _Front(mask)
    require_memory(8 * front.size, "counting", "choose a narrower region")
    bound = _upper_bound(front)
    moduli = _coprime_moduli(bound)
    while threads > 1 and not fits_in_memory(8 * front.size * min(threads, len(moduli))):
        threads -= 1
    total, product = 0, 1
    with progress.task("counting", len(moduli) * front.steps) as advance:
        for first in range(0, len(moduli), threads):
            group = moduli[first : first + threads]
            for modulus, residue in zip(group, _residues(front, group, advance), strict=True):
                # The Chinese remainder theorem: add the multiple of `product` that fits this one.
                total += product * ((residue - total) * pow(product, -1, modulus) % modulus)
                product *= modulus
    return total


def _upper_bound(front: _Front) -> int:
    weights, bits = front.start(np.float64), 0
    with progress.task("estimating", front.steps) as advance:
        for first, stop in front.pieces():
            bits += weigh_steps(weights, front.inside, first, stop)
            advance(stop - first)
    # Twice the weight at least, which is far more than rounding can have taken from it.
    return 1 << max(0, bits + math.frexp(weights[-1])[1] + 1) if weights[-1] else 0


def _coprime_moduli(bound: int) -> list[int]:
    """Return coprime numbers whose product is above `bound`."""
    moduli, product, candidate = [], 1, (1 << _MODULUS_BITS) - 1
    while product <= bound:
        if math.gcd(product, candidate) == 1:
            moduli.append(candidate)
            product *= candidate
        candidate -= 2
    return moduli


def _residues(front: _Front, moduli: list[int], advance: progress.Advance) -> list[int]:
    """Count modulo each number on a thread of its own. They keep in step, to heed Ctrl-C."""
    ways = {modulus: front.start(np.uint64) for modulus in moduli}

    def take_steps(piece: tuple[int, int, int]) -> None:
        count_steps(ways[piece[-1]], front.inside, *piece)

    for first, stop in front.pieces():
        run_all(take_steps, [(first, stop, modulus) for modulus in moduli], len(moduli))
        advance((stop - first) * len(moduli))
    return [int(ways[modulus][-1]) for modulus in moduli]


def sample(mask: Array, chance: np.random.Generator) -> Array | None:
    """Return the codes of a uniformly random tiling, or None if there is none.

    The way is walked backwards from the last state, and each state before is chosen in proportion
    to its weight. Only the weights at the start of each row are kept; the others are worked out
    again when that row's turn comes.
    """
    front = _Front(mask)
    codes = np.zeros((front.rows, front.width), np.uint8)
    with progress.task("sampling", 2 * (front.rows - 1)) as advance:
        row_starts = [front.start(np.float64)]
        for row in range(front.rows - 1):
            row_starts.append(row_starts[-1].copy())
            for step in range(row * front.width, (row + 1) * front.width):
                weigh_steps(row_starts[-1], front.inside, step, step + 1)
            advance(1)
        state = front.size - 1
        if not row_starts[-1][state]:
            return None
        for row in reversed(range(front.rows - 1)):
            if row_starts.pop()[state] <= FLOOR:
                raise TooLargeError("this region's tilings are too unevenly spread to be sampled")
            state = _walk_back(front, row, row_starts[-1], state, chance, codes)
            advance(1)
    return np.ascontiguousarray(_TRANSPOSED_CODES[codes.T]) if front.is_transposed else codes


def _walk_back(
    front: _Front, row: int, start: Array, state: int, chance: np.random.Generator, codes: Array
) -> int:
    """Choose the tiles of a row of boxes, given the state after it. Return the state before it."""
    layers = [start]
    for step in range(row * front.width, (row + 1) * front.width - 2):
        layers.append(layers[-1].copy())
        weigh_steps(layers[-1], front.inside, step, step + 1)
    state = state >> 1 | front.size >> 1
    for col in reversed(range(front.width - 1)):
        origins = _ORIGINS[int(front.inside[row + 1, col + 1])][state >> col & 7]
        states = [state & ~(7 << col) | bits << col for bits, _ in origins]
        totals = np.cumsum(layers[col][states])
        chosen = int(np.searchsorted(totals / totals[-1], chance.random(), "right"))
        state, missing = int(states[chosen]), origins[chosen][1]
        if missing is not None:
            for own in {0, 1, 2, 3} - {missing}:
                codes[row + own // 2, col + own % 2] = 4 * missing + own
    return state
