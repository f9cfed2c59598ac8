"""Find which free cells are linked, and which strongly, as bitboards."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free

import numpy as np

from puzzlecore._native.pages cimport prefer_huge_pages
from puzzlecore._native.simd cimport CACHE_LINE, load_word, static_require
from puzzlecore.tromino._search.board cimport FREE, STRONG, Board, Grid
from puzzlecore.tromino._search.sweep.bitboards cimport flagged, gathered


cdef enum:
    # If only one cell in so many is free, most small pages of squares are never touched.
    SPARSE = 16
    # Rows of more squares are padded, so that those of a district take different cache sets.
    ALIASING_FROM = 64


@cython.final
cdef class Links:
    """The squares of a board, in `rows` and `cols`. Call `find` on every row."""

    def __init__(self, Board board):
        self.board = board
        self.rows, self.cols = (board.rows - 1) // SQUARE + 1, (board.cols - 1) // SQUARE + 1
        if self.cols > ALIASING_FROM:
            self.cols += (ALIASING_FROM // 4 - self.cols) & ALIASING_FROM // 2 - 1
        cdef size_t size = ((self.rows + 2) * self.cols + 1) * sizeof(Square)
        self.memory = <char*>calloc(size, 1)
        if self.memory == NULL:
            raise MemoryError
        if board.open_cells * SPARSE > board.rows * board.cols:
            prefer_huge_pages(self.memory, size)
        self.squares = <Square*>(self.memory + -<size_t>self.memory % CACHE_LINE) + self.cols
        self.has_cells = np.zeros(self.rows * self.cols, np.uint8)

    def __dealloc__(self):
        free(self.memory)

    def find(self, Py_ssize_t top, Py_ssize_t bottom):
        cdef Grid grid = self.board.grid
        cdef Py_ssize_t row, col, first
        cdef uint64_t cells
        cdef Square* square
        with nogil:
            for row in range(top, bottom):
                for col in range((self.board.cols - 1) // SQUARE + 1):
                    first = SQUARE * (row * grid.stride + col)
                    cells = flagged(grid, first, FREE)
                    if cells:
                        square = &self.squares[row * self.cols + col]
                        square.unordered, self.has_cells[row * self.cols + col] = cells, True
                        find_edges(square, grid.live + first, grid.stride)


cdef inline void find_edges(Square* square, const uint8_t* live, Py_ssize_t stride) noexcept nogil:
    """Two boxes have each edge, and in each, two placements cover it. Shift those to bit 0."""
    cdef Edges strong = Edges(0, 0), linked = Edges(0, 0)
    cdef uint64_t own, above, before
    cdef int row
    for row in range(0, 64, 8):
        own, above, before = load_word(live), load_word(live - stride), load_word(live - 1)
        strong.right |= gathered(three_of(own >> 2, own >> 3, above, above >> 1)) << row
        strong.down |= gathered(three_of(own >> 1, own >> 3, before, before >> 2)) << row
        linked.right |= gathered(own >> 2 | own >> 3 | above | above >> 1) << row
        linked.down |= gathered(own >> 1 | own >> 3 | before | before >> 2) << row
        live += stride
    square.strong, square.linked = strong, linked


cdef inline uint64_t three_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) noexcept nogil:
    static_require(STRONG == 3)
    return a & b & (c | d) | c & d & (a | b)
