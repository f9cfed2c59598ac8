"""A region as a search sees it: two bytes for each cell, which board.pxd explains."""

from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memset

import numpy as np

from puzzlecore._grids.keys import NO_KEYS, keys_of
from puzzlecore._native.simd cimport CACHE_LINE, load_word
from puzzlecore._native.support cimport Vector, append


cdef enum:
    ALIASING_FROM = 1024  # bytes in a row

PADDING = 2 * MARGIN  # about the rows and the columns that a board adds to its region's


cdef class Board:
    """An empty board. `load` every row, and then `find_placements` in every row."""

    def __init__(self, Py_ssize_t rows, Py_ssize_t cols):
        # One margin serves as the right of a row and as the left of the next.
        cdef Py_ssize_t stride = cols + MARGIN
        if stride > ALIASING_FROM:  # an odd number of cache lines, so that rows take different sets
            stride += -(stride + CACHE_LINE) & 2 * CACHE_LINE - 1
        self.planes = np.zeros((2, rows + 2 * MARGIN, stride), np.uint8)
        cdef uint8_t[:, :, ::1] planes = self.planes
        self.rows, self.cols = rows, cols
        self.grid = Grid(&planes[0, MARGIN, 0], &planes[1, MARGIN, 0], stride)
        self.block_rows = (rows - 1) // BLOCK + 1
        self.blocks = np.zeros((self.block_rows + 2, (cols - 1) // BLOCK + 3), np.uint8)

    def reset(self):
        """Forget all that `load` and `find_placements` do not overwrite."""
        memset(&self.blocks[0, 0], EMPTY, self.blocks.shape[0] * self.blocks.shape[1])
        self.open_cells = 0

    def load(self, Py_ssize_t top, inside, secondary=None):
        """Set the rows from `top` on. `secondary` masks those of the cells that need no tile."""
        cells = self._cells(top, top + len(inside))
        np.multiply(inside.view(np.uint8), np.uint8(FREE), out=cells)
        if secondary is not None:
            cells[secondary] |= <uint8_t>SECONDARY
        cdef Py_ssize_t count = np.count_nonzero(inside)
        self.open_cells += count

    def find_placements(self, Py_ssize_t top, Py_ssize_t bottom):
        """Make live every placement that fits, in the boxes of some rows."""
        cdef Py_ssize_t box, stride = self.grid.stride
        cdef const uint8_t* upper = self.grid.cells + top * stride
        cdef const uint8_t* lower = upper + stride
        cdef uint8_t* live = self.grid.live + top * stride
        with nogil:
            for box in range((bottom - top) * stride):
                live[box] = fitting(upper + box, lower + box)

    def require_all(self):
        """Require all but the secondary cells at once, rather than as a sweep comes to them."""
        cells = self._cells(0, self.rows)
        cells[cells & (FREE | SECONDARY) == FREE] |= <uint8_t>REQUIRED

    def read_codes(self, Py_ssize_t top, out):
        """Write the codes of the rows from `top` on. A cell without a tile gets 0."""
        np.bitwise_and(self._cells(top, top + len(out)), np.uint8(CODE), out=out)

    def copy_codes(self, runs, uint8_t[:, ::1] out):
        """Write the codes of some runs of cells, to the same places."""
        cdef const int64_t[:] rows = runs.rows, starts = runs.starts, stops = runs.stops
        cdef Py_ssize_t run, col
        cdef const uint8_t* cells
        cdef uint8_t* codes
        with nogil:
            for run in range(rows.shape[0]):
                cells, codes = self.grid.cells + rows[run] * self.grid.stride, &out[rows[run], 0]
                for col in range(starts[run], stops[run]):
                    codes[col] = cells[col] & CODE

    def cells_left(self):
        """Return the keys of the cells that have no tile, though they are not secondary."""
        cdef Vector left = Vector(NULL, 0, 0)
        cdef Py_ssize_t eight, cell, stride = self.grid.stride
        cdef const uint8_t* cells = self.grid.cells
        try:
            with nogil:
                for eight in range(0, self.rows * stride, 8):
                    if load_word(cells + eight) & 0x0101010101010101ULL * FREE:
                        for cell in range(eight, eight + 8):
                            if cells[cell] & (FREE | SECONDARY) == FREE:
                                append(&left, cell)
            found = np.asarray(<Py_ssize_t[:left.length]>left.items) if left.length else NO_KEYS
            return keys_of(*np.divmod(found, stride))
        finally:
            free(left.items)

    def cut_out(self, box, bint requires_all=False):
        """Return the board that a window makes when the tiles that lie wholly in it are lifted.

        Its secondary cells are those that are not required yet, unless it `requires_all`.
        """
        flags = self._cells(0, self.rows)[box]
        inside, codes = flags & (FREE | CODE) != 0, flags & CODE
        for cells, tiles, is_second in (inside, codes, 2), (inside.T, codes.T, 1):  # in its box
            last = len(cells) - 1
            cells[0] &= tiles[0] & is_second == 0
            cells[last] &= (tiles[last] & is_second != 0) | (tiles[last] == 0)
        part = Board(*inside.shape)
        is_optional = flags & SECONDARY != 0 if requires_all else flags & REQUIRED == 0
        part.load(0, inside, inside & is_optional)
        part.find_placements(0, part.rows)
        np.bitwise_and(part.live, self.live[box], out=part.live)
        return part

    def paste(self, box, inside, codes):
        """Replace the tiles on some cells of a window."""
        flags = self._cells(0, self.rows)[box]
        tiles = np.where(codes, codes, np.uint8(FREE))
        np.copyto(flags, flags & np.uint8(REQUIRED | SECONDARY) | tiles, where=inside)

    @property
    def free(self):
        return self._cells(0, self.rows) & FREE != 0

    @property
    def secondary(self):
        return self._cells(0, self.rows) & SECONDARY != 0

    @property
    def live(self):
        """A view of each box's live placements."""
        return self.planes[1, MARGIN : MARGIN + self.rows, : self.cols]

    def _cells(self, top, bottom):
        return self.planes[0, MARGIN + top : MARGIN + bottom, : self.cols]
