# Cover one cell by changing only the 8x8 window round it, which is worked on as bitboards.
#
# Bit 8 * row + column stands for a cell of the window, or for the box that starts there. The cell
# to be covered is at row 3, column 3.

from libc.stdint cimport uint8_t, uint64_t

from puzzlecore._native.simd cimport load_word, lowest_bit
from puzzlecore.tromino._search.board cimport FREE, REQUIRED, Grid, lay, to_corner, uncover


cdef enum:
    CENTRE = 3 * 8 + 3
    NODES_FOR_5 = 40  # the budgets of the two windows
    NODES_FOR_8 = 300


cdef extern from *:
    const uint64_t BOXES_OF_8 "0x007F7F7F7F7F7F7FULL"  # those that lie wholly in the window
    const uint64_t BOXES_OF_5 "0x0000001E1E1E1E00ULL"  # or in the 5x5 cells round the centre
    const uint64_t LOW_BITS "0x0101010101010101ULL"
    const uint64_t GATHER_LOW_BITS "0x0102040810204080ULL"


cdef inline uint64_t gathered(uint64_t bytes) noexcept nogil:
    """Return the lowest bits of a word's bytes, as one byte."""
    return (bytes & LOW_BITS) * GATHER_LOW_BITS >> 56


cdef inline uint64_t scattered(uint64_t bits) noexcept nogil:
    """Undo `gathered` on the lowest byte."""
    return (bits & 0x7F) * 0x0002040810204081ULL & LOW_BITS | (bits & 0x80) << 49


cdef inline uint64_t bitboard(
    const uint8_t* centre, Py_ssize_t stride, unsigned flag, int rows
) noexcept nogil:
    """Return the bitboard of one flag of the bytes round `centre`, for the first `rows` rows."""
    cdef uint64_t board = 0
    cdef int row
    for row in range(rows):
        board |= gathered(load_word(centre + (row - 3) * stride - 3) >> lowest_bit(flag)) << 8 * row
    return board


cdef inline uint64_t flagged(Grid grid, Py_ssize_t first, unsigned flag) noexcept nogil:
    """Return the bitboard of the 8x8 cells whose top left one is `first`."""
    return bitboard(grid.cells + first + 3 * grid.stride + 3, grid.stride, flag, 8)


cdef inline uint64_t cells_of(uint64_t boxes, int missing) noexcept nogil:
    """Return the cells that placements of one kind cover."""
    return (
        boxes << to_corner(8, missing ^ 1)
        | boxes << to_corner(8, missing ^ 2)
        | boxes << to_corner(8, missing ^ 3)
    )


cdef inline uint64_t boxes_within(uint64_t cells, int missing) noexcept nogil:
    """Return the boxes in which a placement of one kind lies wholly on `cells`."""
    return (
        cells >> to_corner(8, missing ^ 1)
        & cells >> to_corner(8, missing ^ 2)
        & cells >> to_corner(8, missing ^ 3)
    )


cdef inline uint64_t stranded(uint64_t free) noexcept nogil:
    """Return the free cells that are in no box with two others."""
    cdef uint64_t both = free & free >> 1, either = free | free >> 1
    cdef uint64_t boxes = (both & either >> 8 | either & both >> 8) & BOXES_OF_8
    boxes |= boxes << 1
    return free & ~(boxes | boxes << 8)


cdef struct Backtracking:
    uint64_t live[4]  # for each missing corner, the boxes
    uint64_t laid[4]  # the answer
    uint64_t required
    int nodes_left


cdef inline bint backtrack(Backtracking* task, uint64_t free) noexcept nogil:
    """Cover the required cells among `free`, the most constrained first."""
    cdef uint64_t wanted = free & task.required
    if not wanted:
        return True
    task.nodes_left -= 1
    if task.nodes_left < 0:
        return False

    cdef uint64_t boxes[4]
    cdef uint64_t once = 0, twice = 0, thrice = 0, covered, cell, choices, box
    cdef int missing, flip
    for missing in range(4):
        boxes[missing] = task.live[missing] & boxes_within(free, missing)
        for flip in range(1, 4):
            covered = boxes[missing] << to_corner(8, missing ^ flip)
            thrice |= twice & covered
            twice |= once & covered
            once |= covered
    if wanted & ~once:
        return False
    cell = wanted & ~twice or wanted & ~thrice or wanted
    cell &= -cell
    for missing in range(4):
        choices = boxes[missing] & (
            cell >> to_corner(8, missing ^ 1)
            | cell >> to_corner(8, missing ^ 2)
            | cell >> to_corner(8, missing ^ 3)
        )
        while choices:
            box = choices & -choices
            choices ^= box
            if backtrack(task, free & ~cells_of(box, missing)):
                task.laid[missing] |= box
                return True
    return False


cdef inline bint retile_by_backtracking(Grid grid, Py_ssize_t cell) noexcept nogil:
    """Cover a cell by lifting the tiles in the 5x5 window round it, or else in the 8x8."""
    cdef const uint8_t* centre = grid.cells + cell
    cdef uint64_t free = bitboard(centre, grid.stride, FREE, 8)
    cdef uint64_t code_bits[4]
    cdef uint64_t tiles[4]
    cdef uint64_t live[4]
    cdef uint64_t elbows, boxes, lifted
    cdef int bit, missing, attempt
    cdef Backtracking task
    task.required = bitboard(centre, grid.stride, REQUIRED, 8)
    for bit in range(4):
        code_bits[bit] = bitboard(centre, grid.stride, 1 << bit, 8)
        live[bit] = bitboard(grid.live + cell, grid.stride, 1 << bit, 7)
    # At a tile's elbow, the own corner is opposite the missing one.
    elbows = (code_bits[0] ^ code_bits[2]) & (code_bits[1] ^ code_bits[3])
    for missing in range(4):
        tiles[missing] = (
            elbows
            & (code_bits[2] if missing & 1 else ~code_bits[2])
            & (code_bits[3] if missing & 2 else ~code_bits[3])
        ) >> to_corner(8, missing ^ 3)

    for attempt in range(2):
        boxes, lifted = BOXES_OF_8 if attempt else BOXES_OF_5, 0
        task.nodes_left = NODES_FOR_8 if attempt else NODES_FOR_5
        for missing in range(4):
            task.live[missing], task.laid[missing] = live[missing] & boxes, 0
            lifted |= cells_of(tiles[missing] & boxes, missing)
        if backtrack(&task, free | lifted):
            replace_tiles(grid, cell - 3 * grid.stride - 3, lifted & ~task.required, task.laid)
            return True
    return False


cdef inline void replace_tiles(
    Grid grid, Py_ssize_t first, uint64_t freed, const uint64_t* laid
) noexcept nogil:
    cdef uint64_t boxes
    cdef int missing, bit
    while freed:
        bit = lowest_bit(freed)
        freed &= freed - 1
        uncover(grid, first + (bit >> 3) * grid.stride + (bit & 7))
    for missing in range(4):
        boxes = laid[missing]
        while boxes:
            bit = lowest_bit(boxes)
            boxes &= boxes - 1
            lay(grid, first + (bit >> 3) * grid.stride + (bit & 7), missing)
