"""Cut a board into pieces, and have the kernels look at each on its own."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from puzzlecore._core import slicing
from puzzlecore._core.arguments import Array
from puzzlecore._core.slicing import Ranges, divide_up
from puzzlecore._grids.labels import Labels, read_block
from puzzlecore._grids.shapes import Cell
from puzzlecore._io import any_array
from puzzlecore.lazy import LazyArray
from puzzlecore.tromino._verifier import shapes

# A cell's verdict depends on its neighbours' neighbours.
HALO = 2
# A piece stays in cache while it is worked on, and its halo adds an eighth at most.
_PIECE_CELLS, _PIECE_WIDTH = 1 << 19, 1 << 14
_TALLER = 8  # which leaves only the kernel's own time
# A stored piece is this many chunks a side, since its halo costs whole chunks too.
_PIECE_CHUNKS = 2
# The kernel takes as long for a row this short as for a row of two cells.
_NARROW = 32
_NO_CODE = 16


def parts(board: Any, ranges: Ranges, read_once: bool) -> Iterator[Ranges]:
    """Cut a window of a board into the parts that pieces judge, in reading order.

    `read_once` says that the kernel makes one pass over a piece, which then need not fit in cache.
    """
    if chunks := any_array.chunk_shape(board):
        # Set back by the halo, a piece reaches into its neighbours on two sides, not four.
        setback, block = HALO, tuple(max(HALO + 1, _PIECE_CHUNKS * side) for side in chunks)
    else:
        width = min(len(ranges[1]), _PIECE_WIDTH)
        needs_no_copy = isinstance(board, np.ndarray) and board.dtype.kind in "iu"
        is_tall = read_once and needs_no_copy and _NARROW <= width == len(ranges[1])
        setback, block = 0, (_PIECE_CELLS * (_TALLER if is_tall else 1) // width, width)
    for part in slicing.blocks(tuple(len(axis) + setback for axis in ranges), block):
        moved = tuple(slice(max(0, span.start - setback), span.stop - setback) for span in part)
        yield slicing.within(ranges, moved)


def with_halo(part: Ranges, shape: tuple[int, ...]) -> tuple[slice, ...]:
    return tuple(
        slice(max(0, axis.start - HALO), min(size, axis.stop + HALO))
        for axis, size in zip(part, shape, strict=True)
    )


@dataclass
class Piece:
    """A part of a board with its halo, and what was found in it. Cells count within `block`."""

    block: Labels
    origin: Cell  # of the block on the board
    part: tuple[slice, slice]
    buffer: Array | None = None  # that holds the block, if it was computed
    lone_cells: list[Cell] = field(default_factory=list)  # the first two, if before the fault
    fault: Cell | None = None
    elbows: Array | None = None  # a mask for each row of the part

    @classmethod
    def read(cls, board: Any, part: Ranges, spent: "Piece | None" = None) -> "Piece":
        """Read a piece. A lazy one takes the memory of a `spent` one, which saves page faults."""
        window = with_halo(part, board.shape)
        (rows, cols), top, left = part, window[0].start, window[1].start
        inner = slice(rows.start - top, rows.stop - top), slice(cols.start - left, cols.stop - left)
        if not (isinstance(board, LazyArray) and board.dtype.kind in "iu"):
            return cls(read_block(board, window), (top, left), inner)
        shape = window[0].stop - top, window[1].stop - left
        size, buffer = shape[0] * shape[1], spent.buffer if spent else None
        if buffer is None or buffer.size < size:
            buffer = np.empty(size, board.dtype)
        keys = board.read(window, out=buffer[:size].reshape(shape), threads=1)
        return cls(Labels(keys), (top, left), inner, buffer)

    @property
    def size(self) -> int:
        rows, cols = self.part
        return int((rows.stop - rows.start) * (cols.stop - cols.start))

    def on_board(self, cell: Cell) -> Cell:
        return self.origin[0] + cell[0], self.origin[1] + cell[1]

    def survey_labels(self, outside: Array | None = None, keep_elbows: bool = False) -> None:
        """Look for lone cells and faults. `outside` masks the cells that no tile may cover."""
        keys, (rows, cols) = self.block.keys, self.part
        words = divide_up(keys.shape[1], 64)
        if keep_elbows:
            self.elbows = np.empty((rows.stop - rows.start, words), np.uint64)
        elif outside is None and keys.shape[1] < min(_NARROW, keys.shape[0]):
            on_its_side = np.ascontiguousarray(keys.T).view(np.uint8)
            lone, fault = shapes.survey_labels(on_its_side, keys.itemsize, _bounds(cols, rows))
            if not lone and fault is None:  # otherwise, the first must be found in reading order
                return
        packed = None
        if outside is not None:
            packed = np.zeros((keys.shape[0], 8 * words), np.uint8)
            packed[:, : divide_up(keys.shape[1], 8)] = np.packbits(
                outside, axis=1, bitorder="little"
            )
        self.lone_cells, self.fault = shapes.survey_labels(
            keys.view(np.uint8), keys.itemsize, _bounds(rows, cols), packed, self.elbows
        )

    def survey_codes(self) -> None:
        codes = self.block.keys
        if codes.dtype != np.uint8:
            codes = np.where((codes >= 0) & (codes < _NO_CODE), codes, _NO_CODE).astype(
                np.uint8, "C"
            )
        self.lone_cells, self.fault = shapes.survey_codes(codes, _bounds(*self.part))


def _bounds(rows: slice, cols: slice) -> tuple[int, int, int, int]:
    return rows.start, rows.stop, cols.start, cols.stop
