"""The rotations and reflections that take a set of cells to itself, wherever it lies.

By Burnside's lemma, the number of covers up to symmetry is the mean number that a symmetry fixes.
"""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._cover.frontier import counting
from puzzlecore._cover.frontier.planning import decompose

_WHAT = "counting the symmetric tilings"


def images(grid: Array) -> list[Array]:
    """Return the four turns of a grid, and then those of its transpose."""
    return [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]


def symmetries(mask: Array, allowed: Iterable[int] = range(8)) -> Array:
    """Return a row for each symmetry, which has each cell's image. The identity is the first.

    Cells are numbered in reading order. On a line of cells, two symmetries may have equal rows.
    The `allowed` ones, as `images` numbers them, must form a group.

    >>> symmetries(np.array([[0, 1, 1], [0, 1, 0]], bool)).tolist()
    [[0, 1, 2], [0, 2, 1]]
    """
    numbers = np.full(mask.shape, -1, np.int32)
    numbers[mask] = np.arange(np.count_nonzero(mask))
    if mask.any():
        rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
        numbers = numbers[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    inside, moved = numbers >= 0, images(numbers)
    return np.stack([moved[i][inside] for i in allowed if np.array_equal(moved[i] >= 0, inside)])


def count_distinct(
    placements: Array,
    mask: Array,
    group: Array,
    count_all: Callable[[], int],
    trusts_estimates: bool,
) -> int:
    """Count the exact covers of a mask, taking as one those that its symmetries relate.

    Each symmetry must take placements to placements, of which no two may have the same cells.
    Estimates are far too high for large tiles, so only a caller that trusts them is refused early.
    This is fastest if the mask's shorter side is across.
    """
    rows, cols = np.nonzero(mask)
    (_, identities), *others = _conjugacy_classes(group)
    plans = []  # come first, so that a refusal is quick
    for symmetry, size in others:
        orbits, firsts = _quotient(placements, symmetry)
        if np.bincount(orbits.ravel(), minlength=len(firsts)).all():  # or it fixes no cover
            plans.append((decompose(orbits, rows[firsts], cols[firsts]), size))
            if trusts_estimates:
                counting.check(plans[-1][0], _WHAT)
    if not (total := count_all()):
        return 0
    fixed = sum(size * counting.count(plan, _WHAT) for plan, size in plans)
    return (identities * total + fixed) // len(group)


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
