# The board that a search works on, and the words that all its kernels use.
#
# A *box* is a 2x2 square, named by its top left cell. Its corners are 0 TL, 1 TR, 2 BL, 3 BR.
# A *placement* is a box and the corner that a tile in it would miss. It is *live* if its three
# cells are in the region, and pruning has not ruled it out.
# An *option* is a placement as one of its cells sees it: 4 * own corner + missing corner. So a set
# of a cell's options is 16 bits, of which 12 can occur. A corner ^ a *flip* of 1, 2 or 3 is each of
# the other corners.

from libc.stdint cimport uint8_t


cdef enum:
    # The byte of a cell, which is 0 outside the region.
    CODE = 15  # as in Tiling.codes, once a tile covers the cell
    FREE = 16  # it is in the region, and no tile covers it
    REQUIRED = 32  # it must be covered from now on. Until then it is optional.
    SECONDARY = 64  # it stays optional to the end, as a secondary item of an exact cover does

    POSSIBLE_OPTIONS = 0x7BDE  # those whose own corner is not the missing one
    # Empty cells round the board, so that an 8x8 window or a 6x6 block may start near its edge.
    MARGIN = 8

    # Kinds of block, for sweep/bricks.pyx. A rough one may hold both sides of a wall.
    BLOCK = 6  # cells a side
    EMPTY = 0
    ROUGH = 1
    OPEN = 2
    BRICKS = 3

    UP = 0
    LEFT = 1
    RIGHT = 2
    DOWN = 3
    # Two neighbours are *linked* if a live placement covers both, and *strongly* if so many do.
    STRONG = 3


cdef struct Grid:
    # Both point to row 0, column 0. A cell is named by its index, row * stride + column.
    uint8_t* cells
    uint8_t* live  # for each box, a bit for each missing corner
    Py_ssize_t stride


cdef class Board:
    cdef Grid grid
    cdef readonly Py_ssize_t rows, cols
    cdef Py_ssize_t open_cells  # those of the region that are not under bricks
    cdef object planes
    cdef uint8_t[:, ::1] blocks  # their kinds, with a border of empty ones
    cdef readonly Py_ssize_t block_rows


cdef inline int option_own(unsigned option) noexcept nogil:
    return option >> 2

cdef inline int option_missing(unsigned option) noexcept nogil:
    return option & 3

cdef inline int option_of_code(unsigned code) noexcept nogil:
    return (code & 3) << 2 | code >> 2


cdef inline Py_ssize_t to_corner(Py_ssize_t stride, int corner) noexcept nogil:
    """How far a corner of a box is from its top left cell."""
    return (corner >> 1) * stride + (corner & 1)


cdef inline Py_ssize_t to_neighbour(Py_ssize_t stride, int direction) noexcept nogil:
    cdef Py_ssize_t length = 1 if direction == LEFT or direction == RIGHT else stride
    return length if direction >= RIGHT else -length


cdef inline int opposite(int direction) noexcept nogil:
    return DOWN - direction


cdef inline uint8_t fitting(const uint8_t* upper, const uint8_t* lower) noexcept nogil:
    """Return the placements that fit on the free cells of a box, given its two rows."""
    cdef uint8_t both_upper = upper[0] & upper[1] & FREE, both_lower = lower[0] & lower[1] & FREE
    return (  # FREE is bit 4, and each term moves it to the bit of the corner that it leaves out
        (both_lower & upper[1]) >> 4
        | (both_lower & upper[0]) >> 3
        | (both_upper & lower[1]) >> 2
        | (both_upper & lower[0]) >> 1
    )


cdef inline unsigned options_of(Grid grid, Py_ssize_t cell) noexcept nogil:
    """Return the live placements that cover a cell."""
    cdef const uint8_t* beside = grid.live + cell - 1
    cdef const uint8_t* above = beside - grid.stride
    return (beside[1] | beside[0] << 4 | above[1] << 8 | above[0] << 12) & POSSIBLE_OPTIONS


cdef inline unsigned options_towards(int direction) noexcept nogil:
    """Return the four options of a cell that cover one of its neighbours too."""
    return 0x005A030C30C05A00ULL >> 16 * direction & 0xFFFF


cdef inline void lay(Grid grid, Py_ssize_t box, int missing) noexcept nogil:
    """Lay a tile, whatever its cells held."""
    cdef int flip, own
    cdef uint8_t* cell
    for flip in range(1, 4):
        own = missing ^ flip
        cell = grid.cells + box + to_corner(grid.stride, own)
        cell[0] = cell[0] & ~(CODE | FREE) | 4 * missing + own


cdef inline void uncover(Grid grid, Py_ssize_t cell) noexcept nogil:
    grid.cells[cell] = grid.cells[cell] & ~CODE | FREE
