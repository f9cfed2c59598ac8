"""Put the cells in an order in which each touches an earlier one, but for a component's first.

The sweep takes this order backwards. What it has yet to visit then stays connected, so the one
or two cells that a finished part has too many can always be handed on.

The order grows breadth first along strong links. A weak link is a bottleneck, which may be
unable to pass what it is handed, so it is taken only when nothing else is left.

To stay in the cache, the order exhausts one square *district* before it goes to the next. Such a
segment of the order is a *visit*. Visits to districts that are apart can be swept at once.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport free

import numpy as np

from puzzlecore._native.simd cimport bit_count, static_require
from puzzlecore._native.support cimport append, check_signals
from puzzlecore.tromino._search.board cimport (
    DOWN, FREE, LEFT, ORDERED, SECONDARY, STRONG, UP, Grid, options_of, options_towards,
    to_neighbour,
)

static_require(DISTRICT * DISTRICT <= 1 << 16)  # a spot is a uint16


cdef enum:
    SIGNAL_INTERVAL = 1 << 20  # cells between two looks at Ctrl-C

# For each set of the lower eight options, and of the upper: how many of them cover the neighbour
# in each direction, a byte for each.
cdef uint32_t LINKS[2][256]


cdef void tabulate() noexcept:
    cdef int half, options, direction, count
    for half in range(2):
        for options in range(256):
            for direction in range(4):
                count = bit_count(options << 8 * half & options_towards(direction))
                LINKS[half][options] |= count << 8 * direction


tabulate()


@cython.final
cdef class Order:
    """The order of a board's free cells.

    Components that have secondary cells grow from those. Of the others, `surplus` sums the areas
    modulo 3: so many cells at least can get no tile.
    """

    def __init__(self, Board board, bint has_secondary):
        cdef Py_ssize_t district, count = board.open_cells
        self.board, self.across = board, (board.cols - 1) // DISTRICT + 1
        self.district_count = ((board.rows - 1) // DISTRICT + 1) * self.across
        self.arrays = (
            np.empty(count + 1, np.uint16),
            np.empty(2 * min(count, <Py_ssize_t>DISTRICT * DISTRICT) + 1, np.uint16),  # a link each
            np.zeros((4, self.district_count), np.intp),
        )
        cdef uint16_t[::1] spots = self.arrays[0], weakly_linked = self.arrays[1]
        cdef Py_ssize_t[:, ::1] ends = self.arrays[2]
        self.spots, self.weakly_linked = &spots[0], &weakly_linked[0]
        self.strong.first_entry, self.strong.last_entry = &ends[0, 0], &ends[1, 0]
        self.weak.first_entry, self.weak.last_entry = &ends[2, 0], &ends[3, 0]
        with nogil:
            append(&self.waiting, 0)  # so that no entry has the index 0
            if has_secondary:
                for district in range(self.district_count):
                    self.start_from(district, True)
                self.finish_component()
            for district in range(self.district_count):
                if self.length < count:
                    self.start_from(district, False)
            append(&self.visit_starts, self.length)

    def __dealloc__(self):
        free(self.visit_districts.items)
        free(self.visit_starts.items)
        free(self.waiting.items)
        free(self.strong.districts.items)
        free(self.weak.districts.items)

    cdef Py_ssize_t first_cell(self, Py_ssize_t district) noexcept nogil:
        cdef Py_ssize_t row = district // self.across, col = district % self.across
        return DISTRICT * (row * self.board.grid.stride + col)

    cdef int start_from(self, Py_ssize_t district, bint secondary) except -1 nogil:
        """Enqueue a district's secondary cells, or else order each component first met there."""
        cdef Grid grid = self.board.grid
        cdef Py_ssize_t first = self.first_cell(district)
        cdef uint8_t* cells = grid.cells + first
        cdef int height = min(<Py_ssize_t>DISTRICT, self.board.rows - first // grid.stride)
        cdef int width = min(<Py_ssize_t>DISTRICT, self.board.cols - first % grid.stride)
        cdef uint8_t wanted = FREE | SECONDARY if secondary else FREE
        cdef uint8_t unordered
        cdef Py_ssize_t start, area
        cdef int row, col
        for row in range(height):
            unordered = 0
            for col in range(width):  # a loop that the compiler vectorises
                unordered |= cells[col] == wanted
            for col in range(width if unordered else 0):
                if cells[col] != wanted:
                    continue
                cells[col] |= ORDERED
                self.enqueue(&self.strong, district, row * DISTRICT + col)
                if not secondary:
                    start = self.length
                    self.finish_component()
                    area = self.length - start
                    self.surplus += area % 3
                    if area % 3 and (area < self.surplus_length or not self.surplus_length):
                        self.surplus_start, self.surplus_length = start, area
            cells += grid.stride
        return 0

    cdef int finish_component(self) except -1 nogil:
        cdef Py_ssize_t before
        while self.strong.districts.length or self.weak.districts.length:
            before = self.length
            self.visit_next(&self.strong if self.strong.districts.length else &self.weak)
            if before // SIGNAL_INTERVAL != self.length // SIGNAL_INTERVAL:
                check_signals()
        self.waiting.length = 1
        return 0

    cdef int enqueue(self, Queue* queue, Py_ssize_t district, int spot) except -1 nogil:
        """Leave a cell waiting for a visit to its district."""
        cdef Py_ssize_t entry = self.waiting.length
        append(&self.waiting, spot)
        append(&self.waiting, 0)
        if queue.first_entry[district]:
            self.waiting.items[queue.last_entry[district] + 1] = entry
        else:
            queue.first_entry[district] = entry
            append(&queue.districts, district)
        queue.last_entry[district] = entry
        return 0

    cdef int visit_next(self, Queue* queue) except -1 nogil:
        """Visit the first district in a queue.

        Cells that strong links have reached were flagged then, and are expanded together. Those
        beyond weak links go one by one, each only if nothing has reached it meanwhile.
        """
        cdef Py_ssize_t district = queue.districts.items[queue.front]
        cdef Py_ssize_t entry = queue.first_entry[district], head = self.length, spot
        cdef uint8_t* cells = self.board.grid.cells + self.first_cell(district)
        cdef uint8_t* cell
        while entry:
            spot = self.waiting.items[entry]
            cell = cells + to_spot(self.board.grid.stride, spot)
            if queue == &self.strong or not cell[0] & ORDERED:
                cell[0] |= ORDERED
                self.begin_visit(district)
                self.spots[self.length] = spot
                self.length += 1
            if queue == &self.weak:
                self.expand(district, head)
                head = self.length
            entry = self.waiting.items[entry + 1]
        self.expand(district, head)
        queue.first_entry[district] = 0
        queue.front += 1
        if queue.front == queue.districts.length:
            queue.front = queue.districts.length = 0
        return 0

    cdef int begin_visit(self, Py_ssize_t district) except -1 nogil:
        """Begin a visit, unless the last one was to the same district."""
        cdef Py_ssize_t visits = self.visit_districts.length
        if not visits or self.visit_districts.items[visits - 1] != district:
            append(&self.visit_districts, district)
            append(&self.visit_starts, self.length)
        return 0

    cdef int expand(self, Py_ssize_t district, Py_ssize_t head) except -1 nogil:
        """Go breadth first through a district, from the cells of the order that follow `head`.

        Which neighbours are new cannot be predicted, so each is written down without a branch, and
        kept by counting it. Most that a weak link reaches are soon reached by a strong one too, so
        they wait in `weakly_linked` until the end.
        """
        cdef Grid grid = self.board.grid
        cdef uint16_t* spots = self.spots
        cdef uint16_t* weakly_linked = self.weakly_linked
        cdef Py_ssize_t first = self.first_cell(district), tail = self.length, weak = 0, cell, i
        cdef unsigned spot, row, col, options, links, strength, is_new
        cdef int direction
        cdef uint8_t* near
        while head < tail:
            spot = spots[head]
            head += 1
            row, col = spot // DISTRICT, spot % DISTRICT
            cell = first + row * grid.stride + col
            options = options_of(grid, cell)
            links = LINKS[0][options & 255] + LINKS[1][options >> 8]
            if row - 1 >= DISTRICT - 2 or col - 1 >= DISTRICT - 2:
                links = self.cross_borders(district, spot, cell, links)
            for direction in range(4):
                near = grid.cells + cell + to_neighbour(grid.stride, direction)
                strength, is_new = links >> 8 * direction & 255, near[0] & ORDERED == 0
                near[0] |= ORDERED * (strength >= STRONG)
                spots[tail] = weakly_linked[weak] = spot + to_neighbour(DISTRICT, direction)
                tail += is_new & (strength >= STRONG)
                weak += is_new & (strength - 1 < STRONG - 1)
        self.length = tail
        for i in range(weak):
            spot = weakly_linked[i]
            if not grid.cells[first + to_spot(grid.stride, spot)] & ORDERED:
                self.enqueue(&self.weak, district, spot)
        return 0

    cdef int cross_borders(
        self, Py_ssize_t district, int spot, Py_ssize_t cell, int links
    ) except -1 nogil:
        """Follow a cell's links that leave the district, and return the others."""
        cdef int direction, strength, along
        cdef uint8_t* near
        for direction in range(4):
            along = spot // DISTRICT if direction == UP or direction == DOWN else spot % DISTRICT
            if along != (0 if direction == UP or direction == LEFT else DISTRICT - 1):
                continue
            near = self.board.grid.cells + cell + to_neighbour(self.board.grid.stride, direction)
            strength = links >> 8 * direction & 255
            links -= strength << 8 * direction
            if strength and not near[0] & ORDERED:
                near[0] |= ORDERED * (strength >= STRONG)
                self.enqueue(
                    &self.strong if strength >= STRONG else &self.weak,
                    district + to_neighbour(self.across, direction),
                    spot - (DISTRICT - 1) * to_neighbour(DISTRICT, direction),
                )
        return links

    def rounds(self):
        """Group the visits, last first, into rounds in which no two districts touch.

        A visit comes in a later round than all those before it that are near, so sweeping round by
        round keeps to the order. Each is (district, start, stop).
        """
        cdef Py_ssize_t width = self.across + 2, visit, district, at, row, col, earliest
        cdef Py_ssize_t[::1] busy_until = np.zeros(
            (self.district_count // self.across + 2) * width, np.intp
        )
        cdef Py_ssize_t* starts = self.visit_starts.items
        cdef list rounds = []
        for visit in reversed(range(self.visit_districts.length)):
            district = self.visit_districts.items[visit]
            at, earliest = district // self.across * width + district % self.across, 0
            for row in range(3):
                for col in range(3):
                    earliest = max(earliest, busy_until[at + row * width + col])
            busy_until[at + width + 1] = earliest + 1
            if earliest == len(rounds):
                rounds.append([])
            rounds[earliest].append((district, starts[visit], starts[visit + 1]))
        return rounds

    def smallest_with_surplus(self):
        """Return (top, bottom, left, right) round the smallest component with a surplus."""
        cdef Py_ssize_t top = self.board.rows, bottom = 0, left = self.board.cols, right = 0
        cdef Py_ssize_t visit = 0, position, district, row, col
        for position in range(self.surplus_start, self.surplus_start + self.surplus_length):
            while self.visit_starts.items[visit + 1] <= position:
                visit += 1
            district = self.visit_districts.items[visit]
            row = district // self.across * DISTRICT + self.spots[position] // DISTRICT
            col = district % self.across * DISTRICT + self.spots[position] % DISTRICT
            top, bottom = min(top, row), max(bottom, row + 1)
            left, right = min(left, col), max(right, col + 1)
        return top, bottom, left, right
