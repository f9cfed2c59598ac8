"""Random-move scrambles."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from puzzlecore._core.arguments import generator, integer
from puzzlecore.cube._notation.moves import Turn, move_for
from puzzlecore.cube._stickers import MAX_ORDER

__all__ = ["scramble"]

MAX_LENGTH = 4_000_000  # so that any scramble is within the limit on move text


def scramble(
    n: int, length: int | None = None, *, seed: int | np.random.Generator | None = None
) -> str:
    """Choose random face and wide turns, of which no two cancel or merge.

    Turns about one axis commute, so a block of layers is not turned again until the axis has
    changed. These are random moves, not the uniformly random states of competitions.

    Parameters
    ----------
    n : int
        The order of the cube.
    length : int, optional
        The number of moves: by default 11 for order 2, 25 for order 3, and 20 (n - 2) above.
    seed : int or numpy.random.Generator, optional
        The same integer gives the same scramble.

    Returns
    -------
    str

    Examples
    --------
    >>> len(scramble(3, seed=7).split())
    25
    """
    n = integer(n, "n", 1, MAX_ORDER)
    default = {1: 3, 2: 11, 3: 25}.get(n, min(20 * (n - 2), MAX_LENGTH))
    length = integer(default if length is None else length, "length", 0, MAX_LENGTH)
    random = generator(seed)

    # Each axis has a block for each of the n - 1 cuts between layers, named from the nearer face.
    cuts = max(1, n - 1)
    moves: list[str] = []
    last_axis, turned = -1, set[int]()
    while len(moves) < length:
        draws = random.integers((3, cuts, 3), size=(length - len(moves), 3))
        for axis, cut, amount in draws.tolist():
            if axis != last_axis:
                last_axis, turned = axis, set()
            if cut not in turned:
                turned.add(cut)
                moves.append(_block_name(n, axis, cut + 1) + ("", "2", "'")[amount])
    return " ".join(moves)


@lru_cache(maxsize=1 << 16)
def _block_name(n: int, axis: int, depth: int) -> str:
    """Name the smaller of the two blocks that a cut `depth` layers below U, R or F leaves."""
    first, last = (0, depth - 1) if 2 * depth <= n or n == 1 else (depth, n - 1)
    return move_for(Turn(axis, first, last, quarters=1), n).name
