"""Put the cells in an order in which each touches an earlier one, but for a component's first.

The sweep takes this order backwards. What it has yet to visit then stays connected, so the one
or two cells that a finished part has too many can always be handed on. They come to nothing at the
first cell, the *root*, which is therefore put in open country.

The order grows breadth first along strong links. A weak link is a bottleneck, which may be
unable to pass what it is handed, so it is taken only when nothing else is left.

It floods a square at a time, in a register. To stay in the cache, it exhausts one *district* of
squares before it goes to the next. Such a segment of the order is a *visit*.
"""

cimport cython
from libc.stdint cimport int32_t, uint64_t
from libc.stdlib cimport free

import numpy as np

from puzzlecore._native.simd cimport bit_count, lowest_bit
from puzzlecore._native.support cimport append, check_signals, hashed, reserve
from puzzlecore.tromino._search.board cimport SECONDARY, Grid
from puzzlecore.tromino._search.sweep.bitboards cimport flagged
from puzzlecore.tromino._search.sweep.links cimport (
    FIRST_COLUMN, LAST_COLUMN, SQUARE, Edges, Square, first_cell, spread,
)


cdef enum:
    STRONGLY = 0  # the two queues, by how their cells were reached
    WEAKLY = 1
    NONE = -1
    OPEN_COUNTRY = 2  # free cells on every side of a root
    SIGNAL_INTERVAL = 1 << 16  # floods between two looks at Ctrl-C


cdef struct Reach:
    int32_t step  # from the square of a flood to another
    uint64_t linked  # the cells there that the flood is linked to
    uint64_t strong  # the cells there whose links from that side are strong


