"""Fill a pruning table with each entry's distance from solved, breadth first.

A row stands for a class of one coordinate, and a column for a value of another. A move takes a
whole row onto one other row, so each row in turn pulls its new entries from its neighbours'
frontiers. All its writes then stay in cache, and threads share nothing that they write. A
self-symmetric row has several entries for one state, and pulling finds them all.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import run_all
from puzzlecore.cube._solvers.cubies import group
from puzzlecore.cube._solvers.cubies.coordinates import Coordinate
from puzzlecore.cube._solvers.tables import breadth_first

_PIECE_ENTRIES = 1 << 21  # a few milliseconds of work at the busiest depth


class Graph(NamedTuple):
    """Where each move leads from each entry. The solved state is the first entry."""

    links: Array  # by row and move: the sym-coordinate that it leads to
    columns: Coordinate
    extra_flips: Array | None = None  # by row and move: see Coordinates


class Scale(NamedTuple):
    """An entry of `bits` bits holds its distance less `floor`, or 0 if that would be negative.

    The search stops at `deepest`, and all the entries beyond count as one move further. The
    `repr` is part of `large_tables.recipe`, so other names would make users' cached tables stale.
    """

    deepest: int
    floor: int = 0
    bits: int = 4


def row_bytes(columns: Coordinate, scale: Scale) -> int:
    """Return the size of a row, which is padded to a multiple of 64 entries."""
    return -(-len(columns.move_table) // 64) * 8 * scale.bits


def table(graph: Graph, scale: Scale) -> Array:
    """Return the rows of a small table."""
    entries = np.empty((len(graph.links), row_bytes(graph.columns, scale)), np.uint8)
    for _ in fill(entries, graph, scale, threads=1):
        pass
    return entries


def fill(entries: Array, graph: Graph, scale: Scale, threads: int) -> Iterator[int]:
    """Fill `entries` a depth at a time, and yield how many lie at each depth."""
    blank = scale.deepest + 1 - scale.floor
    assert blank < 1 << scale.bits
    entries[:] = sum(blank << shift for shift in range(0, 8, scale.bits))
    rows, words = len(entries), entries.shape[1] // (8 * scale.bits)
    marks, seen = np.zeros((2, rows, words), np.uint64)
    counts = np.zeros(rows, np.int64)
    extra_flips = graph.extra_flips
    if extra_flips is None:
        extra_flips = np.zeros(graph.links.shape, np.uint16)
    inverse_maps = _inverse_maps(graph.columns)

    def record(part: slice, depth: int) -> None:
        change = blank ^ max(0, depth - scale.floor)
        breadth_first.record(
            marks[part], seen[part], entries[part], scale.bits, change, counts[part]
        )

    def reach(depth: int, starts: Array, columns: Array, part: slice) -> None:
        links, extra = graph.links[part], extra_flips[part]
        breadth_first.mark_neighbours(links, extra, *inverse_maps, starts, columns, marks[part])
        record(part, depth)

    step = max(1, _PIECE_ENTRIES // (64 * words))
    parts = [slice(first, first + step) for first in range(0, rows, step)]
    marks[0, 0] = 1
    record(slice(1), depth=0)
    yield 1
    for depth in range(1, scale.deepest + 1):
        starts = np.concatenate([[0], np.cumsum(counts)])
        columns = np.empty(starts[-1], np.uint16)
        breadth_first.list_columns(marks, columns)
        run_all(partial(reach, depth, starts, columns), parts, threads)
        yield int(counts.sum())


def _inverse_maps(columns: Coordinate) -> tuple[Array, Array]:
    """Return the maps of columns that take back each symmetry, and each move."""
    symmetries = group.symmetry_products().argmin(axis=1)  # the product that is the identity, 0
    moves = [columns.moves.index(group.INVERSE_MOVES[move]) for move in columns.moves]
    return (
        np.ascontiguousarray(columns.conjugates.T[symmetries]),
        np.ascontiguousarray(columns.move_table.T[moves]),
    )
