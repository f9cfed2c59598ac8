"""Sweep a board, district by district.

Districts have four colours, by the parity of their row and column. The windows of two districts of
one colour never meet, so threads take those in any order. A step's random number depends only on
the seed, the sweep and the cell.
"""

from functools import partial
from itertools import product

import numpy as np

from puzzlecore._core import progress, slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import run_all
from puzzlecore._grids.shapes import Box, box_shape
from puzzlecore.tromino._shuffle import windows

_DISTRICT_CELLS = 1 << 16  # which stay in cache for all 25 offsets
_DISTRICT_COLS = 1 << 11  # unless the board is low; so a district is higher than a window
_BAND_CELLS = 1 << 22


def shuffled(codes: Array, sweeps: int, seed: int, threads: int) -> Array:
    """Return new codes, given the C-contiguous uint8 ones of a tiling and a seed below 2**64."""
    rows, cols = codes.shape
    boxes = np.zeros((rows - 1 + 2 * windows.MARGIN, cols - 1 + 2 * windows.MARGIN), np.uint8)
    bands = [band for (band,) in slicing.blocks((rows,), (max(1, _BAND_CELLS // cols),))]
    run_all(lambda band: windows.pack(codes, boxes, band.start, band.stop), bands, threads)

    colours = _districts(rows, cols)
    at_once = max(1, _DISTRICT_CELLS // codes.size)  # sweeps, on a board of one district
    with progress.task("shuffling", sweeps * codes.size) as advance:

        def sweep(first: int, district: Box) -> None:
            (down, across), last = district, min(first + at_once, sweeps)
            windows.sweep(
                boxes, down.start, down.stop, across.start, across.stop, seed, first, last
            )
            height, width = box_shape(district)
            advance((last - first) * height * width)

        for first in range(0, sweeps, at_once):
            for districts in colours:
                run_all(partial(sweep, first), districts, threads)

    result = np.empty_like(codes)
    run_all(lambda band: windows.unpack(boxes, result, band.start, band.stop), bands, threads)
    return result


def _districts(rows: int, cols: int) -> list[list[Box]]:
    """List the districts of each colour."""
    width = min(cols, max(_DISTRICT_COLS, _DISTRICT_CELLS // rows))
    downs = [part for (part,) in slicing.blocks((rows,), (_DISTRICT_CELLS // width,))]
    acrosses = [part for (part,) in slicing.blocks((cols,), (width,))]
    return [list(product(downs[row::2], acrosses[col::2])) for row, col in np.ndindex(2, 2)]
