"""Require the cells of an order one by one, last first, and cover each that is not covered yet."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free

import numpy as np

from puzzlecore._native.simd cimport (
    bit_count, load_word, lowest_bit, prefetch, static_require, store_word,
)
from puzzlecore._native.support cimport hashed
from puzzlecore.tromino._search.board cimport REQUIRED, SECONDARY, Board, Grid, options_of
from puzzlecore.tromino._search.cdcl.solver cimport SATISFIABLE, retile_by_cdcl
from puzzlecore.tromino._search.sweep.bitboards cimport flagged, retile_by_backtracking, scattered
from puzzlecore.tromino._search.sweep.greedy cimport (
    REACH, Surroundings, Tables, lay_greedily, look_round, tabulate,
)
from puzzlecore.tromino._search.sweep.links cimport SQUARE, Edges, first_cell, spread
from puzzlecore.tromino._search.sweep.ordering cimport DISTRICT, Flood, Order


cdef enum:
    # Work, as the CDCL solver counts it, after which a visit pauses so as to allow Ctrl-C.
    QUOTA = 1 << 20
    # CDCL is tried within each radius from the first to the last.
    FIRST_RADIUS = 5
    RADIUS_STEP = 3
    LAST_RADIUS = 11
    CONFLICTS_PER_RADIUS = 60
    PREFETCH_DISTANCE = 4  # floods
    NONE = -1

# Visits to districts that are apart must never meet.
static_require(2 * (LAST_RADIUS + 2) < <int>DISTRICT * <int>SQUARE)

cdef Tables TABLES
tabulate(&TABLES)


cdef inline void require(Grid grid, Py_ssize_t first, uint64_t cells) noexcept nogil:
    cdef uint8_t* flags = grid.cells + first
    while cells:
        store_word(flags, load_word(flags) | scattered(cells) * REQUIRED)
        flags, cells = flags + grid.stride, cells >> SQUARE


cdef struct Visit:
    Py_ssize_t floods_left, first_flood
    uint64_t passed  # cells of the flood that is under way
    Py_ssize_t cells_done, work, stuck
    # It waits for the later visits to its own district, and to the eight round it.
    int32_t waits_for
    int32_t awaited_by[9]


@cython.final
cdef class Sweep:
    """The visits of an order. Threads may `advance` any that are ready, with the same result.

    If a cell cannot be covered by changes near it, a `lenient` sweep leaves it optional. Any other
    stops that visit, and adds it and the cell to `stuck`. Unless `seed` is 0, it varies the tiles.
    A `hasty` sweep tries only the smallest changes.
    """

    cdef Order order
    cdef Board board
    cdef Visit* visits
    cdef uint64_t seed
    cdef bint lenient
    cdef Py_ssize_t last_radius
    cdef readonly list first_ready, stuck

    def __init__(self, Order order, uint64_t seed, bint lenient, bint hasty):
        self.last_radius = FIRST_RADIUS if hasty else LAST_RADIUS
        self.order, self.board, self.seed, self.lenient = order, order.links.board, seed, lenient
        cdef Py_ssize_t count = order.visit_districts.length, width = order.across + 2
        cdef Py_ssize_t index, district, near
        cdef int32_t[::1] latest = np.full(
            (order.district_count // order.across + 2) * width, NONE, np.int32
        )
        cdef Visit* visit
        self.visits = <Visit*>calloc(count + 1, sizeof(Visit))
        if self.visits == NULL:
            raise MemoryError
        for index in range(count):
            visit, district = &self.visits[index], order.visit_districts.items[index]
            visit.first_flood = order.visit_starts.items[index]
            visit.floods_left = order.visit_starts.items[index + 1] - visit.first_flood
            district = district // order.across * width + district % order.across
            for near in range(9):
                visit.awaited_by[near] = latest[district + near // 3 * width + near % 3]
                if visit.awaited_by[near] != NONE:
                    self.visits[visit.awaited_by[near]].waits_for += 1
            latest[district + width + 1] = index
        self.first_ready = [index for index in range(count) if not self.visits[index].waits_for]
        self.stuck = []

    def __dealloc__(self):
        free(self.visits)

    def advance(self, Py_ssize_t index):
        """Sweep for some milliseconds at most. A cell that was stuck must be covered by now.

        Return the number of cells done, and the visits that have become ready.
        """
        cdef Visit* visit = &self.visits[index]
        cdef const Flood* floods = <Flood*>self.order.floods.start + visit.first_flood
        cdef int32_t other
        visit.cells_done, visit.work, visit.stuck = 0, 0, NONE
        with nogil:
            while visit.floods_left:
                self.prefetch_square(floods[max(0, visit.floods_left - PREFETCH_DISTANCE)].square)
                if not self.sweep(visit, floods[visit.floods_left - 1]):
                    break
                visit.floods_left, visit.passed = visit.floods_left - 1, 0
                visit.cells_done += bit_count(floods[visit.floods_left].cells)
        ready = []
        if visit.stuck != NONE:
            self.stuck.append((index, divmod(visit.stuck, self.board.grid.stride)))
        elif visit.floods_left:
            ready.append(index)
        else:
            for other in visit.awaited_by:
                if other != NONE:
                    self.visits[other].waits_for -= 1
                    if not self.visits[other].waits_for:
                        ready.append(other)
        return visit.cells_done, ready

    cdef inline void prefetch_square(self, int32_t square) noexcept nogil:
        cdef Grid grid = self.board.grid
        cdef Py_ssize_t row, cell = first_cell(self.order.links, square)
        prefetch(&self.order.links.squares[square])
        for row in range(-REACH, SQUARE + REACH):
            prefetch(grid.cells + cell + row * grid.stride - REACH)
            prefetch(grid.cells + cell + row * grid.stride + SQUARE + REACH)
        for row in range(-1, SQUARE):
            prefetch(grid.live + cell + row * grid.stride)

    cdef inline bint sweep(self, Visit* visit, Flood flood) except -1 nogil:
        """Take the cells of a flood, the farthest first. Return whether all are done."""
        cdef Grid grid = self.board.grid
        cdef Py_ssize_t first = first_cell(self.order.links, flood.square), cell
        cdef Edges strong = self.order.links.squares[flood.square].strong
        cdef uint64_t within[SQUARE * SQUARE + 1]  # the cells nearer than each distance
        cdef uint64_t pending = flood.cells & ~visit.passed & ~flagged(grid, first, SECONDARY)
        cdef uint64_t wanted, so_far, noise
        cdef int distance = 0, bit
        cdef Surroundings near
        within[0], within[1] = 0, flood.seeds
        while within[distance + 1] != flood.cells:
            distance += 1
            within[distance + 1] = spread(strong, within[distance]) & flood.cells
            if within[distance + 1] == within[distance]:  # the nooks are the farthest
                within[distance + 1] = flood.cells
        look_round(&near, grid, first, flood.cells)
        while pending & near.free:
            while not (wanted := pending & near.free & ~within[distance]):
                distance -= 1
            bit = lowest_bit(wanted)
            cell = first + (bit >> 3) * grid.stride + (bit & 7)
            noise = hashed(self.seed + cell) if self.seed else 0
            if lay_greedily(&TABLES, &near, grid, cell, bit, noise):
                continue
            so_far = pending & (~within[distance + 1] | ~within[distance] & (wanted ^ wanted - 1))
            require(grid, first, so_far)
            pending, visit.passed = pending ^ so_far, visit.passed | so_far
            if not self.retile(cell, &visit.work):
                if not self.lenient:
                    visit.stuck = cell
                    return False
                grid.cells[cell] &= ~REQUIRED
            if visit.work > QUOTA:
                return False
            look_round(&near, grid, first, flood.cells)
        require(grid, first, pending)
        return True

    cdef bint retile(self, Py_ssize_t cell, Py_ssize_t* work) except -1 nogil:
        if not options_of(self.board.grid, cell):
            return False
        if retile_by_backtracking(self.board.grid, cell):
            return True
        cdef Py_ssize_t radius = FIRST_RADIUS
        while radius <= self.last_radius:
            if SATISFIABLE == retile_by_cdcl(
                self.board, cell, radius, CONFLICTS_PER_RADIUS * radius, 0, work
            ):
                return True
            radius += RADIUS_STEP
        return False
