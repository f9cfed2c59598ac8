"""Count the tilings of a narrow region exactly.

A first pass in floating point gives the size of the count. The count itself is found modulo enough
coprime numbers, a pass and a thread for each.
"""

import math

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import fits_in_memory, require_memory
from puzzlecore._core.threads import run_all
from puzzlecore._grids.shapes import Cell, board_name
from puzzlecore.errors import TooLargeError
from puzzlecore.tromino._search.count.narrow import (
    LEAST_STEP_WORK,
    MAX_WIDTH,
    Narrow,
    check_width,
)
from puzzlecore.tromino._search.count.transfer import count_steps, weigh_steps

MAX_WORK = 2**44  # updates of a state: about an hour

_BITS_PER_CELL = 1 / 3  # about what each cell of open country adds to the count
_MODULUS_BITS = 62


def work_of(shape: Cell) -> float:
    """Estimate the updates that a bounding box takes."""
    if min(shape) > MAX_WIDTH:
        return math.inf
    passes = 2 + math.prod(shape) * _BITS_PER_CELL / _MODULUS_BITS
    return passes * math.prod(shape) * max(LEAST_STEP_WORK, 2 << min(shape))


def check_countable(shape: Cell) -> None:
    """Refuse a bounding box that is too wide, or too long for its width."""
    check_width(shape, "counted")
    if work_of(shape) > MAX_WORK:
        raise TooLargeError(
            f"counting the tilings of a region that spans {board_name(shape)} would take hours: "
            "choose a shorter or narrower one"
        )


def count(mask: Array, threads: int) -> int:
    """Count the tilings of a mask that has passed `check_countable`."""
    narrow = Narrow(mask)
    require_memory(8 * narrow.size, "counting", "choose a narrower region")
    bound = _upper_bound(narrow)
    moduli = _coprime_moduli(bound)
    while threads > 1 and not fits_in_memory(8 * narrow.size * min(threads, len(moduli))):
        threads -= 1
    total, product = 0, 1
    with progress.task("counting", len(moduli) * narrow.steps) as advance:
        for first in range(0, len(moduli), threads):
            group = moduli[first : first + threads]
            for modulus, residue in zip(group, _residues(narrow, group, advance), strict=True):
                # The Chinese remainder theorem: add the multiple of `product` that fits this one.
                total += product * ((residue - total) * pow(product, -1, modulus) % modulus)
                product *= modulus
    return total


def _upper_bound(narrow: Narrow) -> int:
    weights, bits = narrow.start(np.float64), 0
    with progress.task("estimating", narrow.steps) as advance:
        for first, stop in narrow.pieces():
            bits += weigh_steps(weights, narrow.inside, first, stop)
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


def _residues(narrow: Narrow, moduli: list[int], advance: progress.Advance) -> list[int]:
    """Count modulo each number on a thread of its own. They keep in step, to heed Ctrl-C."""
    counts = {modulus: narrow.start(np.uint64) for modulus in moduli}

    def take_steps(piece: tuple[int, int, int]) -> None:
        count_steps(counts[piece[-1]], narrow.inside, *piece)

    for first, stop in narrow.pieces():
        run_all(take_steps, [(first, stop, modulus) for modulus in moduli], len(moduli))
        advance((stop - first) * len(moduli))
    return [int(counts[modulus][-1]) for modulus in moduli]
