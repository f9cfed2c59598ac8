"""Local search on a board of any size: a greedy sweep, and the steps of a shuffle.

Both lift the tiles in a window and lay others by backtracking. The sweep goes breadth first from
open country, backwards, so that the cells still to come stay connected. They are optional, and
whatever a finished place has too many is handed on to them.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint64_t

import numpy as np

from puzzlecore._native.simd cimport lowest_bit
from puzzlecore._native.support cimport hashed


cdef enum:
    QUOTA = 1 << 16  # nodes, after which a call returns so as to allow Ctrl-C
    STEP_NODES = 400  # a step of a shuffle that needs more changes nothing
    STEP_SLACK = 3  # cells by which a step's window may be longer than a tile
    FIRST_NODES = 30  # in the smallest window of a repair
    NOISE = 8  # in places of the order, for each cell that the sweep has still to come to
    MOST_DEPTH = 1 << 12  # cells in a window


cdef struct Laid:
    int32_t first, shape


@cython.final
cdef class Board:
    """A mask with a margin. It is bare for a sweep, or else has the `codes` of a tiling."""

    cdef object padded_codes, inner
    cdef int32_t* code
    cdef uint8_t[::1] free
    cdef int32_t[::1] order, rank  # the cells from the roots outwards, and each one's place there
    cdef Py_ssize_t stride, margin, rows, cols, reach
    cdef Py_ssize_t sides[4]
    cdef readonly Py_ssize_t unswept
    cdef uint64_t seed, draws

    cdef const int32_t[::1] offsets, shape_of_part, first_parts, kinds
    cdef const int64_t[::1] least, most
    cdef int64_t[::1] used
    cdef bint has_limits, keeps_limits, has_monomino
    # The cells round any one, and for each the parts that it stops from lying on that one.
    cdef const int32_t[::1] near
    cdef const uint64_t[:, ::1] stopped
    cdef uint64_t[:, ::1] options  # for each depth

    # A window's search: the cells to cover, and tiles as lifted, as being tried, and as picked.
    cdef int32_t[::1] required
    cdef Laid lifted[MOST_DEPTH]
    cdef Laid tried[MOST_DEPTH]
    cdef Laid picked[MOST_DEPTH]
    cdef Py_ssize_t required_count, lifted_count, picked_count, nodes, work, ties
    cdef int64_t least_violation
    cdef int32_t first_required  # in the order
    cdef bint takes_first

    def __init__(self, mask, tiles, uint64_t seed, codes=None):
        self.rows, self.cols = mask.shape
        self.seed, self.draws, self.reach, self.margin = seed, seed, tiles.reach, tiles.reach + 1
        self.stride = self.cols + self.margin
        self.sides = [-self.stride, -1, 1, self.stride]
        self.inner = np.s_[self.margin : self.margin + self.rows, : self.cols]
        self.padded_codes = np.zeros((self.rows + 2 * self.margin, self.stride), np.int32)
        cdef int32_t[:, ::1] view = self.padded_codes
        self.code = &view[0, 0]
        self.tabulate(tiles)
        self.required = np.empty(MOST_DEPTH, np.int32)

        inside = np.zeros(self.padded_codes.shape, np.uint8)
        inside[self.inner] = mask
        self.free, self.rank = inside.reshape(-1), np.zeros(inside.size, np.int32)
        self.order = np.flatnonzero(inside).astype(np.int32)
        self.used = np.zeros_like(tiles.least)
        if codes is None:
            self.unswept, self.keeps_limits = len(self.order), self.has_limits
            with nogil:
                self.put_in_order()
        else:
            self.padded_codes[self.inner], self.used, inside[:] = codes, tiles.tally(codes), False

    cdef int tabulate(self, tiles) except -1:
        self.shape_of_part, self.first_parts = tiles.shape_of_part, tiles.first_parts
        self.kinds, self.least, self.most = tiles.kinds, tiles.least, tiles.most
        self.has_limits, self.has_monomino = tiles.has_limits, 1 in tiles.sizes[tiles.kinds]
        self.offsets = offsets = tiles.offsets(self.stride).astype(np.int32)
        parts, shapes = np.arange(len(offsets)), tiles.shape_of_part[:, None]
        others = tiles.first_parts[shapes] + np.arange(tiles.sizes.max())
        others = np.minimum(others, tiles.first_parts[shapes + 1] - 1)
        self.near, places = np.unique(offsets[others] - offsets[:, None], return_inverse=True)
        stopped = np.zeros((len(self.near), (len(parts) + 63) // 64), np.uint64)
        bits = np.uint64(1) << (parts % 64).astype(np.uint64)
        np.bitwise_or.at(stopped, (places.reshape(others.shape).T, parts // 64), bits)
        self.stopped = np.ascontiguousarray(stopped.T)
        self.options = np.empty((MOST_DEPTH + 1, stopped.shape[1]), np.uint64)
        return 0

    @property
    def codes(self):
        return self.padded_codes[self.inner].copy()

    # The sweep

    cdef void put_in_order(self) noexcept nogil:
        """Go inland from the coast. Then go outwards from the deepest cell of each component."""
        cdef Py_ssize_t count = self.order.shape[0], tail = 0, i, cell
        cdef int32_t[::1] by_depth
        with gil:
            by_depth = np.empty(count, np.int32)
        for i in range(count):
            cell = self.order[i]
            if self.free_neighbours(cell) < 4:
                by_depth[tail], self.rank[cell] = cell, -1
                tail += 1
        self.spread(&by_depth[0], 0, tail, 0)
        tail = 0
        for i in reversed(range(count)):
            if self.rank[by_depth[i]] < 0:
                self.order[tail], self.rank[by_depth[i]] = by_depth[i], tail
                tail = self.spread(&self.order[0], tail, tail + 1, -1)

    cdef Py_ssize_t spread(
        self, int32_t* queue, Py_ssize_t head, Py_ssize_t tail, int32_t unseen
    ) noexcept nogil:
        cdef Py_ssize_t step, near
        while head < tail:
            for step in self.sides:
                near = queue[head] + step
                if self.free[near] and self.rank[near] == unseen:
                    queue[tail], self.rank[near] = near, tail if unseen else -1
                    tail += 1
            head += 1
        return tail

    def sweep(self, Py_ssize_t radius, Py_ssize_t nodes, bint lenient):
        """Go on for some milliseconds, and return any cell that is stuck.

        A repair takes windows up to a `radius`, and so many `nodes` in each. If it fails, a
        `lenient` sweep leaves the cell, and goes on.
        """
        cdef Py_ssize_t cell = 0
        cdef bint is_stuck = False
        self.work = 0
        with nogil:
            while self.unswept and self.work < QUOTA and not is_stuck:
                self.unswept -= 1
                cell, self.first_required = self.order[self.unswept], self.unswept
                if not self.free[cell]:
                    continue
                is_stuck = not (self.lay_greedily(cell) or self.repair(cell, radius, nodes))
                if is_stuck and self.keeps_limits:  # from here on, a shuffle must mend them
                    self.keeps_limits = False
                    is_stuck = not self.repair(cell, radius, nodes)
                if is_stuck and lenient:
                    self.rank[cell], is_stuck = 0, False  # so that it is optional again
        return (cell // self.stride - self.margin, cell % self.stride) if is_stuck else None

    cdef bint lay_greedily(self, Py_ssize_t cell) noexcept nogil:
        """Lay a tile that strands no cell, is large, and has cells that come soon in the sweep."""
        cdef uint64_t* options = self.find_options(cell, 0)
        cdef Laid tile, best = Laid(0, -1)
        cdef int64_t score, best_score = -INT64_MAX
        cdef Py_ssize_t word, part
        for word in range(self.options.shape[1]):
            while options[word]:
                tile = self.take_option(options, word, cell)
                if self.is_used_up(tile):
                    continue
                score = self.random(NOISE * self.stride) if self.seed else 0
                for part in range(self.first_parts[tile.shape], self.first_parts[tile.shape + 1]):
                    score += self.rank[tile.first + self.offsets[part]]
                if score > best_score:
                    self.occupy(tile, True)
                    score -= <int64_t>self.strands(tile, 0) << 40
                    self.occupy(tile, False)
                    if score > best_score:
                        best, best_score = tile, score
        self.work += 1
        if best.shape >= 0:
            self.lay(best)
        return best.shape >= 0

    cdef inline bint is_used_up(self, Laid tile) noexcept nogil:
        cdef int32_t kind = self.kinds[tile.shape]
        return self.keeps_limits and self.used[kind] >= self.most[kind]

    cdef bint repair(self, Py_ssize_t cell, Py_ssize_t widest, Py_ssize_t nodes) noexcept nogil:
        cdef Py_ssize_t row = cell // self.stride, col = cell % self.stride, radius
        self.takes_first = True
        for radius in range(2, min(widest, 31) + 1):
            self.nodes = min(nodes, <Py_ssize_t>FIRST_NODES << radius - 2)
            if self.retile(row - radius, col - radius, 2 * radius + 1, 2 * radius + 1):
                return True
        return False

    # The shuffle

    def shuffle(self, Py_ssize_t steps, bint until_valid):
        """Take so many steps, or those of some milliseconds, and return their number.

        A step lays any of a window's tilings that breaks the limits least, each as likely.
        """
        cdef Py_ssize_t done = 0, cell, height, width
        cdef Py_ssize_t longest = min(self.reach + 1 + STEP_SLACK, 64)
        self.takes_first, self.first_required, self.work = False, 0, 0
        with nogil:
            while done < steps and self.work < QUOTA:
                if until_valid and not self.count_violation():
                    break
                cell = self.order[self.random(self.order.shape[0])]
                height, width = 1 + self.random(longest), 1 + self.random(longest)
                self.nodes = STEP_NODES
                self.retile(
                    cell // self.stride - self.random(height),
                    cell % self.stride - self.random(width), height, width,
                )
                done, self.work = done + 1, self.work + 1
        return done

    cdef int64_t count_violation(self) noexcept nogil:
        """Count the tiles that are too many or too few, of all kinds."""
        cdef int64_t total = 0
        cdef Py_ssize_t kind
        for kind in range(self.used.shape[0] if self.has_limits else 0):
            total += max(0, self.least[kind] - self.used[kind], self.used[kind] - self.most[kind])
        return total

    # Windows

    cdef bint retile(
        self, Py_ssize_t top, Py_ssize_t left, Py_ssize_t height, Py_ssize_t width
    ) noexcept nogil:
        """Lift the tiles that lie wholly in a window, and try to cover its required cells."""
        cdef Py_ssize_t bottom = min(top + height, self.margin + self.rows), row, cell, i
        cdef Py_ssize_t right = min(left + width, self.cols)
        cdef Laid tile
        top, left = max(top, self.margin), max(left, 0)
        self.required_count = self.lifted_count = self.ties = 0
        for row in range(top, bottom):
            for cell in range(row * self.stride + left, row * self.stride + right):
                if self.code[cell]:
                    tile = Laid(cell, self.shape_of_part[self.code[cell] - 1])
                    if self.code[cell] - 1 == self.first_parts[tile.shape]:
                        self.lift_if_within(tile, bottom, left, right)
                if self.free[cell] and self.rank[cell] >= self.first_required:
                    self.require(cell)
        self.least_violation = INT64_MAX
        if self.required_count:
            self.search(0, 0)
        cdef bint has_won = self.ties and (self.takes_first or self.nodes >= 0)
        for i in range(self.picked_count if has_won else self.lifted_count):
            self.lay(self.picked[i] if has_won else self.lifted[i])
        return has_won

    cdef inline void lift_if_within(
        self, Laid tile, Py_ssize_t bottom, Py_ssize_t left, Py_ssize_t right
    ) noexcept nogil:
        cdef Py_ssize_t part, cell, col
        for part in range(self.first_parts[tile.shape], self.first_parts[tile.shape + 1]):
            cell = tile.first + self.offsets[part]
            col = <int32_t>cell % <int32_t>self.stride
            if cell >= bottom * self.stride or not left <= col < right:
                return
        for part in range(self.first_parts[tile.shape], self.first_parts[tile.shape + 1]):
            self.code[tile.first + self.offsets[part]] = 0
        self.occupy(tile, False)
        self.lifted[self.lifted_count] = tile
        self.lifted_count += 1

    cdef inline void require(self, int32_t cell) noexcept nogil:
        """Keep the cells in the order of the sweep."""
        cdef Py_ssize_t place = self.required_count
        while place and self.rank[self.required[place - 1]] < self.rank[cell]:
            self.required[place] = self.required[place - 1]
            place -= 1
        self.required[place] = cell
        self.required_count += 1

    cdef bint search(self, Py_ssize_t place, Py_ssize_t depth) noexcept nogil:
        """Cover the required cells from a place on. Return whether the whole search is to end."""
        cdef Py_ssize_t words = self.options.shape[1], turn, word
        cdef bint is_over = False
        while place < self.required_count and not self.free[self.required[place]]:
            place += 1
        if place == self.required_count:
            self.consider(depth)
            return self.takes_first
        self.nodes, self.work = self.nodes - 1, self.work + 1
        cdef uint64_t* options = self.find_options(self.required[place], depth)
        cdef Py_ssize_t start = self.random(words) if self.takes_first else 0
        for turn in range(words):
            word = (start + turn) % words
            while options[word] and not is_over and self.nodes >= 0:
                self.tried[depth] = self.take_option(options, word, self.required[place])
                if self.is_used_up(self.tried[depth]):
                    continue
                self.occupy(self.tried[depth], True)
                if self.has_monomino or not self.strands(self.tried[depth], self.first_required):
                    is_over = self.search(place + 1, depth + 1)
                self.occupy(self.tried[depth], False)
        return is_over

    cdef inline void consider(self, Py_ssize_t count) noexcept nogil:
        """Pick the tiles that are being tried, by reservoir sampling among the best so far."""
        cdef int64_t violation = self.count_violation()
        cdef Py_ssize_t i
        if violation < self.least_violation:
            self.least_violation, self.ties = violation, 0
        if violation == self.least_violation:
            self.ties += 1
            if not self.random(self.ties):
                self.picked_count = count
                for i in range(count):
                    self.picked[i] = self.tried[i]

    # Tiles

    cdef inline uint64_t* find_options(self, Py_ssize_t cell, Py_ssize_t depth) noexcept nogil:
        """Find the parts that can lie on a free cell."""
        cdef const uint8_t* free = &self.free[cell]
        cdef Py_ssize_t word, i
        cdef uint64_t possible, stopped
        for word in range(self.stopped.shape[0]):
            possible = stopped = 0
            for i in range(self.near.shape[0]):
                possible |= self.stopped[word, i]
                stopped |= self.stopped[word, i] & <uint64_t>free[self.near[i]] - 1
            self.options[depth, word] = possible & ~stopped
        return &self.options[depth, 0]

    cdef inline Laid take_option(
        self, uint64_t* options, Py_ssize_t word, Py_ssize_t cell
    ) noexcept nogil:
        cdef Py_ssize_t part = 64 * word + lowest_bit(options[word])
        options[word] &= options[word] - 1
        return Laid(cell - self.offsets[part], self.shape_of_part[part])

    cdef inline void occupy(self, Laid tile, bint is_laid) noexcept nogil:
        cdef uint8_t* free = &self.free[tile.first]
        cdef const int32_t* offsets = &self.offsets[0]
        cdef Py_ssize_t part
        self.used[self.kinds[tile.shape]] += 1 if is_laid else -1
        for part in range(self.first_parts[tile.shape], self.first_parts[tile.shape + 1]):
            free[offsets[part]] = not is_laid

    cdef inline void lay(self, Laid tile) noexcept nogil:
        cdef Py_ssize_t part
        self.occupy(tile, True)
        for part in range(self.first_parts[tile.shape], self.first_parts[tile.shape + 1]):
            self.code[tile.first + self.offsets[part]] = part + 1

    cdef inline bint strands(self, Laid tile, int32_t least_rank) noexcept nogil:
        """Whether a tile that has just been laid leaves alone a cell of at least some rank."""
        cdef Py_ssize_t part, step, cell
        for part in range(self.first_parts[tile.shape], self.first_parts[tile.shape + 1]):
            for step in self.sides:
                cell = tile.first + self.offsets[part] + step
                if self.free[cell] and not self.free_neighbours(cell):
                    if self.rank[cell] >= least_rank:
                        return True
        return False

    cdef inline int free_neighbours(self, Py_ssize_t cell) noexcept nogil:
        cdef const uint8_t* free = &self.free[0]
        return free[cell - self.stride] + free[cell - 1] + free[cell + 1] + free[cell + self.stride]

    cdef inline Py_ssize_t random(self, uint64_t bound) noexcept nogil:
        self.draws += 0x9E3779B97F4A7C15ULL
        return (hashed(self.draws) >> 32) * bound >> 32
