"""Fill a pruning table with each entry's distance from solved, breadth first.

A row stands for a class of one coordinate, and a column for a value of another. A move takes a
whole row onto one other row, so each row in turn pulls its new entries from its neighbours'
frontiers. All its writes then stay in cache, and threads share nothing that they write. A
self-symmetric row has several entries for one state, and pulling finds them all.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.threads import run_all
from puzzlecore.cube._solvers.cubies import group
from puzzlecore.cube._solvers.cubies.coordinates import Coordinate
from puzzlecore.cube._solvers.cubies.partitions import Partition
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


class Listed(NamedTuple):
    """Some entries of a table. Those of row r are ``columns[starts[r]:starts[r + 1]]``."""

    starts: Array
    columns: Array

    @classmethod
    def of(cls, counts: Array, columns: Array) -> Listed:
        starts = np.zeros(counts.size + 1, np.uint32)
        starts[1:] = counts.ravel()
        return cls(np.cumsum(starts, out=starts), columns)


def row_bytes(columns: Coordinate, scale: Scale) -> int:
    """Return the size of a row, which is padded to a multiple of 64 entries."""
    return -(-len(columns.move_table) // 64) * 8 * scale.bits


def table(graph: Graph, scale: Scale) -> Array:
    """Return the rows of a small table."""
    entries = np.empty((len(graph.links), row_bytes(graph.columns, scale)), np.uint8)
    for _ in fill(entries, graph, scale, threads=1):
        pass
    return entries


def fill(entries: Array, graph: Graph, scale: Scale, threads: int) -> Iterator[None]:
    """Fill `entries`, and yield after each depth."""
    blank = scale.deepest + 1 - scale.floor
    assert blank < 1 << scale.bits
    entries[:] = sum(blank << shift for shift in range(0, 8, scale.bits))
    rows, words = len(entries), entries.shape[1] // (8 * scale.bits)
    marks, seen = np.zeros((2, rows, words), np.uint64)
    counts, mark = np.zeros(rows, np.uint16), marker(graph)

    def record(part: slice, depth: int) -> None:
        change = blank ^ max(0, depth - scale.floor)
        breadth_first.record(marks[part], seen[part], entries[part], scale.bits, change)

    def reach(depth: int, frontier: Listed, part: slice) -> None:
        mark(frontier, part, marks[part, None])  # the last depth's marks are seen, and so drop out
        record(part, depth)

    step = max(1, _PIECE_ENTRIES // (64 * words))
    parts = [slice(first, first + step) for first in range(0, rows, step)]
    marks[0, 0] = 1
    record(slice(1), depth=0)
    yield
    for depth in range(1, scale.deepest + 1):
        columns = breadth_first.list_columns(marks, counts)
        run_all(partial(reach, depth, Listed.of(counts, columns)), parts, threads)
        yield


def marker(
    graph: Graph, partition: Partition | None = None
) -> Callable[[Listed, slice, Array], None]:
    """Return a call that marks, for some classes, the entries that are a move from those listed.

    A class has a row for each value of the `partition`, or else one row.
    """
    links, _, extra_flips = graph
    extras = np.zeros(links.shape, np.uint16) if extra_flips is None else extra_flips
    if partition is None:
        next_values = np.zeros((links.shape[1], group.UD_SYMMETRIES, 1), np.uint16)
    else:
        next_values = partition.conjugates[partition.move_table].transpose(1, 2, 0).copy()
    maps = next_values, *_inverse_maps(graph.columns)
    return lambda listed, part, marks: breadth_first.mark_neighbours(
        links[part], extras[part], *maps, *listed, marks
    )


def _inverse_maps(columns: Coordinate) -> tuple[Array, Array]:
    """Return the maps of columns that take back each symmetry, and each move."""
    symmetries = group.symmetry_products().argmin(axis=1)  # the product that is the identity, 0
    moves = [columns.moves.index(group.INVERSE_MOVES[move]) for move in columns.moves]
    return (
        np.ascontiguousarray(columns.conjugates.T[symmetries]),
        np.ascontiguousarray(columns.move_table.T[moves]),
    )
