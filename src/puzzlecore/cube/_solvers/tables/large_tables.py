"""The two pruning tables that make long searches of the 3x3x3 quick. Together they take 98 MB.

That of phase 1 has the true distance of every twist, UD slice and flip, up to 9. That of phase 2
has that of the corners with the edges of U and D, where it is more than the small tables tell.
"""

import zlib
from functools import cache
from typing import NamedTuple

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocate, require_memory
from puzzlecore.cube._solvers.cubies import coordinates, group
from puzzlecore.cube._solvers.cubies.coordinates import (
    SymClasses,
    class_and_symmetry,
    sym_coordinate,
)
from puzzlecore.cube._solvers.cubies.group import UD_SYMMETRIES
from puzzlecore.cube._solvers.tables import pruning
from puzzlecore.cube._solvers.tables.pruning import Graph, Scale
from puzzlecore.cube._solvers.tables.small_tables import graph_of, small_tables

# All but 3% of the entries beyond 9 lie at 10, so a further step would tell little.
PHASE_1 = Scale(deepest=9)
# Two bits tell four distances apart. These are the ones at which most of phase 2 is refuted.
PHASE_2 = Scale(deepest=11, floor=9, bits=2)

SIZE = 97_896_960  # bytes, of both
_SCRATCH_BYTES = 100 << 20  # for the links, the marks and the lists of entries, while building
_WHAT, _ADVICE = "building the solver's tables", "free some memory"


class LargeTables(NamedTuple):
    sym_coordinates: Array  # of phase 1: see _twist_and_slice
    phase_1: Array
    phase_2: Array
    phase_2_floor: int


@cache
def recipe() -> str:
    """Describe all that decides the tables' bytes, so that other tables never pass for them."""
    checksum = 0
    *tabulated, extra_flips = coordinates.of_3x3x3()
    for array in extra_flips, *(part for c in tabulated for part in (c.move_table, c.conjugates)):
        checksum = zlib.crc32(array.data, checksum)
    return f"{PHASE_1} {PHASE_2} {_shapes()} {checksum}"


def held_in(memory: Array) -> LargeTables:
    """Return the tables as views of `SIZE` bytes."""
    first, second = _shapes()
    phase_1, phase_2 = np.split(memory, [first[0] * first[1]])
    index = _twist_and_slice().sym_coordinates
    return LargeTables(index, phase_1.reshape(first), phase_2.reshape(second), PHASE_2.floor)


def build(threads: int) -> Array:
    """Compute the tables' bytes."""
    require_memory(SIZE + _SCRATCH_BYTES, _WHAT, _ADVICE)
    memory = allocate((SIZE,), np.dtype(np.uint8), _WHAT, _ADVICE)
    tables = held_in(memory)
    jobs = (tables.phase_1, phase_1_graph(), PHASE_1), (tables.phase_2, _phase_2_graph(), PHASE_2)
    with progress.task(_WHAT, sum(scale.deepest + 1 for *_, scale in jobs)) as advance:
        for job in jobs:
            for _ in pruning.fill(*job, threads):
                advance(1)
    return memory


def phase_1_graph() -> Graph:
    """Follow each move from each row, by the steps of `phase_1_entry` in lookups.pxd."""
    c, twists = coordinates.of_3x3x3(), small_tables().twist_slice.classes
    pairs, ud_slices = _twist_and_slice(), len(c.ud_slice.move_table)
    twist_row, ud_slice = np.divmod(pairs.representatives, ud_slices)
    twist = c.twist.move_table[twists.representatives[twist_row]]
    ud_slice = c.ud_slice.move_table[ud_slice]
    twist_row, first = class_and_symmetry(twists.sym_coordinates[twist])
    pair = twist_row * ud_slices + c.ud_slice.conjugates[ud_slice, first]
    row, second = class_and_symmetry(pairs.sym_coordinates[pair])
    symmetry = group.symmetry_products()[first, second]
    return Graph(sym_coordinate(row, symmetry), c.flip, c.extra_flips[ud_slice, symmetry])


def _phase_2_graph() -> Graph:
    c = coordinates.of_3x3x3()
    return graph_of(small_tables().corners_slice.classes, c.corners, c.edges)


@cache
def _twist_and_slice() -> SymClasses:
    """Sort into classes the pairs of a representative twist and any UD slice.

    Finding a row in two steps, by twist and then by UD slice, takes an index that stays in cache.
    """
    c, twists = coordinates.of_3x3x3(), small_tables().twist_slice.classes
    keeps_twist = c.twist.conjugates[twists.representatives] == twists.representatives[:, None]
    ud_slices = np.where(keeps_twist[:, None], c.ud_slice.conjugates, c.ud_slice.conjugates[:, :1])
    firsts = np.arange(len(ud_slices), dtype=np.uint32) * len(c.ud_slice.conjugates)
    return coordinates.classes((firsts[:, None, None] + ud_slices).reshape(-1, UD_SYMMETRIES))


def _shapes() -> list[tuple[int, int]]:
    c, corners = coordinates.of_3x3x3(), small_tables().corners_slice.classes
    return [
        (len(_twist_and_slice().representatives), pruning.row_bytes(c.flip, PHASE_1)),
        (len(corners.representatives), pruning.row_bytes(c.edges, PHASE_2)),
    ]
