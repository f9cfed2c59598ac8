"""The rotations and reflections that take a set of cells to itself, wherever it lies.

By Burnside's lemma, the number of covers up to symmetry is the mean number that a symmetry fixes.
"""

import math
from collections import Counter
from collections.abc import Callable

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import free_memory, require_memory
from puzzlecore._cover.decomposition import Decomposition
from puzzlecore._cover.frontier import Frontier
from puzzlecore._cover.planning import decompose
from puzzlecore.errors import TooLargeError

_MOST_WORK = 1 << 36  # estimated states, for one symmetry: about an hour
_CELLS_PER_LIMB = 100  # of open country, that add about 32 bits to a count
_LIMBS_PER_STATE = 20  # that take as long to add as a state takes to look up
_WHAT, _ADVICE = "counting the symmetric tilings", "choose a shorter or narrower region"


def symmetries(mask: Array) -> Array:
    """Return a row for each symmetry, which has each cell's image. The identity is the first.

    Cells are numbered in reading order. On a line of cells, two symmetries may have equal rows.

    >>> symmetries(np.array([[0, 1, 1], [0, 1, 0]], bool)).tolist()
    [[0, 1, 2], [0, 2, 1]]
    """
    numbers = np.full(mask.shape, -1, np.int32)
    numbers[mask] = np.arange(np.count_nonzero(mask))
    if mask.any():
        rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
        numbers = numbers[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    inside = numbers >= 0
    images = (np.rot90(side, turns) for side in (numbers, numbers.T) for turns in range(4))
    return np.stack([image[inside] for image in images if np.array_equal(image >= 0, inside)])


def count_distinct(placements: Array, mask: Array, count_all: Callable[[], int]) -> int:
    """Count the exact covers of a mask, taking as one those that its symmetries relate.

    Each symmetry must take placements to placements, of which no two may have the same cells.
    This is fastest if the mask's shorter side is across.
    """
    group, (rows, cols) = symmetries(mask), np.nonzero(mask)
    (_, identities), *others = _conjugacy_classes(group)
    plans = []  # come first, so that a refusal is quick
    for symmetry, size in others:
        orbits, firsts = _quotient(placements, symmetry)
        if np.bincount(orbits.ravel(), minlength=len(firsts)).all():  # or it fixes no cover
            plans.append((_affordable(decompose(orbits, rows[firsts], cols[firsts])), size))
    if not (total := count_all()):
        return 0
    return (identities * total + sum(size * _count(plan) for plan, size in plans)) // len(group)


def _conjugacy_classes(group: Array) -> list[tuple[Array, int]]:
    """Return a member and the size of each class, the identity's first.

    Conjugate symmetries, such as the two quarter turns of a square, fix equally many covers.
    """
    pairs = list(zip(group, group.argsort(axis=1), strict=True))
    sizes = Counter(
        min(other[member[inverse]].tobytes() for other, inverse in pairs) for member in group
    )
    return [(np.frombuffer(member, group.dtype), size) for member, size in sizes.items()]


def _quotient(placements: Array, symmetry: Array) -> tuple[Array, Array]:
    """Return a problem whose exact covers stand for those that a symmetry fixes.

    Its cells are the orbits of the cells, and its placements are the orbits of those placements
    that overlap no image but themselves. Return its placements, and the first cell of each orbit.
    """
    firsts = identity = np.arange(len(symmetry))
    power = symmetry
    while not np.array_equal(power, identity):
        images = power[placements]
        is_shared = (images[:, :, None] == placements[:, None]).any(axis=2)
        is_earlier = placements.min(axis=1) < images.min(axis=1)
        placements = placements[is_shared.all(axis=1) | is_earlier & ~is_shared.any(axis=1)]
        firsts, power = np.minimum(firsts, power), symmetry[power]
    firsts, orbits = np.unique(firsts, return_inverse=True)
    return orbits.astype(np.int32)[placements], firsts


def _affordable(plan: Decomposition) -> Decomposition:
    areas = np.bincount(plan.components)
    limbs = areas / _CELLS_PER_LIMB
    if (plan.estimates * (1 + limbs / _LIMBS_PER_STATE)).sum() > _MOST_WORK:
        raise TooLargeError(f"{_WHAT} would take hours: {_ADVICE}")
    # Two tables of the mean length, in which an entry has a state, two slots and a number.
    table_bytes = plan.estimates / areas * (16 + 4 * limbs)
    require_memory(2 * int(table_bytes.max(initial=0)), _WHAT, _ADVICE)
    return plan


def _count(plan: Decomposition) -> int:
    frontier, product = Frontier(plan, free_memory()), 1
    for component in plan.estimates.argsort():
        if (count := frontier.count(component, math.inf)) is None:
            raise TooLargeError(f"{_WHAT} needs more memory than is free: {_ADVICE}")
        if not (product := product * count):
            break
    return product
