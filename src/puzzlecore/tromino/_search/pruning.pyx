"""Rule out placements that would strand a cell: failed-literal probing, one step deep.

If a placement misses a cell, yet overlaps every live placement that covers it, then it is in no
tiling. Ruling it out costs three other cells an option, so they are looked at again, until nothing
changes. What is left does not depend on the order.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from puzzlecore._native.simd cimport load_word, lowest_bit
from puzzlecore._native.support cimport Vector, append, check_signals
from puzzlecore.tromino._search.board cimport (
    BLOCK, FREE, ROUGH, SECONDARY, Board, Grid, options_of, to_corner,
)


cdef enum:
    SIGNAL_INTERVAL = 1 << 20  # cells between two looks at Ctrl-C
    NONE_STRANDED = -1  # in place of a cell that cannot be covered

cdef uint64_t ALL_LIVE = 0x0F0F0F0F0F0F0F0F  # in eight boxes

# The placements *near* a cell are those of the 4x4 boxes from two rows and columns before it to one
# after. A set of them is 64 bits: 16 * row + 4 * column + missing corner.
# For each set of the lower eight options, and of the upper: the near placements that overlap all.
cdef uint64_t OVERLAPPING[2][256]


cdef set cells_of(int row, int col, int missing):
    return {(row + own // 2, col + own % 2) for own in range(4) if own != missing}


cdef void tabulate() except *:
    near = [cells_of(bit // 16 - 2, bit // 4 % 4 - 2, bit % 4) for bit in range(64)]
    missing_the_cell = [bit for bit in range(64) if (0, 0) not in near[bit]]
    cdef int half, option, others
    for half in range(2):
        OVERLAPPING[half][0] = sum([1 << bit for bit in missing_the_cell])
        for option in range(8):
            tile = cells_of(-half, -(option // 4), option % 4)
            overlapping = sum([1 << bit for bit in missing_the_cell if near[bit] & tile])
            for others in range(1 << option):
                OVERLAPPING[half][1 << option | others] = (
                    OVERLAPPING[half][others] & <uint64_t>overlapping
                )


tabulate()


cdef inline uint64_t live_near(Grid grid, Py_ssize_t cell) noexcept nogil:
    cdef uint64_t near = 0, boxes
    cdef int row
    for row in range(4):
        boxes = load_word(grid.live + cell + (row - 2) * grid.stride - 2)
        boxes = (boxes | boxes >> 4) & 0x00FF00FF  # squeeze four bytes into four nibbles
        near |= ((boxes | boxes >> 8) & 0xFFFF) << 16 * row
    return near


cdef inline void mark_rough(Board board, Py_ssize_t box) noexcept nogil:
    """Keep bricks off the blocks that a box touches, since they might use what it has lost."""
    cdef size_t row = box // board.grid.stride, col = box % board.grid.stride, corner
    for corner in range(4):
        board.blocks[(row + corner // 2) // BLOCK + 1, (col + corner % 2) // BLOCK + 1] = ROUGH


cdef struct Scan:
    Py_ssize_t next, stop  # the cells that are still to come
    Py_ssize_t first_followed, stop_followed  # those that are looked at again if they are affected
    Vector worklist


cdef inline uint64_t failing(Grid grid, Py_ssize_t cell) noexcept nogil:
    """Return the near placements, live or not, that would strand a cell that needs a tile."""
    cdef unsigned options = options_of(grid, cell)
    cdef uint64_t needs_tile = grid.cells[cell] & (FREE | SECONDARY) == FREE
    return OVERLAPPING[0][options & 255] & OVERLAPPING[1][options >> 8] & -needs_tile


cdef inline int probe(Board board, Grid grid, Py_ssize_t cell, Scan* scan) except -1 nogil:
    """Rule out what would strand a cell, and return whether it has an option left."""
    cdef uint64_t failed = failing(grid, cell)
    cdef Py_ssize_t box, affected
    cdef int bit, flip
    if not failed:
        return True
    if not options_of(grid, cell):
        return False
    failed &= live_near(grid, cell)
    while failed:
        bit = lowest_bit(failed)
        failed &= failed - 1
        box = cell + ((bit >> 4) - 2) * grid.stride + (bit >> 2 & 3) - 2
        grid.live[box] &= ~(1 << (bit & 3))
        mark_rough(board, box)
        for flip in range(1, 4):
            affected = box + to_corner(grid.stride, bit & 3 ^ flip)
            if scan.first_followed <= affected < scan.stop_followed:
                if not scan.next <= affected < scan.stop:
                    append(&scan.worklist, affected)
    return True


cdef inline bint are_eight_untroubled(Grid grid, Py_ssize_t cell) noexcept nogil:
    """Whether eight cells in a row are all outside, or have both their lower boxes wholly live."""
    return not load_word(grid.cells + cell) or (
        load_word(grid.live + cell) & load_word(grid.live + cell - 1) == ALL_LIVE
    )


cdef inline uint64_t find_suspects(Grid grid, Py_ssize_t first, int count) noexcept nogil:
    """Return a bit for each of up to 64 cells that is worth probing, without a branch on each."""
    cdef uint64_t suspects = 0
    cdef int eight, bit
    for eight in range(0, count, 8):
        if not are_eight_untroubled(grid, first + eight):
            for bit in range(8):
                suspects |= <uint64_t>(failing(grid, first + eight + bit) != 0) << eight + bit
    return suspects & ~0ULL >> 64 - count


cdef Py_ssize_t prune_cells(Board board, Scan* scan) except -2 nogil:
    cdef Grid grid = board.grid
    cdef Py_ssize_t first, cell
    cdef uint64_t suspects
    while (first := scan.next) < scan.stop:
        if first % SIGNAL_INTERVAL < 64 <= first:
            check_signals()
        scan.next = min(first + 64, scan.stop)
        suspects = find_suspects(grid, first, scan.next - first)
        while suspects or scan.worklist.length:
            if scan.worklist.length:
                scan.worklist.length -= 1
                cell = scan.worklist.items[scan.worklist.length]
            else:
                cell = first + lowest_bit(suspects)
                suspects &= suspects - 1
            if not probe(board, grid, cell, scan):
                return cell
    return NONE_STRANDED


cdef prune_rows(Board board, Py_ssize_t top, Py_ssize_t bottom, bint follows_beyond):
    cdef Py_ssize_t cell, stride = board.grid.stride
    cdef Scan scan = Scan(top * stride, bottom * stride, 0, board.rows * stride, Vector(NULL, 0, 0))
    if not follows_beyond:
        scan.first_followed, scan.stop_followed = scan.next, scan.stop
    try:
        with nogil:
            cell = prune_cells(board, &scan)
    finally:
        free(scan.worklist.items)
    return None if cell == NONE_STRANDED else divmod(cell, stride)


def prune(Board board, Py_ssize_t top, Py_ssize_t bottom):
    """Prune a band of a board without tiles. Stop at a cell left without options, and return it.

    Only the band's own boxes change, so threads can take one each. That leaves a few rows between
    each two, for `prune_seam`.
    """
    return prune_rows(board, top and top + 2, bottom - (bottom < board.rows), False)


def prune_seam(Board board, Py_ssize_t top):
    """Finish pruning where a band begins, as far as the consequences reach."""
    return prune_rows(board, top - 1, min(top + 2, board.rows), True)
