"""Require the cells of a visit one by one, and cover each that is not covered yet."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t

from puzzlecore._native.simd cimport bit_count, lowest_bit, static_require
from puzzlecore._native.support cimport hashed
from puzzlecore.tromino._search.board cimport (
    FREE, REQUIRED, SECONDARY, Grid, lay, option_missing, option_own, options_of, to_corner,
)
from puzzlecore.tromino._search.cdcl.solver cimport SATISFIABLE, retile_by_cdcl
from puzzlecore.tromino._search.sweep.bitboards cimport (
    CENTRE, cells_of, bitboard, retile_by_backtracking, stranded,
)
from puzzlecore.tromino._search.sweep.ordering cimport DISTRICT, Order, to_spot


cdef enum:
    # Work, as the CDCL solver counts it, after which a sweep returns so as to allow Ctrl-C.
    QUOTA = 1 << 20
    STRANDING = 64  # what stranding a cell costs a tile: more than all its neighbours could
    # CDCL is tried within each radius from the first to the last.
    FIRST_RADIUS = 5
    RADIUS_STEP = 3
    LAST_RADIUS = 11
    CONFLICTS_PER_RADIUS = 60

# Sweeps of districts that are apart must never meet.
static_require(2 * (LAST_RADIUS + 2) < <int>DISTRICT)

# For each option of the cell at CENTRE: its tile, and the cells that share an edge with that.
cdef uint64_t TILE[16]
cdef uint64_t BESIDE[16]
# For each set of the 3x3 cells round a cell, the options that lie on them.
cdef uint16_t FITTING[512]


cdef inline unsigned three_by_three(uint64_t cells) noexcept nogil:
    cells >>= CENTRE - 8 - 1
    return cells & 0o7 | cells >> 5 & 0o70 | cells >> 10 & 0o700


cdef void tabulate() noexcept:
    cdef unsigned option, cells
    cdef uint64_t tile
    for option in range(16):
        tile = cells_of(1ULL << CENTRE - to_corner(8, option_own(option)), option_missing(option))
        TILE[option], BESIDE[option] = tile, (tile << 1 | tile >> 1 | tile << 8 | tile >> 8) & ~tile
        for cells in range(512):
            FITTING[cells] |= (three_by_three(tile) & ~cells == 0) << option


tabulate()


cdef inline bint lay_greedily(Grid grid, Py_ssize_t cell, uint64_t noise) noexcept nogil:
    """Cover a cell with the tile that has the fewest free neighbours, and if it can, strands none.

    Return whether any tile fits. `noise` breaks near ties.
    """
    cdef uint64_t free = bitboard(grid.cells + cell, grid.stride, FREE, 7), beside
    cdef unsigned options = options_of(grid, cell) & FITTING[three_by_three(free)]
    cdef unsigned cost, option, best = ~0U
    if not options:
        return False
    while options:
        option = lowest_bit(options)
        options &= options - 1
        beside = BESIDE[option] & free
        cost = bit_count(beside) + STRANDING * (stranded(free ^ TILE[option]) & beside != 0)
        best = min(best, 16 * (cost + <unsigned>(noise >> 2 * option & 3)) + option)
    option = best % 16
    lay(grid, cell - to_corner(grid.stride, option_own(option)), option_missing(option))
    return True


@cython.final
cdef class Sweep:
    """One visit of an order, taken backwards.

    If a cell cannot be covered by changes near it, a `lenient` sweep leaves it optional, and any
    other stops with the cell as `stuck`. Unless `seed` is 0, it varies the choice of tiles.
    """

    cdef Order order
    cdef Py_ssize_t first_cell, start, position
    cdef uint64_t seed
    cdef bint lenient
    cdef readonly object stuck

    def __init__(self, Order order, visit, uint64_t seed, bint lenient):
        district, self.start, self.position = visit
        self.order, self.first_cell = order, order.first_cell(district)
        self.seed, self.lenient = seed, lenient

    @property
    def cells_left(self):
        return self.position - self.start

    def advance(self):
        """Sweep for some milliseconds at most. A cell that was stuck must be covered by now."""
        cdef Grid grid = self.order.board.grid
        cdef Py_ssize_t position = self.position, cell = 0, work = 0
        cdef unsigned spot
        cdef uint8_t flags
        cdef bint is_stuck = False
        with nogil:
            while position > self.start and work < QUOTA:
                spot = self.order.spots[position - 1]
                cell = self.first_cell + to_spot(grid.stride, spot)
                flags = grid.cells[cell]
                if not flags & SECONDARY:
                    grid.cells[cell] = flags | REQUIRED
                    if flags & FREE and not self.cover(grid, cell, &work):
                        is_stuck = not self.lenient
                        if is_stuck:
                            break
                        grid.cells[cell] = flags
                position -= 1
        self.position = position
        self.stuck = divmod(cell, grid.stride) if is_stuck else None

    cdef inline int cover(self, Grid grid, Py_ssize_t cell, Py_ssize_t* work) except -1 nogil:
        if lay_greedily(grid, cell, hashed(self.seed + cell) if self.seed else 0):
            return True
        if not options_of(grid, cell):
            return False
        if retile_by_backtracking(grid, cell):
            return True
        cdef Py_ssize_t radius = FIRST_RADIUS
        while radius <= LAST_RADIUS:
            if SATISFIABLE == retile_by_cdcl(
                self.order.board, cell, radius, CONFLICTS_PER_RADIUS * radius, 0, work
            ):
                return True
            radius += RADIUS_STEP
        return False
