# Cover a cell with the tile that has the fewest free neighbours, and if it can be, strands none.
#
# The window is a bitboard round CENTRE. All options are weighed at once, a nibble for each.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from puzzlecore._native.simd cimport bit_count, load_word, lowest_bit
from puzzlecore.tromino._search.board cimport (
    FREE, POSSIBLE_OPTIONS, Grid, lay, option_missing, option_own, options_of, to_corner,
)
from puzzlecore.tromino._search.sweep.bitboards cimport (
    CENTRE, cells_of, flagged, gathered, stranded,
)
from puzzlecore.tromino._search.sweep.links cimport SQUARE, Edges, spread


cdef enum:
    REACH = 3  # how far the choice looks
    NO_OPTION = -1


cdef extern from *:
    const uint64_t NOISE_BITS "0x3333333333333333ULL"


cdef struct Tables:
    uint64_t tile[16]  # for each option
    uint64_t beside[16]  # the cells that share an edge with that
    uint64_t fitting[512]  # for each set of the middle 3x3 cells, 1 if the tile lies on them
    uint64_t nibbles[256]  # for each set of eight options, 1 if it is among them
    uint64_t touching[5][32]  # for each set of cells in a row of the 5x5, how many are beside it
    uint64_t around[64]  # for each cell of a square, itself and those that touch it


cdef inline unsigned three_by_three(uint64_t cells) noexcept nogil:
    cells >>= CENTRE - 8 - 1
    return cells & 0o7 | cells >> 5 & 0o70 | cells >> 10 & 0o700


cdef inline void tabulate(Tables* tables) noexcept:
    """Fill tables that are all zeros."""
    cdef unsigned option, row
    cdef uint64_t tile, cells
    cdef int bit
    for bit in range(64):
        tables.around[bit] = spread(Edges(0, ~0ULL), spread(Edges(~0ULL, 0), 1ULL << bit))
    for bit in range(8):
        for cells in range(256):
            tables.nibbles[cells] |= (cells >> bit & 1) << 4 * bit
    for option in range(16):
        tile = cells_of(1ULL << CENTRE - to_corner(8, option_own(option)), option_missing(option))
        tables.tile[option], tables.beside[option] = tile, spread(Edges(~0ULL, ~0ULL), tile) ^ tile
        if not POSSIBLE_OPTIONS >> option & 1:
            continue
        for cells in range(512):
            tables.fitting[cells] |= <uint64_t>(three_by_three(tile) & ~cells == 0) << 4 * option
        for row in range(5):
            for cells in range(32):
                tables.touching[row][cells] |= (
                    <uint64_t>bit_count(tables.beside[option] & cells << 8 * row + 9) << 4 * option
                )


cdef inline int cheapest(uint64_t options, uint64_t costs) noexcept nogil:
    cdef uint64_t without
    cdef int bit
    for bit in reversed(range(4)):
        without = options & ~(costs >> bit)
        options = without or options
    return lowest_bit(options) >> 2


cdef inline int greedy_option(
    const Tables* tables, uint64_t free, unsigned live, uint64_t noise
) noexcept nogil:
    """Choose among the `live` options that fit, if there are any. `noise` breaks near ties."""
    cdef uint64_t options = tables.fitting[three_by_three(free)], costs = noise & NOISE_BITS
    cdef int row, option, first = NO_OPTION
    options &= tables.nibbles[live & 255] | tables.nibbles[live >> 8] << 32
    for row in range(5):
        costs += tables.touching[row][free >> 8 * row + 9 & 31]
    while options:
        option = cheapest(options, costs)
        if not stranded(free ^ tables.tile[option]) & tables.beside[option]:
            return option
        first = option if first == NO_OPTION else first
        options ^= 1ULL << 4 * option
    return first


cdef struct Surroundings:
    # The free cells of a square and REACH more on every side, with a word for each row.
    uint32_t rows[SQUARE + 2 * REACH]
    uint64_t free  # the square's own, as its bitboard


cdef inline void look_round(
    Surroundings* near, Grid grid, Py_ssize_t first, uint64_t cells
) noexcept nogil:
    """Read the rows that matter to some cells of the square that begins at `first`."""
    cdef int row = lowest_bit(cells) // SQUARE
    cdef const uint8_t* flags
    near.free = flagged(grid, first, FREE)
    while row < 2 * REACH or row < SQUARE + 2 * REACH and cells >> SQUARE * (row - 2 * REACH):
        flags = grid.cells + first + (row - REACH) * grid.stride - REACH
        near.rows[row] = gathered(load_word(flags) // FREE)
        near.rows[row] |= gathered(load_word(flags + 8) // FREE) << 8
        row += 1


cdef inline bint lay_greedily(
    const Tables* tables, Surroundings* near, Grid grid, Py_ssize_t cell, int bit, uint64_t noise
) noexcept nogil:
    """Cover the cell that is `bit` of its square. Return whether any tile fits."""
    cdef uint32_t* rows = near.rows + (bit >> 3)
    cdef uint64_t window = 0, tile
    cdef int row, col = bit & 7
    for row in range(2 * REACH + 1):
        window |= <uint64_t><uint8_t>(rows[row] >> col) << 8 * row
    cdef int option = greedy_option(tables, window, options_of(grid, cell), noise)
    if option == NO_OPTION:
        return False
    lay(grid, cell - to_corner(grid.stride, option_own(option)), option_missing(option))
    tile = tables.tile[option]
    for row in range(REACH - 1, REACH + 2):
        rows[row] ^= <uint32_t><uint8_t>(tile >> 8 * row) << col
    tile = tile << (bit - CENTRE & 63) | tile >> (CENTRE - bit & 63)  # rotated into place
    near.free &= ~(tile & tables.around[bit])
    return True
