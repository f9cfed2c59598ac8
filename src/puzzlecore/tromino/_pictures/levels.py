"""The levels of divide and conquer on a 2^k square. Level 1 is the first tile, and k the last."""

from dataclasses import replace

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges
from puzzlecore._grids.pictures.scene import Cut, Scene
from puzzlecore.tromino._pictures.colouring import UNLAID_CODE

_CLOSEST_CUTS = 12  # pixels apart


def last_level(side: int) -> int:
    return side.bit_length() - 1


def levels_of(side: int, codes: Array, where: Ranges) -> Array:
    """Return the level of each cell's tile.

    A tile's box lies across the middle of its square. So if that has the side 2^j, the box's lower
    row is an odd multiple of 2^(j - 1).
    """
    rows = np.arange(where[0].start, where[0].stop + 1)
    levels = (last_level(side) - np.bitwise_count((rows & -rows) - 1).astype(int)).astype(np.uint8)
    of_cells: Array = np.where(codes & 2, levels[:-1, None], levels[1:, None])
    return of_cells


def upto_level(scene: Scene, side: int, level: int) -> Scene:
    """Keep the tiles of the first levels, and draw the lines that cut their squares in four."""

    def read_codes(where: Ranges) -> Array:
        codes = scene.read_codes(where)
        codes[(codes != 0) & (levels_of(side, codes, where) > level)] = UNLAID_CODE
        return codes

    # Earlier cuts are thicker. The finished tiling has none, since they would hide its outlines.
    spacings = [side >> done for done in range(1, level + 1)] if level < last_level(side) else []
    cuts = [
        Cut(spacing, max(1, scene.cell * min(last_level(spacing), 4) // 32))
        for spacing in spacings
        if spacing * scene.cell >= _CLOSEST_CUTS
    ]
    return replace(scene, read_codes=read_codes, cuts=cuts)