@cython.final
cdef class Order:
    """The order of a board's free cells. A `seed` other than 0 chooses other roots.

    Components that have secondary cells grow from those. Of the others, `surplus` sums the areas
    modulo 3: so many cells at least can get no tile.
    """

    def __init__(self, Links links, bint has_secondary, uint64_t seed=0):
        self.links, self.across = links, (links.cols - 1) // DISTRICT + 1
        self.cols = links.cols
        self.district_count = ((links.rows - 1) // DISTRICT + 1) * self.across
        self.list_ends = np.full((2, 2, self.district_count), NONE, np.int32)
        cdef int32_t[:, :, ::1] ends = self.list_ends
        cdef int kind
        with nogil:
            for kind in range(2):
                self.queues[kind].first = &ends[kind, 0, 0]
                self.queues[kind].last = &ends[kind, 1, 0]
            if has_secondary:
                self.start_from_secondary_cells()
            self.start_components(OPEN_COUNTRY, seed)
            self.start_components(0, 0)
            append(&self.visit_starts, self.flood_count)

    def __dealloc__(self):
        free(self.floods.start)
        free(self.visit_districts.items)
        free(self.visit_starts.items)
        free(self.queues[STRONGLY].districts.items)
        free(self.queues[WEAKLY].districts.items)

    cdef int start_from_secondary_cells(self) except -1 nogil:
        cdef Grid grid = self.links.board.grid
        cdef int32_t index
        cdef uint64_t cells
        for index in range(self.links.rows * self.cols):
            if self.links.has_cells[index]:
                cells = flagged(grid, first_cell(self.links, index), SECONDARY)
                self.enqueue(index, cells)
        return self.finish_component()

    cdef int start_components(self, int depth, uint64_t seed) except -1 nogil:
        """Order each component that has a cell with `depth` free ones on every side."""
        cdef Py_ssize_t turn, district, top, left, row, col, rows = self.links.rows
        cdef int32_t index
        cdef uint64_t roots
        for turn in range(self.district_count):
            if self.length == self.links.board.open_cells:
                break
            district = (hashed(seed) % self.district_count + turn) % self.district_count
            top, left = district // self.across * DISTRICT, district % self.across * DISTRICT
            for row in range(top, min(top + DISTRICT, rows)):
                for col in range(left, min(left + DISTRICT, self.cols)):
                    index = row * self.cols + col
                    if not self.links.has_cells[index]:
                        continue
                    while roots := eroded(self.links.squares[index].unordered, depth):
                        self.order_component(index, roots & -roots)
        return 0

    cdef int order_component(self, int32_t index, uint64_t root) except -1 nogil:
        cdef Py_ssize_t start = self.flood_count, area = -self.length
        self.enqueue(index, root)
        self.finish_component()
        area += self.length
        self.surplus += area % 3
        if area % 3 and (area < self.surplus_area or not self.surplus_area):
            self.surplus_area, self.surplus_start, self.surplus_stop = area, start, self.flood_count
        return 0

    cdef int finish_component(self) except -1 nogil:
        while True:
            if self.queues[STRONGLY].districts.length:
                self.visit(next_district(&self.queues[STRONGLY]))
            elif self.queues[WEAKLY].districts.length:
                self.visit_weakly(next_district(&self.queues[WEAKLY]))
            else:
                return 0

    cdef int visit_weakly(self, Py_ssize_t district) except -1 nogil:
        """Take the cells beyond weak links one by one, each if nothing has reached it meanwhile."""
        cdef Queue* queue = &self.queues[WEAKLY]
        cdef int32_t index
        cdef Square* square
        cdef uint64_t cells
        while (index := queue.first[district]) != NONE:
            square = &self.links.squares[index]
            while cells := square.waiting[WEAKLY] & square.unordered:
                self.enqueue(index, cells & -cells)
                self.visit(district)
            square.waiting[WEAKLY], queue.first[district] = 0, square.next[WEAKLY]
        return 0

    cdef int visit(self, Py_ssize_t district) except -1 nogil:
        cdef int32_t* first = &self.queues[STRONGLY].first[district]
        cdef Py_ssize_t visits = self.visit_districts.length
        if first[0] != NONE and not (visits and self.visit_districts.items[visits - 1] == district):
            append(&self.visit_districts, district)
            append(&self.visit_starts, self.flood_count)
        while first[0] != NONE:
            self.flood(first[0])
            first[0] = self.links.squares[first[0]].next[STRONGLY]
        return 0

    cdef inline int flood(self, int32_t index) except -1 nogil:
        """Order what strong links join to a square's waiting cells, and enqueue what is beyond.

        *Nooks* beside those cells, which have no strong link, come too. They lead nowhere yet.
        """
        cdef Square* square = &self.links.squares[index]
        cdef uint64_t seeds = square.waiting[STRONGLY], core = 0, cells = seeds
        while cells != core:
            core, cells = cells, spread(square.strong, cells) & square.unordered
        cdef uint64_t nooks = square.unordered & ~strongly_linked(square, self.cols)
        cells |= spread(square.linked, core) & nooks
        square.waiting[STRONGLY], square.unordered = 0, square.unordered ^ cells
        reserve(&self.floods, (self.flood_count + 1) * sizeof(Flood))
        (<Flood*>self.floods.start)[self.flood_count] = Flood(seeds, cells, index)
        self.flood_count += 1
        self.length += bit_count(cells)
        if self.flood_count % SIGNAL_INTERVAL == 0:
            check_signals()
        return self.enqueue_beyond(index, cells)

    cdef inline int enqueue_beyond(self, int32_t index, uint64_t cells) except -1 nogil:
        """Enqueue what is linked to some cells of a square, in it and in the four beside it."""
        cdef Square* square = &self.links.squares[index]
        cdef const Square* above = square - self.cols
        cdef const Square* before = square - 1
        # The cells at each border, as seen from the square on its other side.
        cdef uint64_t top = cells << 56, left = (cells & FIRST_COLUMN) << 7
        cdef uint64_t bottom = cells >> 56, right = (cells & LAST_COLUMN) >> 7
        cdef Reach near[5]
        near[0] = Reach(0, spread(square.linked, cells), 0)
        near[1] = Reach(-self.cols, top & above.linked.down, above.strong.down)
        near[2] = Reach(-1, left & before.linked.right, before.strong.right)
        near[3] = Reach(1, right & square.linked.right >> 7, square.strong.right >> 7)
        near[4] = Reach(self.cols, bottom & square.linked.down >> 56, square.strong.down >> 56)

        # A branch for each square and queue would be mispredicted, and cost a quarter of the time.
        cdef unsigned unlisted = 0, bit
        cdef Reach to
        for bit in range(0, 10, 2):
            to = near[bit // 2]
            unlisted |= wait(square + to.step, STRONGLY, to.linked & to.strong) << bit + STRONGLY
            unlisted |= wait(square + to.step, WEAKLY, to.linked & ~to.strong) << bit + WEAKLY
        while unlisted:
            bit = lowest_bit(unlisted)
            unlisted &= unlisted - 1
            self.list_square(bit % 2, index + near[bit // 2].step)
        return 0

    cdef inline int enqueue(self, int32_t index, uint64_t cells) except -1 nogil:
        """Have a visit flood from some cells."""
        if wait(&self.links.squares[index], STRONGLY, cells):
            self.list_square(STRONGLY, index)
        return 0

    cdef inline int list_square(self, int kind, int32_t index) except -1 nogil:
        cdef Queue* queue = &self.queues[kind]
        cdef unsigned cols = self.cols, district
        district = index // cols // DISTRICT * self.across + index % cols // DISTRICT
        if queue.first[district] == NONE:
            queue.first[district] = index
            append(&queue.districts, district)
        else:
            self.links.squares[queue.last[district]].next[kind] = index
        queue.last[district], self.links.squares[index].next[kind] = index, NONE
        return 0

    def smallest_with_surplus(self):
        """Return (top, bottom, left, right) round the smallest component with a surplus."""
        cdef Py_ssize_t top = self.links.board.rows, bottom = 0, row, col, index
        cdef Py_ssize_t left = self.links.board.cols, right = 0
        cdef Flood flood
        for index in range(self.surplus_start, self.surplus_stop):
            flood = (<Flood*>self.floods.start)[index]
            while flood.cells:
                row = flood.square // self.links.cols * SQUARE + lowest_bit(flood.cells) // SQUARE
                col = flood.square % self.links.cols * SQUARE + lowest_bit(flood.cells) % SQUARE
                top, bottom = min(top, row), max(bottom, row + 1)
                left, right = min(left, col), max(right, col + 1)
                flood.cells &= flood.cells - 1
        return top, bottom, left, right


cdef inline unsigned wait(Square* square, int kind, uint64_t cells) noexcept nogil:
    """Leave those of some cells that are not in the order yet to wait for a visit.

    Return 1 if they are the first to wait there, so that the square must be listed.
    """
    cdef uint64_t before = square.waiting[kind]
    square.waiting[kind] |= cells & square.unordered
    return (before == 0) & (square.waiting[kind] != 0)


cdef inline Py_ssize_t next_district(Queue* queue) noexcept nogil:
    cdef Py_ssize_t district = queue.districts.items[queue.front]
    queue.front += 1
    if queue.front == queue.districts.length:
        queue.front = queue.districts.length = 0
    return district


cdef inline uint64_t strongly_linked(const Square* square, int32_t cols) noexcept nogil:
    cdef Edges own = square.strong
    cdef uint64_t left = (own.right & ~LAST_COLUMN) << 1, up = own.down << SQUARE
    left |= ((square - 1).strong.right & LAST_COLUMN) >> 7
    up |= (square - cols).strong.down >> 56
    return own.right | own.down | left | up


cdef inline uint64_t eroded(uint64_t cells, int depth) noexcept nogil:
    """Return the cells of a square that have others for `depth` on every side, corners too."""
    for _ in range(depth):
        cells &= cells << 1 & cells >> 1 & ~(FIRST_COLUMN | LAST_COLUMN)
        cells &= cells << SQUARE & cells >> SQUARE
    return cells
