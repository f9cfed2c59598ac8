"""Sort the centres of a large cube by making each switch once, in all the orbits that need it.

network.py lists the switches, masks.pyx says which orbits need each, and sweeps.pyx makes one.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import divide_up
from puzzlecore.cube._solvers.large import tuning
from puzzlecore.cube._solvers.large.centres import network
from puzzlecore.cube._solvers.large.centres.masks import take_switch
from puzzlecore.cube._solvers.large.centres.network import Stage, Switch
from puzzlecore.cube._solvers.large.centres.sweeps import LARGEST_BAND, Sweep
from puzzlecore.cube._solvers.large.turns import inverted, packed, unpacked


def sort_centres(centres: Array, n: int) -> Iterator[Array]:
    """Yield turns for centres, given by cell, row and column, and rearrange them to match.

    That solves them all, but for the orbits that are their own mirror images: those on the
    diagonals and in the middle. These are left with each colour on its own face or the opposite.
    """
    stages = network.stages()
    rows, columns = np.arange(centres.shape[1])[:, None], np.arange(centres.shape[2])
    stands_for_a_pair = (rows < columns) & (columns < centres.shape[1])
    with progress.task("sorting the centres", sum(len(s.switches) for s in stages)) as advance:
        for stage in stages:
            masks = _masks(centres, stage)
            takes_part = stands_for_a_pair | (not stage.is_mirrored)
            for done, switch in enumerate(stage.switches, 1):
                bits, later = switch.table_of_bits, len(stage.switches) - done
                must, must_not = stage.masks.constraints(masks, takes_part, bits, later)
                if must.any():
                    size = _band_size(must, must_not, takes_part, stage.is_mirrored)
                    turns, taken = _swept(switch, must, must_not, size, n)
                    take_switch(masks, bits, taken)
                    if not stage.is_mirrored:
                        _rearrange(centres, switch.table, taken)
                    yield turns
                advance(1)
    # No mirrored stage reads the faces that another has sorted, so one update will do for them all.
    row, column = stands_for_a_pair.nonzero()
    centres[:, row, column] = centres[:, column, row] = np.arange(24)[:, None] // 4


def _masks(centres: Array, stage: Stage) -> Array:
    """Make each orbit's mask. A mirror orbit has its row and its column swapped."""
    masks = np.zeros(centres.shape[1:], np.uint32)
    width = len(masks) if stage.is_mirrored else None  # a middle column has no mirror image
    for bit, cell in enumerate(stage.cells):
        colours = centres[cell % 24, :, :width]
        is_set = np.logical_or.reduce([colours == colour for colour in stage.colours])
        masks[:, :width] |= (is_set if cell < 24 else is_set.T) * np.uint32(1 << bit)
    return masks


def _rearrange(centres: Array, table: Array, taken: Array) -> None:
    """Rearrange the orbits that take a switch. Arithmetic is far quicker here than `np.where`."""
    moved = np.flatnonzero(table != np.arange(len(table)))
    centres[moved] ^= (centres[moved] ^ centres[table[moved]]) * taken


def _band_size(must: Array, must_not: Array, takes_part: Array, is_mirrored: bool) -> int:
    """Choose the rows in a band, for constraints that are random.

    More rows spare moves of columns, but each one that a column constrains doubles the patterns.
    """
    density = np.count_nonzero((must | must_not) & takes_part) / np.count_nonzero(takes_part)
    share = tuning.MIRRORED_CONSTRAINED_ROWS if is_mirrored else tuning.CONSTRAINED_ROWS
    return 2 * max(1, round(share * math.log2(must.shape[1] / 2) / density))


def _swept(switch: Switch, must: Array, must_not: Array, size: int, n: int) -> tuple[Array, Array]:
    """Return turns that make a switch within the constraints, and which orbits then take it."""
    rows, columns = (
        _on_real_cube(turn, n, depth=np.arange(1, count + 1))
        for turn, count in zip((switch.row, switch.column), must.shape, strict=True)
    )
    sweep = Sweep(must, must_not, int(_on_real_cube(switch.face, n)), rows, columns)
    set_up, bands = _on_real_cube(switch.set_up, n), _bands(sweep, size, len(columns))
    return np.concatenate([set_up, *bands, inverted(set_up)]), sweep.taken


def _on_real_cube(turns: Array, n: int, depth: Array | int = 0) -> Array:
    """Make turns of a miniature of order 5 or 6 at some depth from the nearer face."""
    axis, layer, quarters = unpacked(turns.astype(np.intp))
    return np.array(packed(axis, np.where(layer < 3, depth, n - 1 - depth), quarters), np.uint32)


def _bands(sweep: Sweep, size: int, columns: int) -> list[Array]:
    """Cover a sweep's rows with bands of about this size, or of the largest if that does better."""
    rows = len(sweep.active_rows)
    size, largest = min(size, rows, LARGEST_BAND), min(rows, LARGEST_BAND)
    moves = len(sweep.band(0, size))
    is_worth_trying = columns <= tuning.FEW_COLUMNS or moves < tuning.MOVES_IF_AGREED * columns
    if is_worth_trying and len(sweep.band(0, largest)) / largest < moves / size:
        size = largest
    count = max(round(rows / size), divide_up(rows, LARGEST_BAND))
    edges = [rows * band // count for band in range(count + 1)]
    return [sweep.band(start, stop) for start, stop in pairwise(edges)]
