"""A cube's coordinates along all three axes at once, as a sum of one term for each of its cubies.

A term has four fields of 16 bits. They add up to the twist, the flip, a bit for each place of an
E-slice edge, and the code of the corners' diagonals: see ranks.pxd and partitions.py.
"""

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._solvers.cubies import group, partitions
from puzzlecore.cube._solvers.cubies.group import CORNERS, PIECES, STICKERS

_E_SLICE = 16


def terms() -> Array:
    """Return the terms by place, cubie and axis, with a fourth axis of zeros to fill a vector."""
    result = np.zeros((PIECES, STICKERS, 4), np.int64)
    turns, pieces = np.divmod(np.arange(STICKERS), PIECES)
    places, sides = np.arange(PIECES)[:, None], np.where(pieces < CORNERS, 3, 2)
    for axis, to_axis in enumerate(group.symmetries()[group.TO_EACH_AXIS]):
        side, source = np.divmod(to_axis[:PIECES], PIECES)
        seen = group.inverse(to_axis)[(turns + side[:, None]) % sides * PIECES + pieces]
        turn, piece = np.divmod(seen.astype(np.int64), PIECES)
        fields = np.zeros((4, PIECES, STICKERS), np.int64)
        corners, edges = fields[:, :CORNERS], fields[:, CORNERS:]
        corners[0] = turn[:CORNERS] * (3 ** places[:CORNERS] // 3)
        edges[1] = turn[CORNERS:] * (2 ** places[: PIECES - CORNERS] // 2)
        edges[2] = (piece[CORNERS:] >= _E_SLICE) * 2 ** (PIECES - 1 - places[CORNERS:])
        corners[3] = partitions.diagonals()[piece[:CORNERS] % CORNERS] * 4 ** places[:CORNERS]
        result[source, :, axis] = sum(field << 16 * i for i, field in enumerate(fields))
    return result


def ud_slices() -> Array:
    """Return the UD-slice coordinate of each set of four places, by its bits."""
    return np.asarray(np.cumsum(np.bitwise_count(np.arange(1 << 12)) == 4) - 1, np.uint16)
