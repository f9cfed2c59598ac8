# The board in *squares* of 8x8 cells, each of which has bitboards: bit 8 * row + column is a cell.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from puzzlecore.tromino._search.board cimport Board


cdef enum:
    SQUARE = 8


cdef extern from *:
    const uint64_t FIRST_COLUMN "0x0101010101010101ULL"
    const uint64_t LAST_COLUMN "0x8080808080808080ULL"


cdef struct Edges:
    uint64_t right, down  # the cells that are joined to that neighbour


cdef struct Square:
    Edges strong, linked
    # The rest is for ordering.pyx, and fills a cache line. Each pair is for its two queues.
    uint64_t unordered
    uint64_t waiting[2]
    int32_t next[2]


@cython.final
cdef class Links:
    cdef Board board
    cdef Square* squares  # in reading order, between two empty rows
    cdef uint8_t[::1] has_cells  # for each, so that a scan need not load the empty ones
    cdef readonly Py_ssize_t rows, cols
    cdef char* memory


cdef inline Py_ssize_t first_cell(Links links, int32_t square) noexcept nogil:
    cdef int32_t row = square // <int32_t>links.cols, col = square % <int32_t>links.cols
    return SQUARE * (row * links.board.grid.stride + col)


cdef inline uint64_t spread(Edges edges, uint64_t cells) noexcept nogil:
    """Return some cells, and those of their square that edges join to them."""
    cdef uint64_t right = edges.right & ~LAST_COLUMN
    return (
        cells
        | (cells & right) << 1 | cells >> 1 & right
        | (cells & edges.down) << SQUARE | cells >> SQUARE & edges.down
    )
