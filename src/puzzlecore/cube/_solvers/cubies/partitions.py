"""Coordinates that part the corners into sets, and tell which places each set holds.

The corners make four *diagonals*, two in the U layer and two in D. An arrangement's *code* has, as
its digit in base 4 for each place, the diagonal of the corner that is there. A partition is a list
of ways to rename the diagonals, and two codes have one value if those make them alike. Turns of U
and D keep every partition, which is what the optimal search gains most from.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube import _pieces
from puzzlecore.cube._geometry import D, F, R
from puzzlecore.cube._solvers.cubies import group
from puzzlecore.cube._solvers.cubies.group import CORNERS, PIECES, UD_SYMMETRIES

# By the number of values: which corners are on top; that, with the layers allowed to swap; and
# with the diagonals of each layer told apart.
_EITHER_DIAGONAL = [(0, 1, 2, 3), (1, 0, 2, 3), (0, 1, 3, 2), (1, 0, 3, 2)]
_RENAMINGS = {
    70: [(0, 0, 2, 2)],
    35: [(0, 0, 2, 2), (2, 2, 0, 0)],
    315: [*_EITHER_DIAGONAL, *(way[2:] + way[:2] for way in _EITHER_DIAGONAL)],
}


class Partition(NamedTuple):
    of_code: Array
    move_table: Array  # by value and move
    conjugates: Array  # by value and UD symmetry
    solved: int


def diagonals() -> Array:
    """Return the diagonal of each corner."""
    homes = _pieces.homes("corner")
    return np.array([2 * (D in faces) + ((R in faces) == (F in faces)) for faces in homes])


@cache
def partition(size: int) -> Partition:
    """Tabulate the partition that has `size` values: 35, 70 or 315."""
    perms, digits = np.array(list(permutations(range(CORNERS)))), 4 ** np.arange(CORNERS)
    keys = (np.array(_RENAMINGS[size])[:, diagonals()[perms]] @ digits).min(axis=0)
    _, firsts, values = np.unique(keys, return_index=True, return_inverse=True)
    of_code = np.zeros(4**CORNERS, np.uint16)
    of_code[diagonals()[perms] @ digits] = values

    def value_of(arranged: Array) -> Array:
        return np.ascontiguousarray(of_code[diagonals()[arranged] @ digits])

    examples, moves = perms[firsts], group.moves()[:, :CORNERS] % PIECES
    symmetries = group.symmetries()[:UD_SYMMETRIES, :CORNERS] % PIECES
    conjugates = np.take_along_axis(symmetries.argsort()[None], examples[:, symmetries], axis=2)
    return Partition(of_code, value_of(examples[:, moves]), value_of(conjugates), int(values[0]))
