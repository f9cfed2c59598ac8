"""The optimal search's tables, which grow with the memory that it is given.

A *ball* is a pruning table of one bit an entry: whether the entry is within a radius of solved.
The search spends nearly all its time at that radius and one move beyond, so more entries gain more
than a second bit would. A ball refines each row of phase 1's large table into one for each value
of a partition of the corners. To fit a size, neighbouring rows are merged by OR.
"""

import zlib
from typing import NamedTuple

import numpy as np

from puzzlecore._core import progress
from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocating
from puzzlecore._core.threads import map_ordered, run_all
from puzzlecore._core.words import format_bytes
from puzzlecore.cube._solvers.cubies.partitions import partition
from puzzlecore.cube._solvers.tables import breadth_first, large_tables, pruning

_CLASSES, _ROW_WORDS = 68_355, 2**11 // 64  # of twist and UD slice, and for the flips
_PIECE_ROWS = 2048  # whose bits stay in cache
# The entries one move inside the radius are listed in this many passes, to save memory.
_PASSES = 6
_LAST_STEP = 3  # each of those passes takes about so many times as long as an earlier step


class Shape(NamedTuple):
    """A size of ball. Its radius is the greatest that sets under half of the bits."""

    values: int  # of its partition
    rows: int  # for each class, once they are merged
    radius: int
    speed: float  # of a long search with it, against one with no ball

    def size(self) -> int:
        return 8 * _ROW_WORDS * _CLASSES * self.rows

    def memory(self) -> int:
        """Return the bytes of all the tables, if this is the ball."""
        return self.size() + large_tables.SIZE

    def memory_to_build(self) -> int:
        return self.size() * 4 // 3

    def file_name(self) -> str:
        return f"cube3-optimal-{self.rows}.bin"

    def recipe(self) -> str:
        numbering = zlib.crc32(partition(self.values).of_code.data)
        return f"{self.values} {self.rows} {self.radius} {numbering} {large_tables.recipe()}"

    def row_of(self, values: Array) -> Array:
        return (values.astype(np.uint32) * self.rows // self.values).astype(np.uint16)


# Beyond the last, twice the size gains only a quarter, and a radius of 11 would need far more.
SHAPES = [Shape(35, 12, 9, 3), Shape(35, 35, 10, 4), Shape(70, 70, 10, 7), Shape(315, 140, 10, 19)]


def within(memory: float) -> list[Shape]:
    """Return the shapes that fit, the largest first."""
    return [shape for shape in reversed(SHAPES) if shape.memory() <= memory]


def build(shape: Shape, threads: int) -> Array:
    """Compute a ball's bytes. The smaller balls on the way are sparse, and are kept as lists."""
    what = f"building a table of {format_bytes(shape.size())}"
    with allocating(shape.memory_to_build(), what, "lower `memory=`"):
        table = np.empty((_CLASSES, shape.rows, _ROW_WORDS), np.uint64)
    corners = partition(shape.values)
    mark = pruning.marker(large_tables.phase_1_graph(), corners)
    step = _PIECE_ROWS // shape.values
    parts = [slice(first, first + step) for first in range(0, _CLASSES, step)]

    def grown(inner: pruning.Listed, within: list[slice]) -> pruning.Listed:
        """List the entries of some parts that are a move from `inner`, as its own all are."""
        counts = np.zeros((_CLASSES, shape.values), np.uint16)

        def listed(part: slice) -> Array:
            marks = np.zeros((*counts[part].shape, _ROW_WORDS), np.uint64)
            mark(inner, part, marks)
            advance(1)
            return breadth_first.list_columns(marks.reshape(-1, _ROW_WORDS), counts[part].ravel())

        columns = np.concatenate(list(map_ordered(listed, within, threads)))
        return pruning.Listed.of(counts, columns)

    def finish(outer: pruning.Listed) -> None:
        def mark_part(part: slice) -> None:
            mark(outer, part, table[part])
            advance(_LAST_STEP)

        run_all(mark_part, parts, threads)

    with progress.task(what, len(parts) * (shape.radius - 1 + _LAST_STEP * _PASSES)) as advance:
        run_all(lambda part: table[part].fill(0), parts, threads)
        counts = np.zeros((_CLASSES, shape.values), np.uint16)
        counts[0, corners.solved] = 1
        inner = pruning.Listed.of(counts, np.zeros(1, np.uint16))
        for _ in range(shape.radius - 2):
            inner = grown(inner, parts)
        for first in range(0, len(parts), stride := -(-len(parts) // _PASSES)):
            finish(grown(inner, parts[first : first + stride]))
    return table.reshape(-1).view(np.uint8)
